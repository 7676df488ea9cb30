"""Tries each relay and each STUN or TURN server, on connections of its own."""

from __future__ import annotations

import os
from enum import Enum

from shashki.links.codec import encode
from shashki.net.config import NetworkConfig
from shashki.net.connection import TIMEOUT
from shashki.net.direct import DirectCarrier, DirectConnection
from shashki.net.health import prefix
from shashki.net.relay import FORGOTTEN, Relay, Subscription
from shashki.net.transport import Transport

#: Random bytes in each event sent. Some networks freeze a connection after 16 to 20 kB, and
#: random bytes stay that large under compression.
_SIZES = (300, 11_000, 11_000)
_LIFETIME = 3600


class CheckResult(Enum):
    UNTRIED = "untried"
    TRYING = "trying"
    WORKS = "works"
    NO_ANSWER = "no-answer"
    #: It stored a small message, and the connection then died.
    STALLS = "stalls"
    #: It says that it has stored a message, and then does not have it.
    FORGETS = "forgets"
    BUSY = "busy"
    WRONG_CLOCK = "wrong-clock"
    REFUSES = "refuses"


def _result_of(refusal: str) -> CheckResult:
    """
    >>> _result_of("rate-limited: slow down"), _result_of("invalid: created_at too late")
    (<CheckResult.BUSY: 'busy'>, <CheckResult.WRONG_CLOCK: 'wrong-clock'>)
    """
    signs = ("created_at", "expired", "too old", "in the future")
    if prefix(refusal) == "invalid" and any(sign in refusal for sign in signs):
        return CheckResult.WRONG_CLOCK
    known = {FORGOTTEN: CheckResult.FORGETS, "rate-limited": CheckResult.BUSY}
    return known.get(prefix(refusal), CheckResult.REFUSES)


class ConnectionCheck:
    """Contacts nothing before `start`. Then call `tick` a few times a second."""

    def __init__(self, transport: Transport, config: NetworkConfig) -> None:
        self._transport, self._kind = transport, config.mail_kind
        self._ice = {
            url: {"iceServers": [{**server, "urls": url}]}
            for server in config.ice_servers
            for url in ([server["urls"]] if isinstance(server["urls"], str) else server["urls"])
        }
        self.relays = dict.fromkeys(config.relays, CheckResult.UNTRIED)
        self.servers = dict.fromkeys(self._ice, CheckResult.UNTRIED)
        self._trials: dict[str, _RelayTrial] = {}
        self._peers: dict[str, DirectConnection] = {}

    @property
    def results(self) -> list[CheckResult]:
        return [*self.relays.values(), *self.servers.values()]

    def start(self) -> None:
        self.close()
        for url in self.relays:
            self.relays[url] = CheckResult.TRYING
            self._trials[url] = _RelayTrial(Relay(self._transport, url), self._kind)
        for url, configuration in self._ice.items():
            self.servers[url] = CheckResult.TRYING
            carrier = DirectCarrier(self._transport, configuration, lambda: None)
            self._peers[url] = DirectConnection(carrier, gather=TIMEOUT)

    def tick(self) -> None:
        for url, trial in list(self._trials.items()):
            if (result := trial.tick()) is not CheckResult.TRYING:
                self.relays[url] = result
                self._trials.pop(url).close()
        for url, peer in list(self._peers.items()):
            if peer.description is not None:
                works = (
                    " typ relay" if url.startswith("turn") else " typ srflx"
                ) in peer.description
                self.servers[url] = CheckResult.WORKS if works else CheckResult.NO_ANSWER
                self._peers.pop(url).close()

    def close(self) -> None:
        for trial in self._trials.values():
            trial.close()
        for peer in self._peers.values():
            peer.close()
        self._trials, self._peers = {}, {}


class _RelayTrial:
    """Stores each event and reads it back. The large ones may be refused, but must be answered."""

    def __init__(self, relay: Relay, kind: int) -> None:
        secret = encode(os.urandom(32))
        wanted = {"kinds": [kind], "authors": [relay.transport.public_key(secret)]}
        self._relay, self._kind = relay, kind
        self._subscription = Subscription(relay, secret, wanted, lambda _: None, self._changed)
        self._refusals: list[str] = []
        self._sent = 0

    def tick(self) -> CheckResult:
        subscription, refusals = self._subscription, self._refusals
        if subscription.failure is None:
            self._relay.tick()
        if refusal := (refusals[0] if refusals else subscription.failure):
            return _result_of(refusal)
        if len(refusals) == len(_SIZES):
            return CheckResult.WORKS
        if subscription.failure is not None:
            return CheckResult.STALLS if refusals else CheckResult.NO_ANSWER
        if subscription.ready and self._sent == len(refusals):
            date, content = self._relay.date(), encode(os.urandom(_SIZES[self._sent]))
            tags = [["d", f"check{self._sent}"], ["expiration", str(date + _LIFETIME)]]
            event = {"kind": self._kind, "created_at": date, "tags": tags, "content": content}
            self._sent += 1
            subscription.publish(event, refusals.append)
        return CheckResult.TRYING

    def close(self) -> None:
        self._relay.remove(self._subscription)

    def _changed(self) -> None:
        """A socket that is replaced for a sign-in takes its unanswered event with it."""
        self._sent = len(self._refusals)
