"""Importing a PDN file into the library."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from shashki.app.library.catalogue import Catalogue
from shashki.app.library.entry import IMPORTED
from shashki.app.library.reading import Games
from shashki.app.library.study import Study, fingerprint_of
from shashki.app.library.transfer import Transfer
from shashki.notation import NotationError, PdnGame, write_pdn
from shashki.rules import RUSSIAN, Variant
from shashki.store.backend import Records, Report
from shashki.store.game import new_id

MOST_FAILURES_LISTED = 200
_GAMES_A_WRITE = 100
_LONGEST_NAMES = 120


class Failure(NamedTuple):
    #: The file's name, where several were given.
    file: str
    players: str
    error: NotationError


def _falling_ids() -> Iterator[str]:
    """The list shows the highest id first, and a file's games are to keep their order."""
    first = new_id()
    return (f"{first}{0xFFFFFF - index:06x}" for index in range(0xFFFFFF))


class Import(Transfer):
    """Games that the library already has are passed over, so a file can be imported again."""

    def __init__(
        self,
        records: Records,
        report: Report,
        files: list[tuple[str, bytes]],
        variant: Variant = RUSSIAN,
    ) -> None:
        super().__init__(records, report)
        self._files, self._variant, self._ids = files, variant, _falling_ids()
        self._unwritten: list[dict[str, str]] = []
        self._in_library: Counter[str] = Counter()
        self.added = self.known = self.failed = 0
        #: Games that could not be read, and faults that ended the reading of a file.
        self.failures: list[Failure] = []
        self.refusals: list[Failure] = []

    async def _work(self) -> None:
        files, self._files = self._files, []
        self._in_library = await Catalogue(self._records, self._report).fingerprints()
        done, total = 0, sum(len(data) for _, data in files) or 1
        for name, data in files:
            label = name if len(files) > 1 else ""
            try:
                games = Games(data, self._variant)
                while not self.stopped and (game := next(games, None)):
                    self._take(game, label)
                    self.progress = (done + games.progress * len(data)) / total
                    if len(self._unwritten) >= _GAMES_A_WRITE:
                        await self._write()
                    await self._pace.rest()
            except NotationError as error:
                self.refusals.append(Failure(label, "", error.with_traceback(None)))
            done += len(data)
        await self._write()

    def _take(self, game: PdnGame, file: str) -> None:
        if game.error:
            self.failed += 1
            if len(self.failures) < MOST_FAILURES_LISTED:
                names = " — ".join(filter(None, map(game.tags.get, ("White", "Black"))))
                error = game.error.with_traceback(None)
                self.failures.append(Failure(file, names[:_LONGEST_NAMES], error))
            return
        pdn = write_pdn(game)
        fingerprint = fingerprint_of(pdn)
        # Counted, since two games of one file may be alike and still be two games.
        if self._in_library[fingerprint] > 0:
            self._in_library[fingerprint] -= 1
            self.known += 1
        else:
            study = Study(game, IMPORTED, next(self._ids), fingerprint=fingerprint)
            study.updated = study.started
            self._unwritten.append(study.texts(pdn))

    async def _write(self) -> None:
        games, self._unwritten = self._unwritten, []
        if games:
            await self._records.write({key: text for game in games for key, text in game.items()})
            self.added += len(games)
