"""Merging the items of a backup into storage."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from shashki.serialise import DamagedError
from shashki.store.backup import BackupItem, kind_of
from shashki.store.core.commit import Change, Effect
from shashki.store.core.kind import TooNewError
from shashki.store.core.store import Store
from shashki.store.history.replica import Replica, check_versions
from shashki.store.history.versions import Version
from shashki.store.migrations.version1_games import Converter, is_legacy
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord
from shashki.store.records.settings import SETTINGS

_ITEMS_A_WRITE = 100


@dataclass
class Tally:
    #: Records written: new games, games that gained moves or notes, and items of progress.
    games: int = 0
    updated: int = 0
    learnt: int = 0
    #: Passed over: games that are here already, and records that cannot be read.
    known: int = 0
    damaged: int = 0
    too_new: int = 0


class ItemMerger:
    """Call `write` after the last `add`. With `undeletes`, an item beats a later deletion."""

    def __init__(self, store: Store, *, undeletes: bool) -> None:
        self._store, self._undeletes = store, undeletes
        self._converter, self._replica = Converter(store), Replica(store)
        #: For each item without a history, the change to its record and any that go with it.
        self._plain: list[list[Change[Any]]] = []
        self._versions: dict[str, tuple[Version, ...]] = {}
        self._collections: dict[str, tuple[str, ...]] = {}
        self._folder = ""
        self.written_games: set[str] = set()
        self.tally = Tally()

    async def add(self, item: BackupItem | None) -> None:
        """None stands for a damaged line."""
        # Notes of version 1 look for their game in storage, so each folder is written in turn.
        folder = item.key.partition("/")[0] if item else self._folder
        if folder != self._folder or len(self._plain) + len(self._versions) >= _ITEMS_A_WRITE:
            await self.write()
        self._folder = folder
        try:
            await self._read(item)
        except DamagedError:
            self.tally.damaged += 1
        except TooNewError:
            self.tally.too_new += 1

    async def write(self) -> None:
        plain, versions, collections = self._plain, self._versions, self._collections
        self._plain, self._versions, self._collections = [], {}, {}
        await self._store.commit([change for changes in plain for change in changes])
        merged = await self._replica.merge(versions, restoring=self._undeletes)
        self.tally.known += sum(k.startswith(GAMES.prefix) for k in versions.keys() - merged.keys())
        for change in (*(changes[0] for changes in plain), *merged.values()):
            self._count(change)
        joined = [
            Change(GAMES, name, replace(game, collections=tuple(sorted(both))), game)
            for name, game in (await self._store[GAMES].read_many(collections)).items()
            if (both := {*game.collections, *collections[name]}) != set(game.collections)
        ]
        await self._store.commit(joined)

    async def _read(self, item: BackupItem | None) -> None:
        if item and is_legacy(item.key, item.text):
            unfinished = bool(item.unfinished)
            self._plain.append(
                await self._converter.changes(item.key, item.text, unfinished=unfinished)
            )
            return
        if not (item and (kind := kind_of(item.key))):
            raise DamagedError("a backup holds no such record")
        record_id = item.key.removeprefix(kind.prefix)
        if kind is SETTINGS and record_id:
            raise DamagedError("a backup holds no such record")
        value = kind.read(record_id, item.text)
        if not (versions := item.versions):
            self._plain.append([Change(kind, record_id, value)])
            return
        check_versions(item.key, versions, checked=item.text)
        self._versions[item.key] = versions
        if isinstance(value, GameRecord) and value.collections:
            self._collections[record_id] = value.collections

    def _count(self, change: Change[Any]) -> None:
        if change.kind in (SETTINGS, COLLECTIONS) or change.stored_id in self.written_games:
            return
        if change.effect is Effect.NONE:
            self.tally.known += change.kind is GAMES
        elif change.kind is GAMES:
            self.written_games.add(change.stored_id)
            is_new = change.effect is Effect.WRITTEN and not change.base
            self.tally.games += is_new
            self.tally.updated += not is_new
        else:
            self.tally.learnt += 1
