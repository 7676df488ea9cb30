"""Opens a direct connection by sending WebRTC's offer and answer in heartbeats through relays."""

from __future__ import annotations

from typing import Literal

from shashki.app.rooms.presence import Path, Presence
from shashki.app.rooms.timers import Backoff
from shashki.net.direct import DirectCarrier, DirectConnection
from shashki.room.acts import Role
from shashki.room.messages import Signal

#: Seconds between attempts, at first and at last.
_RETRY = 5, 600


class Signalling:
    """The inviter offers, and the guest answers. Each attempt closes the one before."""

    def __init__(self, direct: DirectCarrier, presence: Presence) -> None:
        self._direct, self._presence = direct, presence
        self._connection: DirectConnection | None = None
        self._unsent: Literal["offer", "answer"] | None = None
        self._attempts = 0
        self._attempt = self._offered_to = ""
        self._retry = Backoff(*_RETRY)

    def take(self, signal: Signal, role: Role) -> None:
        if signal.kind == "offer" and role is Role.GUEST and signal.attempt != self._attempt:
            self._begin(signal.attempt, signal.sdp)
        elif signal.kind == "answer" and signal.attempt == self._attempt and self._connection:
            self._attempt = ""
            self._connection.peer.accept(signal.sdp)

    def tick(self, now: float, *, offer: bool) -> None:
        """`offer` while a direct connection is wanted."""
        presence = self._presence
        if presence.friend_session != self._offered_to or presence.answering(now):
            self._offered_to, self._retry = presence.friend_session, Backoff(*_RETRY)
        # While a clock runs, the relays' ration is kept for moves: there is one attempt only.
        if offer and not (presence.timed and self._retry.has_fired) and self._retry.fires(now):
            self._attempts += 1
            self._begin(f"{presence.friend_session}.{self._attempts}.{int(now)}", None)
        if self._unsent and self._connection and (sdp := self._connection.description):
            presence.signal, self._unsent = Signal(self._unsent, self._attempt, sdp), None
            presence.owed.add(Path.RELAY)

    def _begin(self, attempt: str, offer: str | None) -> None:
        if self._connection:
            self._connection.close()
        self._attempt, self._unsent = attempt, "answer" if offer else "offer"
        self._connection = DirectConnection(self._direct, offer)
