"""Moves what version 1 stored into today's records.

Each batch is written in one transaction with the removal of its old records, and only if those
have not changed. So the work can be cut off at any point, or shared by two tabs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from shashki.serialise import DamagedError
from shashki.store.core import indexing
from shashki.store.core.backend import StorageError, Trouble
from shashki.store.core.commit import Change, ConflictError, set_aside
from shashki.store.core.kind import INDEX, TooNewError
from shashki.store.core.pace import Pace
from shashki.store.core.store import Store
from shashki.store.migrations.version1_games import Converter, is_legacy
from shashki.store.migrations.version1_keys import MARKERS, OPEN_ROOMS, PARKED, STUDIES
from shashki.store.records.analysis import REVIEWS
from shashki.store.records.games.kind import GAME_ROWS, GAMES
from shashki.store.records.room_rows import OPEN, ROOM_ROWS

_ENTRIES = "entries/"
_RECORDS_A_WRITE = 100


class Upgrade:
    """Both steps may raise `StorageError`."""

    def __init__(self, store: Store, progressed: Callable[[], None] = lambda: None) -> None:
        self._store, self._backend, self._pace = store, store.backend, Pace(progressed)
        self._converter = Converter(store)
        self.done = self.total = 0

    async def games_in_play(self) -> None:
        """The quick step: all that Play needs."""
        marked = [key.removeprefix(MARKERS) for key in await self._backend.keys(MARKERS)]
        try:
            await self._move([GAMES.prefix + game_id for game_id in marked])
        except StorageError:
            # Where storage is full, they can still be played on in this tab.
            for game_id in marked:
                if saved := await self._store[GAMES].get(game_id):
                    self._store[GAMES].put(game_id, saved.with_play(resumable=True), saved)
            raise
        finally:
            await self._parked_games()
        for key, text in await self._backend.scan(OPEN_ROOMS):
            row = f"{INDEX}{ROOM_ROWS.prefix}{OPEN}/{key.removeprefix(OPEN_ROOMS)}"
            await self._backend.write({key: None, row: text}, {key: text})

    async def library(self) -> None:
        ids = sorted(await indexing.misindexed(self._backend, GAME_ROWS))
        studies = await self._backend.keys(STUDIES)
        self.done, self.total = 0, len(ids) + len(studies)
        await self._move([GAMES.prefix + game_id for game_id in ids])
        await self._move(studies)
        if entries := await self._backend.keys(_ENTRIES):
            await self._backend.write(dict.fromkeys(entries), {})
        await indexing.repair(self._store[GAMES], GAME_ROWS)

    async def _parked_games(self) -> None:
        with suppress(StorageError):
            for key, text in self._store.local.under(PARKED).items():
                with suppress(DamagedError, TooNewError):
                    game_key = GAMES.prefix + key.removeprefix(PARKED)
                    for each in await self._converter.changes(game_key, text, unfinished=True):
                        self._store[each.kind].put(each.id, each.value)
                    self._store.local.set(key, None)

    async def _move(self, keys: list[str]) -> None:
        for start in range(0, len(keys), _RECORDS_A_WRITE):
            some = keys[start : start + _RECORDS_A_WRITE]
            while not await self._move_batch(some):
                pass
            self.done += len(some)

    async def _move_batch(self, keys: Iterable[str]) -> bool:
        ids = {key: key.partition("/")[2] for key in keys}
        beside = [f"{p}{i}" for i in ids.values() for p in (MARKERS, _ENTRIES, REVIEWS.prefix)]
        texts = await self._backend.read([*ids, *beside])
        changes: list[Change[Any]] = []
        old = {
            k: t for k, t in texts.items() if t is not None and k.startswith((MARKERS, _ENTRIES))
        }
        for key, old_id in ids.items():
            await self._pace.rest()
            try:
                if (text := texts[key]) is None or not is_legacy(key, text):
                    continue
                unfinished = texts[MARKERS + old_id] is not None
                game, *aliases = await self._converter.changes(key, text, unfinished=unfinished)
            except DamagedError:
                self._store.report(Trouble.DAMAGED)
                await self._backend.write(set_aside(key, text or ""), {key: text})
                continue
            except TooNewError:
                self._store.report(Trouble.TOO_NEW)
                continue
            changes += [game, *aliases]
            old[key] = text
            with suppress(DamagedError, TooNewError):
                review = REVIEWS.read(old_id, texts[REVIEWS.prefix + old_id] or "")
                game.value = game.value and replace(game.value, review=review.summary)
                if game.id != old_id:
                    changes += [
                        Change(REVIEWS, game.id, review),
                        Change(REVIEWS, old_id, None, review),
                    ]
        try:
            await self._store.commit(changes, old)
        except ConflictError:
            return False
        return True
