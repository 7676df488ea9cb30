"""The time of the present turn, as a seat stores it and as it tells the other."""

from __future__ import annotations

from dataclasses import dataclass

#: Seconds by which two readings of one date may differ, since the host's comes in whole seconds.
_JITTER = 3.0


@dataclass(frozen=True)
class Moment:
    """Two Unix times: by the device's date, and by that date as the site's host corrects it.

    Either may be wrong. Only differences are used, so an error that stays the same does no harm.

    >>> Moment(4600, 1060).since(Moment(1000, 1000))  # the device's date was put forward
    60
    """

    device: float
    host: float

    def plus(self, other: Moment) -> Moment:
        return Moment(round(self.device + other.device, 2), round(self.host + other.host, 2))

    def minus(self, other: Moment) -> Moment:
        return self.plus(Moment(-other.device, -other.host))

    def since(self, earlier: Moment) -> float:
        """Seconds. Where one of the dates has jumped, the shorter time that is possible."""
        gap = self.minus(earlier)
        if not self.has_jumped_since(earlier):
            return max(gap.device, 0)
        return max(min((each for each in (gap.device, gap.host) if each > -_JITTER), default=0), 0)

    def has_jumped_since(self, earlier: Moment) -> bool:
        gap = self.minus(earlier)
        return abs(gap.device - gap.host) > _JITTER or gap.device < -_JITTER


@dataclass(frozen=True)
class TurnTime:
    """A seat has one from the moment when the round's clocks have started."""

    round: int
    turn: str
    #: Seconds that the turn had surely taken `at` that moment. They are negative during the grace,
    #: and None while the clock stands.
    spent: float | None
    at: Moment
    #: Seconds to show on top of `spent`, while a friend who seems to be there has not confirmed.
    lead: float
    #: This device's dates less the friend's.
    offset: Moment | None


@dataclass(frozen=True)
class ClockReport:
    """In a heartbeat: the writer's count of a turn, or None while their clocks stand."""

    turn: str
    spent: float | None
    at: Moment
