"""Writing games of the library as one PDN file."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable

from shashki.app.library.entry import Entry
from shashki.app.library.notes import notes_on
from shashki.app.library.study import STUDIES, Study
from shashki.app.library.transfer import Transfer
from shashki.notation import write_pdn
from shashki.store.backend import Records, Report, open_record
from shashki.store.game import SavedGame
from shashki.store.game_store import GAMES


class Export(Transfer):
    """`names` gives White's name and Black's for a played game."""

    def __init__(
        self,
        records: Records,
        report: Report,
        entries: AsyncIterator[Entry],
        names: Callable[[SavedGame], tuple[str, str]],
    ) -> None:
        super().__init__(records, report)
        self._entries, self._names = entries, names
        self.games: list[str] = []

    async def _work(self) -> None:
        records, report = self._records, self._report
        async for entry in self._entries:
            if self.stopped:
                return
            study = await open_record(records, STUDIES + entry.id, Study.decode, report)
            if entry.played:
                saved = await open_record(records, GAMES + entry.id, SavedGame.decode, report)
                study = notes_on(saved, self._names(saved), study) if saved else None
            if study:
                self.games.append(write_pdn(study.record))
            await self._pace.rest()
