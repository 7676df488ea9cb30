"""The player's puzzle rating, and the run of daily puzzles."""

from __future__ import annotations

from typing import NamedTuple

LOWEST, HIGHEST = 100, 4_000
_SETTLING_PUZZLES, _SETTLING_STEP, _STEP = 20, 80, 32


class Standing(NamedTuple):
    """An Elo rating, which moves faster over the first puzzles.

    >>> Standing().after(800, solved=True), Standing(800, 50).after(800, solved=False)
    (Standing(rating=840, rated=1), Standing(rating=784, rated=51))
    """

    rating: int = 800
    #: How many puzzles it rests on.
    rated: int = 0

    def after(self, difficulty: int, *, solved: bool) -> Standing:
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / 400))
        step = _SETTLING_STEP if self.rated < _SETTLING_PUZZLES else _STEP
        rating = self.rating + round(step * (solved - expected))
        return Standing(min(max(rating, LOWEST), HIGHEST), self.rated + 1)


class Streak(NamedTuple):
    """Days are numbered by the player's own calendar.

    >>> streak = Streak().solved_on(100).solved_on(101).solved_on(101)
    >>> streak.length_on(102), streak.length_on(103), streak.solved_on(103).days
    (2, 0, 1)
    """

    last_day: int = 0
    days: int = 0

    def length_on(self, day: int) -> int:
        return self.days if day <= self.last_day + 1 else 0

    def solved_on(self, day: int) -> Streak:
        return self if day <= self.last_day else Streak(day, self.length_on(day) + 1)
