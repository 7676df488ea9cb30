"""Writing games of the library as one PDN file."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from shashki.app.library.transfer import Transfer
from shashki.notation import write_pdn
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import GameRecord

#: White's name and Black's, for a played game.
Names = Callable[[GameRecord], tuple[str, str]]


class Export(Transfer):
    """`write` takes the file's text, piece by piece."""

    def __init__(
        self, store: Store, ids: Awaitable[list[str]], names: Names, write: Callable[[str], object]
    ) -> None:
        super().__init__(store)
        self._ids, self._names, self._write = ids, names, write

    async def _work(self) -> None:
        ids = await self._ids
        for done, name in enumerate(ids):
            if self.stopped:
                return
            if saved := await self._store[GAMES].get(name):
                self._write("\n" * bool(done) + write_pdn(as_pdn(saved, self._names(saved))))
            self.progress = done / len(ids)
            await self._pace.rest()
