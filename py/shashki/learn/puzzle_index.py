"""The index of puzzles, which is enough to choose one without fetching it."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Container, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from shashki.learn.puzzles import Puzzle

#: The puzzles in one part.
PART_SIZE = 200
_DAILY_RATINGS = range(950, 1_700)
#: A prime above any number of puzzles, so that the days visit every one before any comes again.
_DAILY_STRIDE = 1_000_003
#: The next puzzle is drawn from this many, those nearest to the player's rating.
_NEAREST = 12


class PuzzleKind(NamedTuple):
    """What many puzzles have in common."""

    variant: str
    themes: Sequence[str]
    #: How many the solver makes.
    moves: int
    retired: bool


class ListedPuzzle(NamedTuple):
    id: str
    rating: int
    kind: PuzzleKind
    number: int


class PuzzleIndex:
    """`fetch_part` gives a JSON list of the FEN and the line of each puzzle in that part."""

    def __init__(self, text: str | bytes, fetch_part: Callable[[str], Awaitable[bytes]]) -> None:
        data = json.loads(text)
        kinds = [PuzzleKind(*each) for each in data["kinds"]]
        rows = zip(data["ids"], data["ratings"], map(kinds.__getitem__, data["kind"]), count())
        self.by_id = dict(zip(data["ids"], map(ListedPuzzle._make, rows), strict=True))
        #: The starter path, easy to hard.
        self.path = [self.by_id[name] for name in data["path"]]
        #: All but the retired ones.
        self.offered = [each for each in self.by_id.values() if not each.kind.retired]
        self.russian = self.of_variant("russian")
        #: A FEN and its variant, to picture each theme, each other variant and "path".
        self.samples: dict[str, tuple[str, str]] = data["samples"]
        self._addresses: list[str] = data["parts"]
        self._fetch_part = fetch_part
        self._parts: dict[int, list[tuple[str, str]]] = {}

    def of_variant(self, variant: str) -> list[ListedPuzzle]:
        return [each for each in self.offered if each.kind.variant == variant]

    def of_theme(self, theme: str) -> list[ListedPuzzle]:
        return [each for each in self.russian if theme in each.kind.themes]

    def daily(self, day: int) -> ListedPuzzle:
        """The same for everyone: a combination of middling difficulty."""
        fit = [p for p in self.russian if p.rating in _DAILY_RATINGS and p.kind.moves > 1]
        return fit[day * _DAILY_STRIDE % len(fit)]

    async def open(self, listed: ListedPuzzle) -> Puzzle:
        part, place = divmod(listed.number, PART_SIZE)
        if part not in self._parts:
            self._parts[part] = json.loads(await self._fetch_part(self._addresses[part]))
        (fen, line), kind = self._parts[part][place], listed.kind
        return Puzzle(listed.id, fen, line.split(), kind.themes, listed.rating, kind.variant)


def nearest(
    puzzles: Sequence[ListedPuzzle],
    rating: int,
    tried: Container[str],
    solved: Container[str],
    random: Random,
) -> ListedPuzzle:
    """One near the rating: a new one if there is any, else an unsolved one, else any at all."""
    left = [p for p in puzzles if p.id not in tried] or [p for p in puzzles if p.id not in solved]
    if not left:
        return random.choice(puzzles)
    # Many share a rating, and two players should not meet them in the same order.
    left.sort(key=lambda puzzle: abs(puzzle.rating - rating) + random.random())
    return random.choice(left[:_NEAREST])
