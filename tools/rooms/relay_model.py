"""A Nostr relay's decisions, with the bad habits of public ones, and no network."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Any

Event = dict[str, Any]
EPHEMERAL = range(20_000, 30_000)
_MAIL = 30078
# strfry's default limits on an event's date, and khatru's suggested ration.
_OLDEST_EPHEMERAL, _FURTHEST_AHEAD = 60, 900
_BURST, _REFILL, _REFILL_SECONDS = 10, 2, 180


def slot_of(event: Event) -> str:
    return next((tag[1] for tag in event["tags"] if tag[0] == "d"), "")


def matches(event: Event, wanted: Event) -> bool:
    fields = {"kinds": event["kind"], "authors": event["pubkey"], "ids": event["id"]}
    tags = [key for key in wanted if key.startswith("#")]
    return all(value in wanted.get(key, [value]) for key, value in fields.items()) and all(
        any(tag[0] == key[1:] and tag[1] in wanted[key] for tag in event["tags"]) for key in tags
    )


@dataclass
class RelayModel:
    #: Ten events, then two every three minutes, for all of its clients together.
    rationed: bool = False
    #: It serves an event only to a socket that has signed in as its author, one key a socket.
    sign_in: bool = False
    #: As strfry with 30078 among its `restrictedReadKinds`: the same, for that kind alone.
    private_mail: bool = False
    #: Bytes after which each of its connections falls silent, as on some networks.
    freezes: float = inf
    #: Its answer to every subscription, and to every event that would be stored. A simulated
    #: browser takes "http" as a socket that is turned away before it opens.
    refusal: str = ""
    mail_refusal: str = ""
    #: The chances that it says OK and stores nothing, and that it serves an older copy.
    forgets: float = 0
    stale: float = 0
    #: Seconds before each answer.
    late: float = 0
    random: Random = field(default_factory=Random)
    stored: dict[tuple[str, int, str], list[Event]] = field(default_factory=dict)
    taken: list[Event] = field(default_factory=list)
    dials: int = 0
    clients: list[RelayClient] = field(default_factory=list)
    _left: int = _BURST
    _refilled: float = inf

    def take(self, event: Event, now: float) -> str:
        """The refusal, if it is one."""
        if self.refusal or (self.mail_refusal and event["kind"] not in EPHEMERAL):
            return self.refusal or self.mail_refusal
        if self.rationed and not self._spend(now):
            return "rate-limited: slow down, please"
        if event["created_at"] > now + _FURTHEST_AHEAD:
            return "invalid: created_at too late"
        if event["kind"] in EPHEMERAL:
            if event["created_at"] < now - _OLDEST_EPHEMERAL:
                return "invalid: ephemeral event expired"
        else:
            copies = self.stored.setdefault((event["pubkey"], event["kind"], slot_of(event)), [])
            if copies and copies[-1]["created_at"] >= event["created_at"]:
                return "replaced: have newer event"
            if self.random.random() >= self.forgets:
                copies.append(event)
        self.taken.append(event)
        return ""

    def query(self, wanted: Event) -> list[Event]:
        found = [
            self.random.choice(copies) if self.random.random() < self.stale else copies[-1]
            for copies in self.stored.values()
            if copies
        ]
        found.sort(key=lambda event: -event["created_at"])
        return [event for event in found if matches(event, wanted)]

    def hang_up(self) -> None:
        for client in list(self.clients):
            client.hang_up()

    def _spend(self, now: float) -> bool:
        self._refilled = min(self._refilled, now)
        while now - self._refilled >= _REFILL_SECONDS:
            self._refilled += _REFILL_SECONDS
            self._left = min(_BURST, self._left + _REFILL)
        allowed, self._left = self._left > 0, max(0, self._left - 1)
        return allowed


class RelayClient:
    """The relay's end of one socket."""

    def __init__(
        self, relay: RelayModel, send: Callable[..., None], hang_up: Callable[[], None]
    ) -> None:
        self._relay, self._send, self.hang_up = relay, send, hang_up
        self._key = self._challenge = ""
        self._bytes = 0
        self.subscriptions: dict[str, list[Event]] = {}
        relay.clients.append(self)
        if relay.sign_in:
            self._ask_to_sign_in()

    def close(self) -> None:
        if self in self._relay.clients:
            self._relay.clients.remove(self)

    def handle(self, text: str, now: float) -> None:
        relay, (verb, subject, *filters) = self._relay, json.loads(text)
        refusal = "auth-required: sign in first" if relay.sign_in and not self._key else ""
        self._bytes += len(text)
        if self._bytes > relay.freezes:
            self.subscriptions.clear()
        elif verb == "CLOSE":
            self.subscriptions.pop(subject, None)
        elif verb == "REQ":
            self._subscribe(subject, filters, refusal or relay.refusal)
        elif verb == "AUTH":
            timely = abs(subject["created_at"] - now) < _OLDEST_EPHEMERAL
            good = timely and not self._key and ["challenge", self._challenge] in subject["tags"]
            self._key = subject["pubkey"] if good else self._key
            self._send("OK", subject["id"], good, "" if good else "error: bad sign-in")
        else:
            refusal = refusal or relay.take(subject, now)
            self._send("OK", subject["id"], not refusal, refusal)
            for client in () if refusal else relay.clients:
                for name, wanted in client.subscriptions.items():
                    if any(matches(subject, each) for each in wanted):
                        client._serve(name, subject)

    def _subscribe(self, name: str, filters: list[Event], refusal: str) -> None:
        only_mail = all(wanted["kinds"] == [_MAIL] for wanted in filters)
        if self._relay.private_mail and only_mail and not self._key:
            self._ask_to_sign_in()
            refusal = "ERROR: auth-required: sign in first"
        if refusal:
            self._send("CLOSED", name, refusal)
            return
        self.subscriptions[name] = filters
        for event in (event for wanted in filters for event in self._relay.query(wanted)):
            self._serve(name, event)
        self._send("EOSE", name)

    def _ask_to_sign_in(self) -> None:
        if not self._challenge:
            self._challenge = str(id(self))
            self._send("AUTH", self._challenge)

    def _serve(self, name: str, event: Event) -> None:
        private = self._relay.sign_in or (self._relay.private_mail and event["kind"] == _MAIL)
        if not private or event["pubkey"] == self._key:
            self._send("EVENT", name, event)
