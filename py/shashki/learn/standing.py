"""The player's puzzle rating, and the run of days on which they have trained."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Annotated

from shashki.serialise import Count, between

LOWEST, HIGHEST = 100, 4_000
#: Elo's factor for the first puzzle, and the least that it falls to.
_FIRST_STEP, _LAST_STEP = 300, 60
#: One slip at an easy puzzle must not undo a newcomer.
_LARGEST_FALL = 80


def today() -> int:
    """The number of the day on the player's own calendar."""
    return (int(time.time()) + time.localtime().tm_gmtoff) // 86_400


@dataclass(frozen=True)
class Standing:
    """An Elo rating, which moves faster over the first puzzles.

    >>> Standing().after(800, solved=True), Standing(800, 50).after(800, solved=False)
    (Standing(rating=950, rated=1), Standing(rating=770, rated=51))
    >>> Standing().after(400, solved=False)
    Standing(rating=720, rated=1)
    """

    rating: Annotated[int, between(LOWEST, HIGHEST)] = 800
    #: How many puzzles it rests on.
    rated: Count = 0

    def after(self, difficulty: int, *, solved: bool) -> Standing:
        expected = 1 / (1 + 10 ** ((difficulty - self.rating) / 400))
        step = max(_LAST_STEP, _FIRST_STEP / (1 + self.rated / 8))
        rating = self.rating + max(round(step * (solved - expected)), -_LARGEST_FALL)
        return Standing(min(max(rating, LOWEST), HIGHEST), self.rated + 1)


@dataclass(frozen=True)
class Streak:
    """Days are numbered by the player's own calendar.

    >>> streak = Streak().solved_on(100).solved_on(101).solved_on(101)
    >>> streak.length_on(102), streak.length_on(103), streak.solved_on(103).days
    (2, 0, 1)
    """

    last_day: Count = 0
    days: Count = 0

    def length_on(self, day: int) -> int:
        return self.days if day <= self.last_day + 1 else 0

    def solved_on(self, day: int) -> Streak:
        return self if day <= self.last_day else Streak(day, self.length_on(day) + 1)

    def joined(self, other: Streak) -> Streak:
        """The latest run, lengthened by the other if the two meet.

        >>> Streak(100, 5).joined(Streak(101, 1)), Streak(100, 5).joined(Streak(102, 1))
        (Streak(last_day=101, days=6), Streak(last_day=102, days=1))
        """
        earlier, later = sorted((self, other), key=lambda streak: streak.last_day)
        gap = later.last_day - earlier.last_day
        days = max(later.days, earlier.days + gap) if gap <= later.days else later.days
        return Streak(later.last_day, days)
