"""Storing an import's games. A new one is written just as it was read; the others are merged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from shashki.app.library.batches import ReadGame
from shashki.app.library.own_games import OwnGames
from shashki.store.catalogue.catalogue import STALE_BATCH, catalogue_of
from shashki.store.catalogue.facts import Columns, GameFacts
from shashki.store.catalogue.shard import SHARD_SIZE
from shashki.store.core.commit import Change, Effect
from shashki.store.core.ids import new_id
from shashki.store.core.kind import MARKED
from shashki.store.core.pace import Pace
from shashki.store.core.store import Store
from shashki.store.records.games.content_ids import content_id
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord


class BatchWriter:
    def __init__(self, store: Store) -> None:
        self._store, self._own_games, self._pace = store, OwnGames(store), Pace()
        #: How often each game has come in the file being read.
        self._in_file: Counter[str] = Counter()
        #: Of the games that the catalogue does not have yet.
        self._facts: dict[str, GameFacts] = {}
        self.added = self.known = 0

    @property
    def in_collection(self) -> bool:
        """Whether the file has had any game other than those that `OwnGames` knows."""
        return bool(self._in_file)

    def begin_file(self) -> None:
        self._in_file.clear()

    async def write(self, games: Sequence[ReadGame], collection: str) -> bool:
        """Says whether there was anything to write."""
        new: dict[str, ReadGame] = {}
        changes: list[Change[GameRecord]] = []
        for game in games:
            name = game.facts.id
            if await self._own_games.may_have(name, Columns(*game.facts.columns).event) and (
                own := await self._own_games.take(GAMES.format.decode(game.text))
            ):
                changes.append(Change(GAMES, own[0].id, *own))
                continue
            self._in_file[name] += 1
            if self._in_file[name] == 1:
                new[name] = game
            else:
                twin = GAMES.format.decode(game.text)
                twin = replace(twin, id=content_id(twin, self._in_file[name]))
                changes.append(Change(GAMES, twin.id, twin))
        while new and not await self._write_new(new):
            here = await self._store[GAMES].read_many(new)
            texts = await self._store.backend.read([GAMES.prefix + name for name in new])
            for name in [name for name in new if texts[GAMES.prefix + name] is not None]:
                changes.append(_joining(new.pop(name), here.get(name), collection))
                await self._pace.rest()
        if wanted := [change for change in changes if change.value != change.base]:
            await self._store.commit(wanted)
        added = sum(change.effect is Effect.WRITTEN and not change.base for change in changes)
        self.added, self.known = self.added + added, self.known + len(changes) - added
        if len(self._facts) >= SHARD_SIZE:
            await self.finish()
        return bool(games)

    async def finish(self) -> None:
        await catalogue_of(self._store).catch_up(self._facts)
        self._facts = {}

    async def _write_new(self, games: dict[str, ReadGame]) -> bool:
        records = {GAMES.prefix + name: game.text for name, game in games.items()}
        rows = {game.row_key: game.row for game in games.values()}
        marks = {MARKED + key: "1" for key, text in records.items() if '"own":true' in text}
        note = {STALE_BATCH + new_id(): " ".join(games)}
        if written := await self._store.backend.write(
            records | rows | marks | note, dict.fromkeys(records)
        ):
            self._facts |= {name: game.facts for name, game in games.items()}
            self.added += len(games)
            self._store.heard(records)
        return written


def _joining(game: ReadGame, here: GameRecord | None, collection: str) -> Change[GameRecord]:
    """Only new notes need the merge, which replays the game."""
    arrived = GAMES.format.decode(game.text)
    if not here or arrived.notes not in ("", here.notes):
        return Change(GAMES, arrived.id, arrived)
    joined = replace(here, collections=tuple(sorted({*here.collections, collection})))
    if here.replaced is None and arrived.notes == here.notes:
        joined = replace(joined, replaced=())
    joined = replace(joined, own=here.own or arrived.own)
    return Change(GAMES, here.id, joined, here)
