"""When to open, give up on and reopen the connection to each relay."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Literal

#: What the socket reports. `answered` is anything that a relay says but a refusal.
RelayEvent = Literal["opened", "answered", "refused", "closed"]

_FIRST_PATIENCE = 15.0
_LEAST_PATIENCE = 3.0
_RETRY = 1.5
_LONGEST_RETRY = 60.0


@dataclass
class _Relay:
    open: bool = False
    refusing: bool = False
    #: When it was last asked for something, to open or to take a message, and has not answered.
    asked_at: float = inf
    retry_at: float = -inf
    failures: int = 0
    #: How long an answer may take. A network that drops packets closes no socket.
    patience: float = _FIRST_PATIENCE


class Relays:
    def __init__(self, urls: Iterable[str], reopen: Callable[[str], None]) -> None:
        self._relays = {url: _Relay() for url in urls}
        self._reopen = reopen

    @property
    def reachable(self) -> bool:
        return any(relay.open and not relay.refusing for relay in self._relays.values())

    @property
    def untried(self) -> bool:
        """Whether some relay is still on its first attempt."""
        return any(not relay.open and not relay.failures for relay in self._relays.values())

    def report(self, url: str, event: RelayEvent, now: float) -> None:
        relay = self._relays[url]
        if event == "closed":
            self._failed(relay, now)
            return
        if event == "opened":
            relay.open, relay.failures = True, 0
            relay.patience = max(_LEAST_PATIENCE, 3 * (now - min(relay.asked_at, now)))
        relay.refusing, relay.asked_at = event == "refused", inf

    def sent(self, now: float) -> None:
        for relay in self._relays.values():
            if relay.open:
                relay.asked_at = min(relay.asked_at, now)

    def start_over(self) -> None:
        """Connect again at the next tick. After a change of network, open sockets may be dead."""
        self._relays = {url: _Relay(patience=old.patience) for url, old in self._relays.items()}

    def tick(self, now: float, *, needed: bool) -> None:
        """`needed` while there is no other way to the friend."""
        for url, relay in self._relays.items():
            if now - relay.asked_at > relay.patience:
                self._failed(relay, now)
                relay.retry_at = now
                # Now and then wait longer, in case the network is slow rather than gone.
                relay.patience = _LEAST_PATIENCE if relay.failures % 20 else _FIRST_PATIENCE
            spare = self.reachable or not needed
            delay = min(2.0 ** min(relay.failures, 6) - 1, _LONGEST_RETRY) if spare else 0
            if now >= relay.retry_at + delay:
                relay.retry_at, relay.asked_at = inf, now
                self._reopen(url)

    @staticmethod
    def _failed(relay: _Relay, now: float) -> None:
        relay.open, relay.asked_at, relay.retry_at = False, inf, now + _RETRY
        relay.failures += 1
