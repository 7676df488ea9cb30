"""Which puzzle comes next in each series, and how far the player has come."""

from __future__ import annotations

import time
from random import Random

from shashki.app.learn.progress import Progress
from shashki.learn.lines import read_line
from shashki.learn.puzzles import THEMES, Puzzle, PuzzleSet, nearest
from shashki.learn.schedule import Card
from shashki.store.game import now

PATH, DAILY, RATED, MISTAKES = "path", "daily", "rated", "mistakes"
SERIES = (PATH, DAILY, RATED, MISTAKES, *THEMES)
#: The kinds of progress that a `Training` needs loaded.
NEEDS = ("puzzle", "mistake", "rating", "streak")


def today() -> int:
    """The number of the day on the player's own calendar."""
    return (int(time.time()) + time.localtime().tm_gmtoff) // 86_400


class Training:
    def __init__(self, puzzles: PuzzleSet, progress: Progress, random: Random) -> None:
        self.puzzles, self.progress, self._random = puzzles, progress, random

    @property
    def solved(self) -> set[str]:
        return {name for name, tried in self.progress.puzzles.items() if tried.solved}

    def to_repeat(self) -> list[tuple[str, Card]]:
        """The player's mistakes and failed puzzles that are not yet learnt, the soonest first."""
        progress, known = self.progress, self.puzzles.by_id
        cards = [(name, tried.card) for name, tried in progress.puzzles.items() if name in known]
        cards += [(name, mistake.card) for name, mistake in progress.mistakes.items()]
        return sorted((each for each in cards if each[1].due), key=lambda each: each[1].due)

    def due(self) -> list[str]:
        moment = now()
        return [name for name, card in self.to_repeat() if card.is_due(moment)]

    async def find(self, name: str) -> Puzzle | None:
        """A puzzle of the set or a mistake. A mistake that cannot be played is set aside."""
        if not (mistake := self.progress.mistakes.get(name)):
            return self.puzzles.by_id.get(name)
        puzzle = Puzzle(name, mistake.fen, mistake.line, variant=mistake.variant)
        try:
            if read_line(puzzle.position, puzzle.line):
                return puzzle
        except ValueError:
            pass
        await self.progress.set_aside("mistake", name)
        return None

    async def next_in(self, series: str, current: str = "") -> Puzzle | None:
        """None once the series has nothing more to give."""
        puzzles, tried, solved = self.puzzles, self.progress.puzzles, self.solved
        if series == DAILY:
            return None if current else puzzles.daily(today())
        if series == MISTAKES:
            for name in self.due():
                if name != current and (puzzle := await self.find(name)):
                    return puzzle
            return None
        if series == PATH:
            return self._next_on_path(current, solved)
        pool = list(puzzles.by_id.values()) if series == RATED else puzzles.of_theme(series)
        others = [puzzle for puzzle in pool if puzzle.id != current]
        rating = self.progress.standing.rating
        return nearest(others, rating, tried, solved, self._random) if others else None

    def _next_on_path(self, current: str, solved: set[str]) -> Puzzle | None:
        path = self.puzzles.path
        names = [puzzle.id for puzzle in path]
        onward = names.index(current) + 1 if current in names else 0
        if solved.issuperset(names):
            return None
        left = [p for p in (*path[onward:], *path[:onward]) if p.id not in solved]
        new = [] if current else [p for p in left if p.id not in self.progress.puzzles]
        return (new or left)[0]
