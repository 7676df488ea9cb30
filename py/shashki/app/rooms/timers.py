"""Back-off and rationing."""

from __future__ import annotations

from math import inf


class Backoff:
    """A timer whose period triples each time that it fires. At first it is due."""

    def __init__(self, first: float, slowest: float) -> None:
        self._first, self._slowest = first, slowest
        self._period, self._due = first, -inf

    @property
    def has_fired(self) -> bool:
        return self._period > self._first

    def restart(self, now: float) -> None:
        self._period, self._due = self._first, now + self._first

    def fires(self, now: float) -> bool:
        if now < self._due:
            return False
        self._period = min(3 * self._period, self._slowest)
        self._due = now + self._period
        return True


class Allowance:
    """A token bucket: `burst` messages at once, and `rate` a second after that."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, -inf

    def spend(self, now: float) -> bool:
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
