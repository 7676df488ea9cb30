"""Rescues games whose write a closing page would cut off: `Slots` take them at once."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from shashki.store.backend import Slots, StorageError
from shashki.store.formats import DamagedError, TooNewError
from shashki.store.game import SavedGame
from shashki.store.game_store import GameStore

PARKED = "shashki.parked."


class Parking:
    """Its own failures are not reported, since the store reports what it could not save."""

    def __init__(self, slots: Slots, store: GameStore) -> None:
        self._slots, self._store = slots, store
        self._own: set[str] = set()

    def park(self) -> None:
        """Leave exactly the games that storage does not have yet."""
        texts = {PARKED + saved.id: saved.encode() for saved in self._store.unwritten()}
        with suppress(StorageError):
            for key in self._own - texts.keys():
                self._slots.set(key, None)
            self._own = set(texts)
            for key, text in texts.items():
                self._slots.set(key, text)

    async def recover(self) -> None:
        """Save what earlier pages left, unless the stored game has changed since."""
        with suppress(StorageError):
            for key, text in self._slots.under(PARKED).items():
                with suppress(DamagedError, TooNewError):
                    await self._save(SavedGame.decode(text))
                    self._own.add(key)
        self.park()

    async def _save(self, parked: SavedGame) -> None:
        stored = await self._store.load(parked.id)
        if not stored or stored.updated <= parked.updated:
            await self._store.save(replace(parked, stored=stored.stored if stored else None))
