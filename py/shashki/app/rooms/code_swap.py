"""Connecting with no relay: the inviter shows a code, and the guest answers with another."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto

from shashki.app.rooms import links
from shashki.app.rooms.session import Session
from shashki.net.direct import DirectConnection
from shashki.room import codes
from shashki.room.acts import Role

#: Seconds for which a code is good, and for the devices to meet once both codes are in.
CODE_LIFETIME, _PATIENCE = 600, 20
#: Seconds within which a swap works in any browser: 15 of calling, and 30 of an open port.
_QUICK = 45


class SwapState(Enum):
    #: The inviter has not started, or the guest has no code yet.
    IDLE = auto()
    PREPARING = auto()
    SHOWING = auto()
    #: The inviter has taken the reply.
    CONNECTING = auto()
    CONNECTED = auto()
    NO_NETWORK = auto()
    UNREACHABLE = auto()
    #: They did not meet, after a pause that some browsers and routers do not outlast.
    TOO_SLOW = auto()
    EXPIRED = auto()


class CodeFault(Enum):
    WRONG = auto()
    #: A reply to an earlier code.
    OLD = auto()


class CodeSwap:
    def __init__(self, session: Session) -> None:
        self._direct, self._clock = session.carriers.direct, session.clock
        self._link = links.RoomLink(session.record.invitation).bare
        #: Whether this side makes the first code.
        self.offers = session.record.role is Role.INVITER
        self._connection: DirectConnection | None = None
        self._started_at = 0.0
        self._answered_at: float | None = None
        self._offer = ""

    @property
    def state(self) -> SwapState:
        if not (connection := self._connection):
            return SwapState.IDLE
        if connection.was_opened:
            return SwapState.CONNECTED
        if connection.description is None:
            return SwapState.PREPARING
        if not self._packed:
            return SwapState.NO_NETWORK
        if self._answered_at is None:
            expired = self._clock() - self._started_at > CODE_LIFETIME
            return SwapState.EXPIRED if expired else SwapState.SHOWING
        if not connection.is_closed and self._clock() - self._answered_at < _PATIENCE:
            return SwapState.CONNECTING
        slow = self._answered_at - self._started_at > _QUICK
        return SwapState.TOO_SLOW if slow else SwapState.UNREACHABLE

    @property
    def under_way(self) -> bool:
        return self.state in (SwapState.PREPARING, SwapState.SHOWING, SwapState.CONNECTING)

    @property
    def code(self) -> str:
        """The inviter's is a route, and the guest's a word. Empty unless it is `SHOWING`."""
        if self.state is not SwapState.SHOWING:
            return ""
        if self.offers:
            return replace(self._link, offer=self._packed).route
        return links.reply(self._packed, self._offer)

    def start(self) -> None:
        self.stop()
        if self.offers:
            self._connect(None)

    def stop(self) -> None:
        """A connection that has opened stays open."""
        if self._connection and not self._connection.is_open:
            self._connection.close()
        self._connection = self._answered_at = None

    def take(self, text: str) -> CodeFault | None:
        """The friend's code, as it was pasted or scanned."""
        room = self._link.invitation.room
        try:
            if not self.offers:
                offer = links.read(text).offer
                self._connect(codes.unpack(offer, "offer", room))
                self._offer = offer
            elif self._connection and self.state is SwapState.SHOWING:
                answer = codes.unpack(links.read_reply(text, self._packed), "answer", room)
                self._connection.peer.accept(answer)
                self._answered_at = self._clock()
        except links.OldReplyError:
            return CodeFault.OLD
        except ValueError:
            return CodeFault.WRONG
        return None

    @property
    def _packed(self) -> str:
        sdp = self._connection and self._connection.description
        return codes.pack(
            sdp or "", "offer" if self.offers else "answer", self._link.invitation.room
        )

    def _connect(self, offer: str | None) -> None:
        self.stop()
        self._started_at = self._clock()
        self._connection = DirectConnection(self._direct, offer, wait=CODE_LIFETIME + _PATIENCE)
