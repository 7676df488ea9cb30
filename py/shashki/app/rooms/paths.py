"""Which path a frame takes, whether the friend is there, and when to look again."""

from __future__ import annotations

from enum import Enum
from math import inf


class Path(Enum):
    #: A WebRTC data channel, found through the relays or by swapped codes.
    DIRECT = "direct"
    RELAY = "relay"


# Seconds of silence before a ping, and before the path counts as lost. Public relays limit rates.
_PING = {Path.DIRECT: 1.5, Path.RELAY: 5.0}
_LOST = {Path.DIRECT: 5.0, Path.RELAY: 12.0}
_BENEFIT_OF_DOUBT = 1.5
_RESEND, _SLOWEST_RESEND = 1.0, 3.0
_GREET, _SLOWEST_GREET = 1.0, 10.0
_REJOIN, _SLOWEST_REJOIN = 10.0, 600.0


class Backoff:
    """A timer whose period doubles each time that it fires."""

    def __init__(self, first: float, slowest: float) -> None:
        self._first, self._slowest = first, slowest
        self._period, self._due = first, -inf

    def restart(self, now: float) -> None:
        self._period, self._due = self._first, now + self._first

    def fires(self, now: float) -> bool:
        if now < self._due:
            return False
        self._due = now + self._period
        self._period = min(2 * self._period, self._slowest)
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


class Paths:
    def __init__(self, *, pings_first: bool) -> None:
        # One side waits a little longer, so that two pings do not cross and need two replies.
        self._wait = 1.0 if pings_first else 1.3
        self.resend = Backoff(_RESEND, _SLOWEST_RESEND)
        self.greet = Backoff(_GREET, _SLOWEST_GREET)
        self.rejoin = Backoff(_REJOIN, _SLOWEST_REJOIN)
        self._heard = dict.fromkeys(Path, -inf)
        self._sent_at = self._pinged_at = -inf

    def best(self, now: float) -> Path | None:
        """The path on which the friend is being heard, if there is one."""
        return next((path for path in Path if now - self._heard[path] < _LOST[path]), None)

    def heard(self, path: Path, now: float) -> None:
        self._heard[path] = now

    def forget(self, path: Path) -> None:
        self._heard[path] = -inf

    def doubt(self, path: Path, now: float) -> None:
        """The path counts as lost unless the friend is heard on it very soon."""
        self._heard[path] = min(self._heard[path], now - _LOST[path] + _BENEFIT_OF_DOUBT)

    def choose(self, now: float, *, reply_to: Path | None, urgent: bool) -> tuple[Path, ...]:
        """The paths for a frame sent now. The relays carry nothing while the channel answers."""
        self._sent_at = now
        answering = now - self._heard[Path.DIRECT] < 2 * _PING[Path.DIRECT]
        if answering and not urgent and reply_to is not Path.RELAY:
            return (Path.DIRECT,)
        return tuple(Path)

    def ping_due(self, now: float) -> bool:
        """Whether the friend has been silent, or has heard nothing from here, for too long."""
        path = self.best(now)
        if path is None or now - self._pinged_at < _PING[path] / 2:
            return False
        heard = now - self._heard[path] < self._wait * _PING[path]
        if heard and now - self._sent_at < 1.6 * _PING[path]:
            return False
        self._pinged_at = now
        return True
