"""What the rest of the app needs to know of rooms, without loading their protocol."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.rules import VARIANTS
from shashki.store.backend import Records, StorageError
from shashki.store.formats import DamagedError, TooNewError, decode, encode

VERSION = 1
OPEN_ROOMS = "open-rooms/"
#: Milliseconds without a new entry in its log after which a room expires.
LIFETIME = 7 * 24 * 60 * 60 * 1000


@dataclass(frozen=True)
class OpenRoom:
    """A summary, written together with the room's record."""

    invitation: str
    variant: str
    active: int
    #: Whether both seats have been taken.
    met: bool
    friend: str
    my_move: bool
    #: The position of the round in progress, or nothing before its first move and after its last.
    fen: str

    def expired(self, now: int) -> bool:
        return now - self.active >= LIFETIME

    def encode(self) -> str:
        return encode(VERSION, vars(self))

    @classmethod
    def decode(cls, text: str) -> OpenRoom:
        fields = decode(text, VERSION)
        return cls(
            invitation=fields.get("invitation", str),
            variant=fields.choice("variant", VARIANTS),
            active=fields.get("active", int),
            met=fields.get("met", bool),
            friend=fields.get("friend", str),
            my_move=fields.get("my_move", bool),
            fen=fields.get("fen", str),
        )


async def open_rooms(records: Records) -> list[OpenRoom]:
    """Every room not yet closed, expired ones included, the one last played first."""
    try:
        found = await records.scan(OPEN_ROOMS)
    except StorageError:
        return []
    rooms = []
    for _, text in found:
        try:
            rooms.append(OpenRoom.decode(text))
        except (DamagedError, TooNewError):
            # The room's next write replaces its summary.
            continue
    return sorted(rooms, key=lambda room: room.active, reverse=True)
