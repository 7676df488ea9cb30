"""The four messages, and their reading from untrusted text."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, fields
from typing import Any

from shashki.room.log import LogEntry
from shashki.room.state import Role

PROTOCOL = 1
#: Characters in a sealed message. Every browser's data channel carries this in one piece.
MAX_FRAME = 16_000
#: Entries in one message.
MAX_BATCH = 32
MAX_NAME = 24

_WORD = re.compile(r"[A-Za-z0-9_-]{0,200}")
# A name may be all brackets. Deeper nesting could overflow the browser's stack in `json`.
_MAX_BRACKETS = MAX_NAME + 2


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

    key: str
    #: Shows that the sender holds a link's ticket, without giving it away.
    proof: str
    signature: str
    #: For the inviter's first `Sync` to echo, which saves a round trip.
    session: str


@dataclass(frozen=True)
class Door:
    """To everyone with the link: the inviter's answer to the knock of the key `to`."""

    key: str
    to: str
    seated: bool
    signature: str


@dataclass(frozen=True)
class Sync:
    """Between the seats: how far my log goes, and what you lack. Each replaces all before it."""

    by: Role
    #: Random for each opening of the room, with `beat` counting its messages.
    session: str
    beat: int
    #: The reader's session as last seen, which a recording cannot know.
    echo: str
    wants_reply: bool
    name: str
    length: int
    head: str
    acknowledgement: str
    #: The number of the first of `entries`. The guest's last one may be a proposal.
    start: int
    entries: tuple[LogEntry, ...]


Message = Call | Knock | Door | Sync
_TYPES: dict[str, type[Message]] = {"call": Call, "knock": Knock, "door": Door, "sync": Sync}


def clean_name(name: str) -> str:
    r"""A name as one short line, with no control or direction marks.

    >>> clean_name("  Aigerim\n\u202e<b> ")
    'Aigerim <b>'
    """
    words = ("".join(filter(str.isprintable, word)) for word in name.split())
    return " ".join(filter(None, words))[:MAX_NAME].strip()


def write(message: Message) -> str:
    body = {"v": PROTOCOL, "type": type(message).__name__.lower(), **vars(message)}
    if isinstance(message, Sync):
        body |= {"by": message.by.value, "entries": [str(entry) for entry in message.entries]}
    return json.dumps(body, separators=(",", ":"))


def read(text: str) -> Message:
    """The message, or `ValueError`. Fields that this version does not know are ignored."""
    if len(text) > MAX_FRAME or text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise ValueError("too large")
    body = json.loads(text)
    if not isinstance(body, dict):
        raise ValueError("not a message")
    if (version := _field("int", body.get("v"))) != PROTOCOL:
        raise OtherVersionError(version)
    kind = _TYPES.get(_field("str", body.get("type")))
    if kind is None:
        raise ValueError("unknown message")
    forms = {f.name: "name" if f.name == "name" else str(f.type) for f in fields(kind)}
    return kind(**{name: _field(form, body.get(name)) for name, form in forms.items()})


def _field(form: str, value: object) -> Any:
    match form, value:
        case "bool", bool():
            return value
        case "int", int(number) if not isinstance(value, bool) and 0 <= number < 2**31:
            return number
        case "str", str(text) if _WORD.fullmatch(text):
            return text
        case "name", str(text):
            return clean_name(text)
        case "Role", str():
            return Role(value)
        case "tuple[LogEntry, ...]", list(lines) if len(lines) <= MAX_BATCH:
            return tuple(map(LogEntry.parse, lines))
    raise ValueError(f"not a {form}")
