"""Which puzzle comes next in each series, and how far the player has come."""

from __future__ import annotations

import asyncio
import time
from random import Random

from shashki.learn.puzzles import THEMES, Puzzle, PuzzleSet, nearest
from shashki.learn.schedule import Card
from shashki.learn.standing import Standing, Streak
from shashki.store import progress
from shashki.store.ids import now
from shashki.store.store import Store

PATH, DAILY, RATED, MISTAKES = "path", "daily", "rated", "mistakes"
SERIES = (PATH, DAILY, RATED, MISTAKES, *THEMES)


def today() -> int:
    """The number of the day on the player's own calendar."""
    return (int(time.time()) + time.localtime().tm_gmtoff) // 86_400


class Training:
    def __init__(self, puzzles: PuzzleSet, store: Store, random: Random) -> None:
        self.puzzles, self._random = puzzles, random
        self.tried, self.mistakes = store[progress.PUZZLES], store[progress.MISTAKES]
        self._rating, self._streak = store[progress.RATING], store[progress.STREAK]

    async def load(self) -> Training:
        kinds = self.tried, self.mistakes, self._rating, self._streak
        await asyncio.gather(*(collection.load() for collection in kinds))
        return self

    @property
    def standing(self) -> Standing:
        return self._rating.values.get(progress.OWN, Standing())

    @property
    def streak(self) -> Streak:
        return self._streak.values.get(progress.OWN, Streak())

    def rate(self, puzzle: Puzzle, *, solved: bool) -> None:
        self._rating.update(progress.OWN, self.standing.after(puzzle.rating, solved=solved))

    def solved_daily(self, day: int) -> None:
        self._streak.update(progress.OWN, self.streak.solved_on(day))

    @property
    def solved(self) -> set[str]:
        return {name for name, tried in self.tried.values.items() if tried.solved}

    def to_repeat(self) -> list[tuple[str, Card]]:
        """The player's mistakes and failed puzzles that are not yet learnt, the soonest first."""
        known = self.puzzles.by_id
        cards = [(name, tried.card) for name, tried in self.tried.values.items() if name in known]
        cards += [(name, mistake.card) for name, mistake in self.mistakes.values.items()]
        return sorted((each for each in cards if each[1].due), key=lambda each: each[1].due)

    def due(self) -> list[str]:
        moment = now()
        return [name for name, card in self.to_repeat() if card.is_due(moment)]

    async def find(self, name: str) -> Puzzle | None:
        """A puzzle of the set or a mistake. A mistake that cannot be played is set aside."""
        if name in self.mistakes.values and (mistake := await self.mistakes.get(name)):
            return Puzzle(name, mistake.fen, mistake.line, variant=mistake.variant.name)
        return self.puzzles.by_id.get(name)

    async def next_in(self, series: str, current: str = "") -> Puzzle | None:
        """None once the series has nothing more to give."""
        puzzles, tried, solved = self.puzzles, self.tried.values, self.solved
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
        rating = self.standing.rating
        return nearest(others, rating, tried, solved, self._random) if others else None

    def _next_on_path(self, current: str, solved: set[str]) -> Puzzle | None:
        path = self.puzzles.path
        names = [puzzle.id for puzzle in path]
        onward = names.index(current) + 1 if current in names else 0
        if solved.issuperset(names):
            return None
        left = [p for p in (*path[onward:], *path[:onward]) if p.id not in solved]
        new = [] if current else [p for p in left if p.id not in self.tried.values]
        return (new or left)[0]
