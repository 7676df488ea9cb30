"""The player's progress in the course and the puzzles. Two copies merge by what they hold."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeVar

from shashki.learn.lines import read_line
from shashki.learn.schedule import Card
from shashki.learn.standing import RatedTry, Standing, Streak
from shashki.notation import parse_fen
from shashki.rules import Variant
from shashki.serialise import Count, Json
from shashki.store.core.kind import Format, Kind

#: The id of the kinds that have one record only.
OWN = "own"
_S = TypeVar("_S", bound="Scheduled")


@dataclass(frozen=True)
class Passed:
    """A lesson or a practice ending."""

    exercises: tuple[str, ...] = ()

    def adding(self, *exercises: str) -> Passed:
        return Passed(tuple(sorted({*self.exercises, *exercises})))


@dataclass(frozen=True, kw_only=True)
class Scheduled:
    successes: Count = 0
    due: Count = 0
    #: When it was last tried; 0 if never. It grows with each try, even if the clock is set back.
    updated: Count = 0

    @property
    def card(self) -> Card:
        return Card(self.successes, self.due)

    def after_try(self: _S, card: Card, now: int) -> _S:
        updated = max(now, self.updated + 1)
        return replace(self, successes=card.successes, due=card.due, updated=updated)


@dataclass(frozen=True)
class Tried(Scheduled):
    """A puzzle of puzzles.json."""

    solved: bool = False
    #: The first try, if it counts for the rating.
    rated: RatedTry | None = None


@dataclass(frozen=True)
class Mistake(Scheduled):
    """A position from the player's own game."""

    variant: Variant
    fen: str
    #: The best move, and the play that shows why.
    line: tuple[str, ...]
    played: str


@dataclass(frozen=True)
class DayLog:
    """The puzzles of the last day on which any was tried, by their ids."""

    day: Count = 0
    solved: tuple[str, ...] = ()
    #: Those whose solution was shown, so that playing it through does not count.
    shown: tuple[str, ...] = ()

    def on(self, day: int) -> DayLog:
        return self if day == self.day else DayLog(day)

    def joined(self, other: DayLog) -> DayLog:
        if other.day != self.day:
            return max(self, other, key=lambda log: log.day)
        both = ({*self.solved, *other.solved}, {*self.shown, *other.shown})
        return DayLog(self.day, *(tuple(sorted(ids)) for ids in both))


@dataclass(frozen=True)
class BestRun:
    """The most puzzles solved in a row in the streak mode; under the id "race", in a race."""

    length: Count = 0


def last_tried(_base: object, new: _S, stored: _S) -> _S:
    return new if new.updated > stored.updated else stored


def _merge_tried(base: object, new: Tried, stored: Tried) -> Tried:
    first = min(filter(None, (new.rated, stored.rated)), default=None)
    return replace(last_tried(base, new, stored), solved=new.solved or stored.solved, rated=first)


def _check_mistake(mistake: Mistake) -> None:
    if not read_line(parse_fen(mistake.fen, mistake.variant), mistake.line):
        raise ValueError("there is no answer")


def _streak_from_version_1(old: Json) -> Json:
    last, days = old["last_day"], old["days"]
    return {"runs": [{"first": max(last - days + 1, 0), "last": last}] if days else []}


LESSONS = Kind[Passed](
    "progress/lesson/", Format(Passed), lambda _base, new, stored: stored.adding(*new.exercises)
)
PUZZLES = Kind[Tried](
    "progress/puzzle/", Format(Tried, {1: lambda old: old | {"rated": None}}), _merge_tried
)
MISTAKES = Kind[Mistake]("progress/mistake/", Format(Mistake), last_tried, _check_mistake)
#: Where the rating starts, before the rated tries. The one that rests on more puzzles stands.
RATING = Kind[Standing](
    "progress/rating/",
    Format(Standing),
    lambda _base, new, stored: new if new.rated > stored.rated else stored,
)
STREAK = Kind[Streak](
    "progress/streak/",
    Format(Streak, {1: _streak_from_version_1}),
    lambda _base, new, stored: stored.joined(new),
)
DAY = Kind[DayLog]("progress/day/", Format(DayLog), lambda _base, new, stored: stored.joined(new))
RUN = Kind[BestRun](
    "progress/run/", Format(BestRun), lambda _, new, stored: BestRun(max(new.length, stored.length))
)
#: Progress of a kind that this version does not know, which backups carry as it is.
OTHER_PROGRESS = Kind[Json]("progress/", Format(Json), lambda _base, _new, stored: stored)
