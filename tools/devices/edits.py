"""A player's random edits, and an account of them that knows nothing of versions or stamps.

Every edit leaves a word that no other edit does. A word is given up once a player who could see it
has overwritten it, or has deleted its record.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from shashki.rules import RUSSIAN, Game
from shashki.serialise import to_json
from shashki.store.core.kind import Kind
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import tree_of, with_tree
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.progress import LESSONS, Passed
from shashki.store.records.task_sets import SETS, SetTask, TaskSet

_FENS = [f"W:W{square}:Bh8" for square in ("a1", "c1", "e1", "g1", "b2", "d2", "f2", "h2")]


def _words(value: object) -> set[str]:
    return set(re.findall(r"w\d+w", to_json(value)))


class Edits:
    def __init__(self, random: Random) -> None:
        self._random, self._count = random, 0
        #: By a record's key, the words that no merge may lose, and those that a later one may beat.
        self._kept: dict[str, set[str]] = defaultdict(set)
        self._contested: dict[str, set[str]] = defaultdict(set)
        #: By a game's key, the lines of moves that were played and not given up.
        self._played: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._deleted: set[str] = set()
        self._restored: set[str] = set()

    def restored(self, keys: set[str]) -> None:
        """A backup with these records has been restored, which may bring them back."""
        self._restored |= keys & self._deleted

    async def make(self, store: Store, records: Mapping[str, Any]) -> None:
        random = self._random
        kind: Kind[Any] = random.choice((GAMES, GAMES, GAMES, SETS, LESSONS))
        keys = sorted(key for key in records if key.startswith(kind.prefix))
        self._count += 1
        word = f"w{self._count}w"
        key = random.choice(keys) if keys and random.random() < 0.85 else ""
        old = await store[kind].get(key.removeprefix(kind.prefix)) if key else None
        if kind is LESSONS:
            key, old = f"{kind.prefix}first", await store[kind].get("first")
            new: Any = (old or Passed()).adding(word)
            contested = False
        elif not old:
            key, new, contested = kind.prefix + f"{self._count:010}", self._new(kind, word), True
        elif random.random() < 0.15:
            new, contested = None, False
        else:
            new, contested = (self._game if kind is GAMES else self._set)(old, word)
        store[kind].put(key.removeprefix(kind.prefix), new, old)
        await store.settled()
        self._account(key, old, new, word, contested)

    def faults(self, records: Mapping[str, Any]) -> Iterator[str]:
        for key in {*self._kept, *self._contested}:
            family = [value for name, value in records.items() if name.partition("~")[0] == key]
            if lost := self._kept[key] - _words(family):
                yield f"{key} lost {sorted(lost)}"
            for line in self._played[key]:
                if not any(each.moves.texts[: len(line)] == line for each in family):
                    yield f"{key} lost the moves {line}"
            standing = self._kept[key] or self._contested[key] or key in self._restored
            if key in records and not standing:
                yield f"{key} came back"
            if key not in self._deleted and key not in records:
                yield f"{key} is gone"

    def _account(self, key: str, old: Any, new: Any, word: str, contested: bool) -> None:
        family = key.partition("~")[0]
        for words in (self._kept[family], self._contested[family]):
            words -= _words(old) - _words(new) if key == family else set()
        self._kept[family] -= _words(old) - _words(new)
        if new:
            (self._contested if contested else self._kept)[family].add(word)
        else:
            self._deleted.add(key)
        if isinstance(old, GameRecord):
            moves = old.moves.texts
            self._played[family] -= {moves[:length] for length in range(len(moves) + 1)}
        if isinstance(new, GameRecord) and new.mode.played and (not old or new.moves != old.moves):
            self._played[family].add(new.moves.texts)

    def _new(self, kind: Kind[Any], word: str) -> object:
        name = f"{self._count:010}"
        if kind is SETS:
            return TaskSet(name, word, updated=1)
        game = Game()
        for _ in range(2):
            game.push(self._random.choice(game.position.legal_moves))
        mode = self._random.choice((Mode.LOCAL, Mode.ANALYSED, Mode.IMPORTED))
        return GameRecord(mode, GameMoves.of(game), tags={"White": word}, id=name, created=1)

    def _game(self, old: GameRecord, word: str) -> tuple[GameRecord, bool]:
        random, chance = self._random, self._random.random()
        if chance < 0.5:
            node = root = tree_of(old)
            for _ in range(random.randrange(3)):
                moves = node.position.legal_moves
                node = (
                    node.children[0]
                    if node.children and random.random() < 0.7
                    else node.add(moves[0])
                )
            node.comment, node.nags = word, [random.randint(1, 6)] if node.move else []
            return with_tree(old, root), False
        new = replace(old, tags=old.tags | {random.choice(("White", "Black")): word})
        if chance < 0.8 and old.mode.played and not old.game.outcome:
            game = old.game.until(old.game.ply)
            game.push(random.choice(game.position.legal_moves))
            new = new.with_game(game)
        return new, True

    def _set(self, old: TaskSet, word: str) -> tuple[TaskSet, bool]:
        if self._random.random() < 0.3:
            return replace(old, title=word), True
        task = SetTask(RUSSIAN, self._random.choice(_FENS), note=word)
        others = [each for each in old.tasks if each.key != task.key]
        self._random.shuffle(others)
        return replace(old, tasks=(*others[: self._random.randint(2, 8)], task)), True
