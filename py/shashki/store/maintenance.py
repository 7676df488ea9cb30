"""Checks whether records need migrating or indexing again, and loads that code only if so."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from shashki.store.core.backend import StorageError
from shashki.store.core.indexing import misindexed, repair
from shashki.store.core.store import Store
from shashki.store.migrations.version1_keys import MARKERS, OPEN_ROOMS, PARKED, STUDIES
from shashki.store.records.games.kind import GAME_ROWS
from shashki.store.records.room_rows import ROOM_ROWS

if TYPE_CHECKING:
    from shashki.store.migrations.version1 import Upgrade


class Maintenance:
    """`load` fetches a bundle and says if it came. `progressed` is called during long work."""

    def __init__(
        self, store: Store, load: Callable[[str], Awaitable[bool]], progressed: Callable[[], None]
    ) -> None:
        self._store, self._load, self._progressed = store, load, progressed
        self._turn = asyncio.Lock()
        #: The migration of the library, while it runs.
        self.upgrade: Upgrade | None = None
        #: Whether the last try left games unlisted.
        self.incomplete = False

    async def before_play(self) -> None:
        parked = {}
        with suppress(StorageError):
            parked = self._store.local.under(PARKED)
        try:
            due = parked or await self._has(MARKERS, OPEN_ROOMS)
            if due and (upgrade := await self._new_upgrade()):
                await upgrade.games_in_play()
        except StorageError as error:
            self._store.failed(error)

    async def before_library(self) -> None:
        with suppress(StorageError):
            if self.upgrade or await self._has(STUDIES):
                await self.check()

    async def check(self) -> bool:
        """Compare every key with its index, and say whether anything needed mending."""
        async with self._turn:
            await self.before_play()
            try:
                return any([await self._mend_games(), await self._mend_rooms()])
            except StorageError as error:
                self._store.failed(error)
                return True
            finally:
                self.upgrade = None

    async def _mend_games(self) -> bool:
        due = await self._has(STUDIES) or bool(await misindexed(self._store.backend, GAME_ROWS))
        self.upgrade = await self._new_upgrade() if due else None
        self.incomplete = due and not self.upgrade
        if self.upgrade:
            try:
                await self.upgrade.library()
            except StorageError:
                self.incomplete = True
                raise
        return due

    async def _mend_rooms(self) -> bool:
        if not (await misindexed(self._store.backend, ROOM_ROWS) and await self._load("rooms")):
            return False
        from shashki.store.records.rooms import ROOMS

        await repair(self._store[ROOMS], ROOM_ROWS)
        return True

    async def _has(self, *prefixes: str) -> bool:
        return any(await asyncio.gather(*(self._store.backend.scan(p, limit=1) for p in prefixes)))

    async def _new_upgrade(self) -> Upgrade | None:
        if not await self._load("upgrade"):
            return None
        from shashki.store.migrations.version1 import Upgrade

        return Upgrade(self._store, self._progressed)
