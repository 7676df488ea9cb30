"""The spaced repetition of positions that the player got wrong."""

from __future__ import annotations

from typing import NamedTuple

from shashki.learn.standing import DAY, day_of, start_of_day

#: The days to wait after a failure, and after each success in a row. One more and it is learnt.
_WAITS = (1, 3, 7, 21)


class Card(NamedTuple):
    """One position's place in the schedule. Times are milliseconds since 1970.

    Days go by the player's calendar: what is failed in the evening is due the next morning.

    >>> card = Card().failed(now=0)
    >>> card.is_due(0), card.is_due(DAY), card.passed(0) == card, card.passed(DAY).successes
    (False, True, True, 1)
    """

    successes: int = 0
    #: Any moment of the day on which it comes back; 0 for a position that does not.
    due: int = 0

    def is_due(self, now: int) -> bool:
        return self.due > 0 and not self.days_left(now)

    def days_left(self, now: int) -> int:
        """0 once it is due. So is one that lies further off than its wait: a clock was wrong."""
        days = day_of(self.due) - day_of(now) if self.due > now else 0
        return days if days <= _WAITS[min(self.successes, len(_WAITS) - 1)] else 0

    def failed(self, now: int) -> Card:
        return _waiting(0, now)

    def passed(self, now: int) -> Card:
        """A success before its time shows little, and changes nothing."""
        if not self.is_due(now):
            return self
        successes = self.successes + 1
        return _waiting(successes, now) if successes < len(_WAITS) else Card(successes)


def _waiting(successes: int, now: int) -> Card:
    """Due at noon, which falls on the same date after summer time or most journeys."""
    return Card(successes, start_of_day(now) + _WAITS[successes] * DAY + DAY // 2)
