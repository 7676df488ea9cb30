"""A game as the player changes it: it becomes their own, and notes what they have replaced."""

from __future__ import annotations

from dataclasses import replace

from shashki.rules import Node
from shashki.store.records.games.notes import tree_of
from shashki.store.records.games.record import GameRecord
from shashki.store.records.games.replaced import MOST_REPLACED, GamePart, digest, parts_of


class GameEdit:
    """One edit of the game `before`. It may take many steps, such as each key of a comment."""

    def __init__(self, before: GameRecord) -> None:
        self._before = before
        self._parts: set[GamePart] | None = None

    def leading_to(self, saved: GameRecord, root: Node) -> GameRecord:
        """`root` is the tree of `saved`."""
        if self._parts is None:
            self._parts = set(parts_of(self._before, tree_of(self._before)))
        gone = sorted(digest(*part) for part in self._parts.difference(parts_of(saved, root)))
        replaced = tuple(dict.fromkeys((*(self._before.replaced or ()), *gone)))
        return replace(saved, own=True, replaced=replaced[-MOST_REPLACED:])
