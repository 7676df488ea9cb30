"""The catalogue: its shards, and bringing them up to date with the games.

Whatever writes a game leaves a note that it is stale, in the same transaction. `catch_up` enters
those games again, and removes each note together with the shards' change.
"""

from __future__ import annotations

import asyncio
from array import array
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from shashki.serialise import DamagedError
from shashki.store.catalogue.facts import BUCKETS, GameFacts, facts_of
from shashki.store.catalogue.shard import SHARD_SIZE, Shard, pack, unpack
from shashki.store.core.backend import StorageError, Trouble, texts_under
from shashki.store.core.commit import ConflictError
from shashki.store.core.ids import new_id
from shashki.store.core.kind import COMPLETE, INDEX, STALE, Format, TooNewError
from shashki.store.core.pace import Pace
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord
from shashki.store.records.games.row import row_of

#: A note here lists the ids of one batch of an import.
STALE_BATCH = f"{INDEX}catalogue/stale-batch/"
_STATE, _SHARDS, _MOVES = (f"{INDEX}catalogue/{name}" for name in ("state", "shards/", "moves/"))
_GAMES_A_READ = 100


@dataclass(frozen=True)
class CatalogueState:
    #: Each shard's stamp, by its name.
    shards: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Stale:
    ids: list[str]
    #: The key and the text of the note, if there is one.
    note: dict[str, str]
    #: Whether an import's own facts of these games may be trusted.
    as_imported: bool


_FORMAT = Format[CatalogueState](CatalogueState)


class Catalogue:
    """Where storage is full, it holds in memory what it cannot write."""

    def __init__(self, store: Store) -> None:
        self._store, self._backend = store, store.backend
        self.shards: list[Shard] = []
        #: From 0 to 1 while many games are being entered.
        self.progress: float | None = None
        self._state: str | None = None
        self._turn, self._pace = asyncio.Lock(), Pace()
        self._damaged = False
        #: The work that was last done in memory alone.
        self._unwritten: object = None

    async def catch_up(
        self,
        imported: Mapping[str, GameFacts] | None = None,
        progressed: Callable[[], None] = lambda: None,
    ) -> None:
        """Enter every game that has changed. Those in `imported` need no replaying."""
        async with self._turn:
            self._pace = Pace(progressed)
            try:
                while not await self._try_to_catch_up(imported or {}):
                    pass
            finally:
                self.progress = None

    async def read_ahead(self) -> None:
        """Read the shards before a question comes. `catch_up` meets any fault again."""
        async with self._turn:
            with suppress(StorageError, DamagedError, TooNewError):
                if not self.shards:
                    await self._load((await self._read_state())[_STATE])

    async def bucket(self, number: int) -> list[tuple[Shard, array[int]]]:
        """Each shard with its sorted moves in one bucket."""
        while True:
            async with self._turn:
                prefix = f"{_MOVES}{number}/"
                texts = {}
                if any(not shard.buckets for shard in self.shards):
                    texts = dict(await self._backend.scan(prefix))
                with suppress(DamagedError):
                    return [
                        (s, array("Q", sorted(s.buckets[number])))
                        if s.buckets
                        else (s, unpack("Q", texts.get(prefix + s.name, "")))
                        for s in self.shards
                    ]
                self._damaged = await self._is_current()
            await self.catch_up()

    async def _try_to_catch_up(self, imported: Mapping[str, GameFacts]) -> bool:
        await self._store[GAMES].settled()
        unsaved = self._store[GAMES].unsaved
        try:
            found, batches, singles = await asyncio.gather(
                self._read_state(), self._notes(STALE_BATCH), self._notes(STALE)
            )
            work = found, batches, singles, unsaved
            if work == self._unwritten and not self._damaged:
                return True
            self._unwritten = None
            await self._load(found[_STATE])
            complete = bool(found[COMPLETE] and self._state and not self._damaged)
            stale = [] if complete else await self._differences()
            # A note of a single game is the later one, so it must be the last to be acted on.
            stale += [_Stale(text.split(), {key: text}, True) for key, text in batches]
            stale += [_Stale([k.removeprefix(STALE)], {k: text}, False) for k, text in singles]
            stale += [_Stale([name], {}, False) for name in unsaved]
            if not await self._enter_all(stale, imported, complete=complete, writing=not unsaved):
                self._unwritten = work
        except ConflictError:
            return False
        except (DamagedError, TooNewError):
            self._damaged = await self._is_current()
            return False
        return True

    async def _read_state(self) -> Mapping[str, str | None]:
        try:
            return await self._backend.read([_STATE, COMPLETE])
        except StorageError:
            return dict.fromkeys([_STATE, COMPLETE])

    async def _is_current(self) -> bool:
        """Whether no other tab has written since. Its writes can look like damage."""
        return (await self._read_state())[_STATE] == self._state

    async def _notes(self, prefix: str) -> list[tuple[str, str]]:
        try:
            return [note async for note in texts_under(self._backend, prefix)]
        except StorageError:
            return []

    async def _load(self, state: str | None) -> None:
        self._state = state
        stamps = _FORMAT.decode(state).shards if state and not self._damaged else {}
        known = {
            shard.name: shard for shard in self.shards if stamps.get(shard.name) == shard.stamp
        }
        wanted = [name for name in stamps if name not in known]
        for start in range(0, len(wanted), 10):
            texts = await self._backend.read(
                [_SHARDS + name for name in wanted[start : start + 10]]
            )
            for name, text in zip(wanted[start:], texts.values(), strict=False):
                known[name] = Shard(name, text or "missing")
                known[name].stamp = stamps[name]
                await self._pace.rest()
        self.shards = [known[name] for name in stamps]

    async def _differences(self) -> list[_Stale]:
        """The games that are stored or entered, but not both."""
        try:
            ids = {key.removeprefix(GAMES.prefix) for key in await self._backend.keys(GAMES.prefix)}
        except StorageError:
            return []
        for shard in self.shards:
            ids.symmetric_difference_update(
                map(shard.ids.__getitem__, shard.numbers(shard.results))
            )
            await self._pace.rest()
        return [_Stale([name], {}, True) for name in sorted(ids)]

    async def _enter_all(
        self,
        stale: list[_Stale],
        imported: Mapping[str, GameFacts],
        *,
        complete: bool,
        writing: bool,
    ) -> bool:
        """A shard's worth at a time, so that a closed tab loses little. Says if all was written."""
        ids: dict[str, GameFacts | None] = {}
        notes: dict[str, str] = {}
        for done, each in enumerate(stale, 1):
            ids |= {name: imported.get(name) if each.as_imported else None for name in each.ids}
            notes |= each.note
            if len(ids) >= SHARD_SIZE or done == len(stale):
                await self._enter(ids)
                writing = writing and await self._write(notes, complete=complete)
                ids, notes, self.progress = {}, {}, done / len(stale)
        if not complete:
            writing = writing and await self._write({}, complete=True)
        self._damaged = False
        return writing

    async def _enter(self, games: dict[str, GameFacts | None]) -> None:
        for shard in self.shards:
            if not games.keys().isdisjoint(shard.ids):
                for number in shard.numbers(shard.results):
                    if shard.ids[number] in games:
                        shard.remove(number)
            await self._pace.rest()
        unread = [name for name, facts in games.items() if not facts]
        for start in range(0, len(unread), _GAMES_A_READ):
            for name, saved in (await self._records(unread[start : start + _GAMES_A_READ])).items():
                games[name] = await self._facts(saved)
                await self._pace.rest()
        for facts in filter(None, games.values()):
            (await self._open_shard()).add(facts)
            await self._pace.rest()

    async def _records(self, ids: list[str]) -> dict[str, GameRecord]:
        games, stored = self._store[GAMES], {}
        with suppress(StorageError):
            stored = await games.read_many(ids)
        latest = stored | games.unsaved
        return {name: saved for name in ids if (saved := latest.get(name))}

    async def _facts(self, saved: GameRecord) -> GameFacts | None:
        if saved.mode.played and not saved.moves.texts:
            return None
        try:
            game = saved.game
        except ValueError:
            await self._store[GAMES].get(saved.id)  # This sets it aside.
            return None
        return facts_of(saved, row_of(saved)[1], game.positions, game.moves)

    async def _open_shard(self) -> Shard:
        if not self.shards or len(self.shards[-1]) >= SHARD_SIZE:
            self.shards.append(Shard())
        if not (shard := self.shards[-1]).buckets:
            texts = await self._backend.read(_bucket_keys(shard))
            shard.buckets = [unpack("Q", text or "") for text in texts.values()]
        return shard

    async def _write(self, notes: dict[str, str], *, complete: bool) -> bool:
        """False if storage refuses. Raises `ConflictError` if another tab has been quicker."""
        writes: dict[str, str | None] = dict.fromkeys(notes)
        writes[COMPLETE] = "yes" if complete else None
        kept, stamp = [shard for shard in self.shards if shard.results], new_id()
        try:
            if self._damaged or not self._state:
                for prefix in (_SHARDS, _MOVES):
                    writes |= dict.fromkeys(await self._backend.keys(prefix))
            for shard in self.shards:
                if not shard.results:
                    writes |= dict.fromkeys([_SHARDS + shard.name, *_bucket_keys(shard)])
                elif not shard.stamp:
                    writes[_SHARDS + shard.name] = shard.text()
                    for key, bucket in zip(_bucket_keys(shard), shard.buckets or (), strict=False):
                        writes[key] = pack(array("Q", sorted(bucket)))
                        await self._pace.rest()
                await self._pace.rest()
            state = _FORMAT.encode(CatalogueState({s.name: s.stamp or stamp for s in kept}))
            expected = {**notes, _STATE: self._state}
            if not await self._backend.write(writes | {_STATE: state}, expected):
                raise ConflictError
        except StorageError as error:
            if error.trouble is Trouble.REFUSED:
                self._store.failed(error)
            return False
        for shard in kept:
            shard.stamp, shard.buckets = shard.stamp or stamp, None
        self.shards, self._state, self._damaged = kept, state, False
        return True


def _bucket_keys(shard: Shard) -> list[str]:
    return [f"{_MOVES}{number}/{shard.name}" for number in range(BUCKETS)]


_of_store = WeakKeyDictionary[Store, Catalogue]()


def catalogue_of(store: Store) -> Catalogue:
    """One for each tab, so that its shards are read once."""
    if store not in _of_store:
        _of_store[store] = Catalogue(store)
    return _of_store[store]
