"""What the rest of the app needs to know of rooms, without loading their protocol."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from shashki.rules import Variant
from shashki.store.backend import StorageError
from shashki.store.indexing import stored_rows
from shashki.store.kind import Format, Index
from shashki.store.store import Store

#: Milliseconds without a new entry in its log after which a room expires.
LIFETIME = 7 * 24 * 60 * 60 * 1000
#: The index's group of the rooms that are not closed.
OPEN = "open"


@dataclass(frozen=True)
class RoomRow:
    invitation: str
    variant: Variant
    active: int = 0
    #: Whether both seats have been taken.
    met: bool = False
    friend: str = ""
    my_move: bool = False
    #: The position of the round in progress, or nothing before its first move and after its last.
    fen: str = ""

    def expired(self, now: int) -> bool:
        return now - self.active >= LIFETIME


ROOM_ROWS = Index("rooms/", Format[RoomRow](RoomRow))


async def open_rooms(store: Store) -> list[RoomRow]:
    """Every room not yet closed, expired ones included, the one last played first."""
    rooms = []
    with suppress(StorageError):
        async for key, row in stored_rows(store.backend, ROOM_ROWS, OPEN):
            if row:
                rooms.append(row)
            else:
                # A missing row is what has the rooms' own code loaded to make it again.
                await store.backend.write({key: None}, {})
    return sorted(rooms, key=lambda room: room.active, reverse=True)
