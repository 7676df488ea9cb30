"""Removing a collection, or more games than could be kept for Undo."""

from __future__ import annotations

from collections.abc import Awaitable
from dataclasses import replace

from shashki.app.library.transfer import Transfer
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.core.backend import StorageError, Trouble
from shashki.store.core.commit import Change
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord

_GAMES_A_WRITE = 50


class Removal(Transfer):
    """With a `collection`, a game that is also in another one stays, and only leaves this one."""

    def __init__(self, store: Store, ids: Awaitable[list[str]], collection: str = "") -> None:
        super().__init__(store)
        self._ids, self._collection = ids, collection
        self.removed = self.kept = 0

    async def _work(self) -> None:
        store, ids = self._store, await self._ids
        await store[COLLECTIONS].load()
        leaving: list[Change[GameRecord]] = []
        for start in range(0, len(ids), _GAMES_A_WRITE):
            if self.stopped:
                return
            doomed = ids[start : start + _GAMES_A_WRITE]
            if self._collection:
                for saved in (await store[GAMES].read_many(doomed)).values():
                    others = tuple(name for name in saved.collections if name != self._collection)
                    if store[COLLECTIONS].values.keys() & others:
                        doomed.remove(saved.id)
                        left = replace(saved, collections=others)
                        leaving.append(Change(GAMES, saved.id, left, saved))
            self.removed += len(await store.delete(GAMES, doomed))
            await store.delete(REVIEWS, doomed)
            await self._leave(leaving)
            self.progress = start / len(ids)
            await self._pace.rest()
        if self._collection:
            await store.delete(COLLECTIONS, [self._collection])
        await catalogue_of(store).catch_up()

    async def _leave(self, changes: list[Change[GameRecord]]) -> None:
        self.kept += len(changes)
        try:
            await self._store.commit(changes)
        except StorageError as error:
            # Naming a collection that has gone does no harm, and must not stop the making of room.
            if error.trouble is not Trouble.FULL:
                raise
        changes.clear()
