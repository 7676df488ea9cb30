"""Back-off for one relay: when to dial it again, and when to send to it again."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

#: Seconds before each next dial of a relay that refuses or has never worked: six in ten minutes.
_REDIAL = (2, 8, 30, 90, 270, 600)
#: Where a relay that has worked falls silent, the network is the likelier fault, and the dials
#: do not reach it. The first few follow each other closely.
_QUICK_REDIAL, _QUICK_REDIALS, _SLOW_REDIAL = 0.5, 40, 15
_PATIENCE, _SHORT_PATIENCE = 15.0, 3.0
#: A connection that ends sooner than this was not a good one.
_STEADY = 20.0
_RATIONED_PAUSE, _ERROR_PAUSE, _LONGEST_PAUSE = (20, 40, 60), (5, 20, 60, 180), 600
#: Seconds added to an event's date, tried in turn while a relay calls it invalid.
_SHIFTS = (0, 600, -600)
_FINAL = ("blocked", "restricted", "pow", "auth-required")


def prefix(reason: str) -> str:
    """NIP-01's word for a refusal.

    >>> prefix("rate-limited: slow down, please")
    'rate-limited'
    >>> prefix("ERROR: auth-required: as strfry words it")
    'auth-required'
    """
    return reason.removeprefix("ERROR:").partition(":")[0].strip()


@dataclass
class RelayHealth:
    #: Whether the last dial led to a subscription, and whether any has.
    good: bool = False
    has_worked: bool = False
    dial_at: float = -inf
    #: When stored and ephemeral events may next be sent.
    mail_at: float = -inf
    live_at: float = -inf
    shift: int = 0
    _good_since: float = 0
    _refused_dials: int = 0
    _missed_dials: int = 0
    _refused_events: int = 0

    @property
    def failing(self) -> bool:
        return bool(self._refused_dials or self._missed_dials) and not self.good

    @property
    def patience(self) -> float:
        """Seconds to wait for a socket. Now and then longer, in case the network is only slow."""
        return _SHORT_PATIENCE if self.has_worked and self._missed_dials % 20 else _PATIENCE

    def takes_another_socket(self, now: float) -> bool:
        """Until a relay has shown that it works, one socket is enough to find out."""
        return self.good and (not self._refused_dials or now - self._good_since > _SHORT_PATIENCE)

    def subscribed(self, now: float) -> None:
        self._good_since = self._good_since if self.good else now
        self.good = self.has_worked = True

    def closed(self, now: float, *, unanswered: float, lasted: float) -> None:
        """Seconds for which a socket did not open, or for which it worked, before it ended."""
        if now < self.dial_at:
            return
        if lasted >= _STEADY:
            self._refused_dials = self._missed_dials = 0
        self.good = False
        if self.has_worked and (lasted >= _STEADY or unanswered > _SHORT_PATIENCE / 2):
            self._missed_dials += 1
            quick = self._missed_dials < _QUICK_REDIALS
            self.dial_at = now + (_QUICK_REDIAL if quick else _SLOW_REDIAL)
        else:
            self.dial_at = now + _REDIAL[min(self._refused_dials, len(_REDIAL) - 1)]
            self._refused_dials += 1

    def network_changed(self) -> None:
        self.dial_at, self._missed_dials = -inf, 0

    def accepted(self) -> None:
        self._refused_events = 0

    def refused(self, reason: str, now: float, *, mail: bool) -> None:
        word, count = prefix(reason), self._refused_events
        self._refused_events += 1
        if word == "rate-limited":
            # What little the relay allows is kept for what must be stored.
            self.mail_at = now + _RATIONED_PAUSE[min(count, len(_RATIONED_PAUSE) - 1)]
            self.live_at = now + _LONGEST_PAUSE
            return
        pause = _LONGEST_PAUSE if word in _FINAL or count >= 6 else _ERROR_PAUSE[min(count, 3)]
        if word == "invalid" and count < len(_SHIFTS):
            self.shift = _SHIFTS[(_SHIFTS.index(self.shift) + 1) % len(_SHIFTS)]
            pause = 0
        if mail:
            self.mail_at = now + pause
        else:
            self.live_at = now + pause
