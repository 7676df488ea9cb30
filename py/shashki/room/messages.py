"""The four messages, and their reading from untrusted text."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Annotated

from shashki.room.log import LogEntry
from shashki.room.state import Role
from shashki.serialise import between, from_data, members, parse_object, to_json

PROTOCOL = 1
#: Characters in a sealed message. Every browser's data channel carries this in one piece.
MAX_FRAME = 16_000
#: Entries in one message.
MAX_BATCH = 32
MAX_NAME = 24


def clean_name(name: str) -> str:
    r"""A name as one short line, with no control or direction marks.

    >>> clean_name("  Aigerim\n\u202e<b> ")
    'Aigerim <b>'
    """
    words = ("".join(filter(str.isprintable, word)) for word in name.split())
    return " ".join(filter(None, words))[:MAX_NAME].strip()


def _word(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,200}", text):
        raise ValueError("not a word")
    return text


def _batch(entries: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    between(0, MAX_BATCH)(len(entries))
    return entries


_Word = Annotated[str, _word]
_Count = Annotated[int, between(0, 2**31 - 1)]


class OtherVersionError(ValueError):
    def __init__(self, version: int) -> None:
        super().__init__(f"protocol {version}")
        self.version = version


@dataclass(frozen=True)
class Call:
    """To everyone with the link: I am here."""


@dataclass(frozen=True)
class Knock:
    """To everyone with the link: this key asks for the guest's seat."""

    key: _Word
    #: Shows that the sender holds a link's ticket, without giving it away.
    proof: _Word
    signature: _Word
    #: For the inviter's first `Sync` to echo, which saves a round trip.
    session: _Word


@dataclass(frozen=True)
class Door:
    """To everyone with the link: the inviter's answer to the knock of the key `to`."""

    key: _Word
    to: _Word
    seated: bool
    signature: _Word


@dataclass(frozen=True)
class Sync:
    """Between the seats: how far my log goes, and what you lack. Each replaces all before it."""

    by: Role
    #: Random for each opening of the room, with `beat` counting its messages.
    session: _Word
    beat: _Count
    #: The reader's session as last seen, which a recording cannot know.
    echo: _Word
    wants_reply: bool
    name: Annotated[str, clean_name]
    length: _Count
    head: _Word
    acknowledgement: _Word
    #: The number of the first of `entries`. The guest's last one may be a proposal.
    start: _Count
    entries: Annotated[tuple[LogEntry, ...], _batch]


Message = Call | Knock | Door | Sync
_TYPES: dict[str, type[Message]] = {"call": Call, "knock": Knock, "door": Door, "sync": Sync}


def write(message: Message) -> str:
    body = {"v": PROTOCOL, "type": type(message).__name__.lower(), **members(message)}
    return to_json(body, ascii_only=True)


def read(text: str) -> Message:
    """The message, or `ValueError`. Fields that this version does not know are ignored."""
    if len(text) > MAX_FRAME:
        raise ValueError("too large")
    body = parse_object(text)
    if (version := from_data(_Count, body.get("v"))) != PROTOCOL:
        raise OtherVersionError(version)
    if not (kind := _TYPES.get(from_data(str, body.get("type")))):
        raise ValueError("unknown message")
    message: Message = from_data(kind, body)
    return message
