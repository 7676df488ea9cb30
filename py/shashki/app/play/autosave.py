"""Keeps one game in storage, in step with other tabs that have it open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace

from shashki.store.backend import Trouble
from shashki.store.game import SavedGame, new_id, now
from shashki.store.game_store import GameStore


def _continues(mine: SavedGame, theirs: SavedGame) -> bool:
    return not theirs.stopped and mine.game.moves[: theirs.game.ply] == theirs.game.moves


class Autosave:
    """`replaced` is called when `saved` changes other than through `change`."""

    def __init__(self, saved: SavedGame, store: GameStore, replaced: Callable[[], None]) -> None:
        self.saved = saved
        self._store, self._replaced = store, replaced
        self._unwritten = self._by_player = self._outdated = False
        self._task: asyncio.Future[None] | None = None
        self.close = store.watch(self._heard)

    def change(self, saved: SavedGame, *, by_player: bool) -> None:
        """Take a new state and write it. What the player did is never given up to another tab."""
        self.saved = self._store.queued[self] = replace(saved, updated=now())
        self._unwritten = True
        self._by_player |= by_player
        self._wake()

    async def settled(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def _heard(self, game_id: str) -> None:
        if game_id == self.saved.id:
            self._outdated = True
            self._wake()

    def _wake(self) -> None:
        if not self._task or self._task.done():
            self._task = asyncio.ensure_future(self._work())

    async def _work(self) -> None:
        while self._unwritten or self._outdated:
            if self._unwritten:
                await self._write()
            else:
                self._outdated = False
                theirs = await self._store.load(self.saved.id)
                if theirs and not self._unwritten and theirs.stored != self.saved.stored:
                    self._adopt(theirs)
        self._store.queued.pop(self, None)

    async def _write(self) -> None:
        by_player, self._by_player, self._unwritten = self._by_player, False, False
        if written := await self._store.save(self.saved):
            self.saved = replace(self.saved, stored=written.stored)
            return
        theirs = await self._store.load(self.saved.id)
        self._by_player |= by_player
        self._unwritten = True
        if theirs and _continues(self.saved, theirs):
            self.saved = replace(self.saved, stored=theirs.stored)
        elif theirs and not self._by_player:
            self._unwritten = False
            self._adopt(theirs)
        else:
            if theirs:
                self._store.report(Trouble.FORKED)
            self._adopt(replace(self.saved, id=new_id(), stored=None))

    def _adopt(self, saved: SavedGame) -> None:
        self.saved = saved
        self._replaced()
