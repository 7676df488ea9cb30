"""The spaced repetition of positions that the player got wrong."""

from __future__ import annotations

from typing import NamedTuple

HOUR = 3_600_000
DAY = 24 * HOUR
#: The days to wait after a failure, and after each success in a row. One more and it is learnt.
_WAITS = (1, 3, 7, 21)
#: So that someone who trains every evening finds it ready, even if a little early.
_GRACE = 6 * HOUR


class Card(NamedTuple):
    """One position's place in the schedule. Times are milliseconds since 1970.

    >>> card = Card().failed(now=0)
    >>> card.is_due(HOUR), card.is_due(DAY), card.passed(HOUR) == card, card.passed(DAY).successes
    (False, True, True, 1)
    """

    successes: int = 0
    #: 0 for a position that is not coming back.
    due: int = 0

    def is_due(self, now: int) -> bool:
        return self.due > 0 and not self.days_left(now)

    def days_left(self, now: int) -> int:
        """0 once it is due. So is one that lies further off than its wait: a clock was wrong."""
        days = -((now - self.due) // DAY)
        return days if 0 < days <= _WAITS[min(self.successes, len(_WAITS) - 1)] else 0

    def failed(self, now: int) -> Card:
        return Card(0, now + _WAITS[0] * DAY - _GRACE)

    def passed(self, now: int) -> Card:
        """A success before its time shows little, and changes nothing."""
        if not self.is_due(now):
            return self
        successes = self.successes + 1
        if successes >= len(_WAITS):
            return Card(successes)
        return Card(successes, now + _WAITS[successes] * DAY - _GRACE)
