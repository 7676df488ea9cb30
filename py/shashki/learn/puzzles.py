"""The puzzles of puzzles.json, and which to give next."""

from __future__ import annotations

import json
from collections.abc import Container, Sequence
from random import Random
from typing import NamedTuple

from shashki.notation import parse_fen
from shashki.rules import VARIANTS, Position

THEMES = ("shot", "win-piece", "breakthrough", "king-trap", "turkish-strike", "shut-in", "endgame")

_DAILY_RATINGS = range(950, 1_700)
#: A prime above any number of puzzles, so that the days visit every one before any comes again.
_DAILY_STRIDE = 1_000_003
#: The next puzzle is drawn from this many, those nearest to the player's rating.
_NEAREST = 12


class Puzzle(NamedTuple):
    id: str
    fen: str
    line: Sequence[str]
    themes: Sequence[str] = ()
    #: 0 for a puzzle from the player's own game.
    rating: int = 0
    variant: str = "russian"

    @property
    def position(self) -> Position:
        return parse_fen(self.fen, VARIANTS[self.variant])


class PuzzleSet:
    def __init__(self, text: str | bytes) -> None:
        """Raises `ValueError` unless this is version 1 of puzzles.json."""
        data = json.loads(text)
        if data["version"] != 1:
            raise ValueError(f"puzzles.json is of version {data['version']}, not 1")
        self.by_id = {
            each["id"]: Puzzle(
                each["id"], each["fen"], each["line"], each["themes"], each["rating"]
            )
            for each in data["puzzles"]
        }
        #: The starter path, easy to hard.
        self.path = [self.by_id[name] for name in data["path"]]

    def of_theme(self, theme: str) -> list[Puzzle]:
        return [puzzle for puzzle in self.by_id.values() if theme in puzzle.themes]

    def daily(self, day: int) -> Puzzle:
        """The same for everyone: a combination of middling difficulty."""
        fit = [p for p in self.by_id.values() if p.rating in _DAILY_RATINGS and len(p.line) > 1]
        return fit[day * _DAILY_STRIDE % len(fit)]


def nearest(
    puzzles: Sequence[Puzzle],
    rating: int,
    tried: Container[str],
    solved: Container[str],
    random: Random,
) -> Puzzle:
    """One near the rating: a new one if there is any, else an unsolved one, else any at all."""
    left = [p for p in puzzles if p.id not in tried] or [p for p in puzzles if p.id not in solved]
    if not left:
        return random.choice(puzzles)
    return random.choice(sorted(left, key=lambda puzzle: abs(puzzle.rating - rating))[:_NEAREST])
