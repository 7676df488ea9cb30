"""The two seats, and the things that a player can do in a room."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from shashki.typed_text import clean_line

MAX_NAME = 24
#: The detail of a `leave` by a guest who had not heard that they were seated.
UNSEATED = "unseated"
#: The details of a `say` that tells of a watch link. A released app skips them as unknown phrases.
WATCH_ON, WATCH_OFF = "watch-on", "watch-off"


class RefusedError(ValueError):
    """This player may not do this now."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RefusedError(reason)


class Role(Enum):
    INVITER = "inviter"
    GUEST = "guest"

    @property
    def other(self) -> Role:
        return Role.GUEST if self is Role.INVITER else Role.INVITER


class Verb(Enum):
    """Of two entries that cross, the one whose verb stands earlier here takes effect first."""

    OPEN = "open"
    SEAT = "seat"
    NAME = "name"
    SAY = "say"
    BACK = "back"
    ACCEPT = "accept"
    CHARGE = "charge"
    MOVE = "move"
    DECLINE = "decline"
    ASK = "ask"
    WITHDRAW = "withdraw"
    FLAG = "flag"
    CLAIM = "claim"
    RESIGN = "resign"
    LEAVE = "leave"


class RequestKind(Enum):
    """What needs the other player's consent."""

    DRAW = "draw"
    TAKE_BACK = "take-back"
    NEW_ROUND = "new-round"
    SWAPPED_ROUND = "swapped-round"
    PAUSE = "pause"
    RESUME = "resume"


class Phrase(Enum):
    """All that can be said. The reader's app puts it into the reader's language."""

    HELLO = "hello"
    GOOD_LUCK = "good-luck"
    GOOD_MOVE = "good-move"
    OOPS = "oops"
    THINKING = "thinking"
    ONE_MOMENT = "one-moment"
    YOUR_MOVE = "your-move"
    MUST_GO = "must-go"
    TOMORROW = "tomorrow"
    WELL_PLAYED = "well-played"
    THANKS = "thanks"
    GOODBYE = "goodbye"


@dataclass(frozen=True)
class Act:
    """docs/dev/room-protocol.md gives each verb's detail."""

    verb: Verb
    detail: str = ""


def clean_name(name: str) -> str:
    return clean_line(name, MAX_NAME)
