"""The moves that the library's games play in the position on the board."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.app.library.listing import rows_of
from shashki.rules import Position
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.catalogue.queries import Exploration, explore, to_move_in
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.row import GameRow

_FIRST_GAMES = 5


class Explorer:
    def __init__(self, store: Store, wanted: GameFilter, changed: Callable[[], None]) -> None:
        self._store, self.filter, self._changed = store, wanted, changed
        self.catalogue = catalogue_of(store)
        #: The last answer and its position. It stays on show while the next is looked for.
        self.found: tuple[Position, Exploration, list[GameRow]] | None = None
        self._asked: tuple[Position, GameFilter, int] | None = None
        self._task: asyncio.Future[None] | None = None
        self._unwatch = store.watch(GAMES.prefix, self._games_changed)
        self._outdated = False

    @property
    def busy(self) -> bool:
        return bool(self._task and not self._task.done())

    def follow(self, position: Position, *, more: bool = False) -> None:
        same = self._asked and self._asked[:2] == (position, self.filter)
        most = self._asked[2] * (1 + 3 * more) if self._asked and same else _FIRST_GAMES
        self._outdated |= self._asked != (position, self.filter, most)
        self._asked = position, self.filter, most
        if self._outdated and not self.busy:
            self._task = asyncio.ensure_future(self._look())
            self._task.add_done_callback(lambda _task: self._changed())
            self._changed()

    def close(self) -> None:
        """A look that is under way may be writing the catalogue, and is left to end."""
        self._asked = None
        self._unwatch()

    async def _look(self) -> None:
        while self._outdated and self._asked:
            self._outdated = False
            await self.catalogue.catch_up(progressed=self._changed)
            if self._asked and not self._outdated:
                position, wanted, most = self._asked
                found = await explore(self.catalogue, position, to_move_in(wanted, position), most)
                self.found = position, found, await rows_of(self._store, found.games.ids)

    def _games_changed(self, ids: set[str]) -> None:
        # An import tells of each batch, and looking again at each would slow it.
        self._outdated |= not self.busy and len(ids) < 10
        self._changed()
