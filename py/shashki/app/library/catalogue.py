"""Going through the library, newest first, a few records at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import AsyncIterator, Callable

from shashki.app.library.entry import Entry
from shashki.app.library.pace import Pace
from shashki.app.library.study import ENTRIES
from shashki.store.backend import Records, Report, open_record
from shashki.store.formats import DamagedError, TooNewError
from shashki.store.game_store import GAMES

#: The first reading is small so that a list opens at once, and later ones grow.
_FIRST_READING, _LARGEST_READING = 32, 512


async def texts_under(records: Records, prefix: str) -> AsyncIterator[tuple[str, str]]:
    """Every key and text under a prefix, highest key first."""
    before, limit, pace = None, _FIRST_READING, Pace()
    while True:
        found = await records.scan(prefix, before=before, limit=limit)
        for key, text in found:
            yield key, text
            await pace.rest()
        if len(found) < limit:
            return
        before, limit = found[-1][0], min(2 * limit, _LARGEST_READING)


class Catalogue:
    """Every method may raise `StorageError`."""

    def __init__(self, records: Records, report: Report) -> None:
        self._records, self._report = records, report

    async def played(self) -> AsyncIterator[Entry]:
        async for entry in self._entries(GAMES, Entry.of_played):
            if entry.plies:
                yield entry

    def studies(self) -> AsyncIterator[Entry]:
        return self._entries(ENTRIES, Entry.decode)

    async def everything(self) -> AsyncIterator[Entry]:
        played, studies = self.played(), self.studies()
        game, study = await anext(played, None), await anext(studies, None)
        while game or study:
            if game and (not study or game.id > study.id):
                yield game
                game = await anext(played, None)
            elif study:
                yield study
                study = await anext(studies, None)

    async def fingerprints(self) -> Counter[str]:
        """How many times each imported game is in the library."""
        return Counter([entry.fingerprint async for entry in self.studies() if entry.fingerprint])

    async def results_by_level(self) -> dict[str, list[int]]:
        """The player's losses, draws and wins against each level that has been met."""
        results: dict[str, list[int]] = {}
        async for entry in self.played():
            if entry.level and entry.points is not None:
                results.setdefault(entry.level, [0, 0, 0])[entry.points] += 1
        return results

    async def _entries(self, prefix: str, read: Callable[[str], Entry]) -> AsyncIterator[Entry]:
        async for key, text in texts_under(self._records, prefix):
            try:
                entry = read(text)
            except (DamagedError, TooNewError):
                await open_record(self._records, key, read, self._report)
            else:
                yield entry
