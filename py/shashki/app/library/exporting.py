"""Writing games of the library as one PDN file."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable

from shashki.app.library.transfer import Transfer
from shashki.notation import write_pdn
from shashki.store.game import GameRecord
from shashki.store.game_row import GameRow
from shashki.store.games import GAMES
from shashki.store.notes import as_pdn
from shashki.store.store import Store

#: White's name and Black's, for a played game.
Names = Callable[[GameRecord], tuple[str, str]]


class Export(Transfer):
    def __init__(self, store: Store, rows: AsyncIterator[GameRow], names: Names) -> None:
        super().__init__(store)
        self._rows, self._names = rows, names
        self.games: list[str] = []

    async def _work(self) -> None:
        async for row in self._rows:
            if self.stopped:
                return
            if saved := await self._store[GAMES].get(row.id):
                self.games.append(write_pdn(as_pdn(saved, self._names(saved))))
            await self._pace.rest()
