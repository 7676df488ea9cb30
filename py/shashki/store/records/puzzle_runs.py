"""The streak and the race that are under way on this device. Puzzles are named by their ids."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from shashki.serialise import Count, between
from shashki.store.core.kind import Format, Kind

RACE_SECONDS = 180


@dataclass(frozen=True)
class OpenStreak:
    solved: tuple[str, ...] = ()
    #: The puzzle on the board, so that a reload is no way to skip it. Empty between puzzles.
    current: str = ""


@dataclass(frozen=True)
class RaceState:
    """It is kept after the end, for its misses."""

    seconds_left: Annotated[float, between(0, RACE_SECONDS)] = RACE_SECONDS
    solved: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()
    current: str = ""
    #: The misses that have since been solved, or whose solution has been shown.
    gone_over: tuple[str, ...] = ()
    #: The best score before this race.
    to_beat: Count = 0


OPEN_STREAK = Kind[OpenStreak]("puzzle-streak/", Format(OpenStreak))
LAST_RACE = Kind[RaceState]("puzzle-race/", Format(RaceState))
