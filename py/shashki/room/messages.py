"""The messages that frames hold, and their reading from untrusted text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal

from shashki.room.turn_time import ClockReport
from shashki.room.update import SignedUpdate
from shashki.serialise import between, from_data, members, parse_object, to_json

PROTOCOL = 2
#: Characters in a sealed message. Data channels and relays carry this in one piece.
MAX_FRAME = 15_000
MOST_SECONDS = 10**6


def _short(text: str) -> str:
    between(0, 200)(len(text))
    return text


_Word = Annotated[str, _short]
_Count = Annotated[int, between(0, 2**31 - 1)]
_Seconds = Annotated[float, between(0, MOST_SECONDS)]


class OtherVersionError(ValueError):
    def __init__(self, version: int) -> None:
        super().__init__(f"protocol {version}")
        self.version = version


@dataclass(frozen=True)
class Signal:
    """One half of a WebRTC handshake. An answer has the `attempt` of its offer."""

    kind: Literal["offer", "answer"]
    attempt: _Word
    sdp: str


@dataclass(frozen=True)
class Heartbeat:
    """Presence and clock state. Of one in mail that a relay had stored, only `clock` counts."""

    #: Random for each opening of the room, with `number` counting its messages. 0 is a farewell.
    session: _Word
    number: _Count
    #: The reader's session as last seen. It prevents replay.
    echo: _Word
    wants_reply: bool
    #: Whether the room is on the writer's screen.
    present: bool
    #: What a released app reads instead of `clock`.
    running: bool
    spent: _Seconds
    signal: Signal | None
    clock: ClockReport | None = None


@dataclass(frozen=True)
class Sync:
    """From one seat to the other. Each supersedes all earlier ones."""

    update: SignedUpdate
    heartbeat: Heartbeat | None


@dataclass(frozen=True)
class JoinRequest:
    """To everyone with the link: a key that wants a seat, and its `Sync` for the other seat."""

    key: _Word
    sealed: str


@dataclass(frozen=True)
class Notice:
    """To everyone with the link: an update that they may all read."""

    update: SignedUpdate


Message = Sync | JoinRequest | Notice
# The names on the wire, of the types and of the fields that differ.
_TYPES: dict[str, type[Message]] = {"sync": Sync, "knock": JoinRequest, "notice": Notice}
_TYPE_NAMES = {kind: name for name, kind in _TYPES.items()}
_FIELD_NAMES = {"update": "letter", "heartbeat": "beat"}


def write(message: Message) -> str:
    body = {_FIELD_NAMES.get(name, name): value for name, value in members(message).items()}
    return to_json({"v": PROTOCOL, "type": _TYPE_NAMES[type(message)], **body}, ascii_only=True)


def read(text: str) -> Message:
    """The message, or `ValueError`. Fields that this version does not know are ignored."""
    if len(text) > MAX_FRAME:
        raise ValueError("too large")
    body = parse_object(text)
    if (version := from_data(_Count, body.get("v"))) != PROTOCOL:
        raise OtherVersionError(version)
    if not (kind := _TYPES.get(from_data(str, body.get("type")))):
        raise ValueError("unknown message")
    body |= {name: body.get(on_wire) for name, on_wire in _FIELD_NAMES.items()}
    message: Message = from_data(kind, body)
    return message
