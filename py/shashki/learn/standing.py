"""The player's puzzle rating, and the days on which they have trained."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from shashki.serialise import Count, between

LOWEST, HIGHEST = 100, 4_000
#: Elo's factor for the first puzzle, and the least that it falls to.
_FIRST_STEP, _LAST_STEP = 300, 60
#: One slip at an easy puzzle must not undo a newcomer.
_LARGEST_FALL = 80
DAY = 86_400_000
#: Later times have no date on some systems. It is in the year 2514.
_LAST_SECOND = 2**34


def _on_wall_clock(moment: int) -> int:
    return moment + 1000 * time.localtime(min(moment // 1000, _LAST_SECOND)).tm_gmtoff


def day_of(moment: int) -> int:
    """The number of the day on the player's own calendar, for milliseconds since 1970."""
    return _on_wall_clock(moment) // DAY


def start_of_day(moment: int) -> int:
    """The midnight before it; an hour off on the day when the clocks change."""
    return moment - _on_wall_clock(moment) % DAY


def today() -> int:
    return day_of(time.time_ns() // 1_000_000)


@dataclass(frozen=True, order=True)
class RatedTry:
    #: Minutes since 1970, but never before a try that the device knew of.
    minute: Count
    #: Its place among the tries of that minute.
    place: Count
    difficulty: Annotated[int, between(0, 2 * HIGHEST)]
    solved: bool

    @classmethod
    def next(cls, earlier: Iterable[RatedTry], now: int, difficulty: int, solved: bool) -> RatedTry:
        last, minute = max(earlier, default=None), now // 60_000
        if last and last.minute >= minute:
            return cls(last.minute, last.place + 1, difficulty, solved)
        return cls(minute, 0, difficulty, solved)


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

    def after_all(self, tries: Iterable[RatedTry]) -> Standing:
        standing = self
        for each in sorted(tries):
            standing = standing.after(each.difficulty, solved=each.solved)
        return standing


@dataclass(frozen=True, order=True)
class DayRun:
    first: Count
    last: Count


@dataclass(frozen=True)
class Streak:
    """Every day on which the player has trained, numbered by their own calendar.

    All runs are kept, so a day under a wrong date replaces nothing.

    >>> streak = Streak().solved_on(100).solved_on(500).solved_on(101).solved_on(101)
    >>> streak.length_on(102), streak.length_on(103), streak.solved_on(103).length_on(103)
    (2, 0, 1)
    """

    runs: tuple[DayRun, ...] = ()

    def length_on(self, day: int) -> int:
        """The days in a row up to `day` or the day before. After a journey west, also the next."""
        current = (run for run in self.runs if run.first <= day <= run.last + 1)
        return next((min(run.last, day + 1) - run.first + 1 for run in current), 0)

    def solved_on(self, day: int) -> Streak:
        return self.joined(Streak((DayRun(day, day),)))

    def joined(self, other: Streak) -> Streak:
        runs: list[DayRun] = []
        for run in sorted(self.runs + other.runs):
            if runs and run.first <= runs[-1].last + 1:
                runs[-1] = DayRun(runs[-1].first, max(runs[-1].last, run.last))
            else:
                runs.append(run)
        return Streak(tuple(runs))
