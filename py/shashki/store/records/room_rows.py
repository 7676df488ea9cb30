"""What the rest of the app needs to know of rooms, without loading their protocol."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from shashki.rules import Color, Variant
from shashki.store.core.backend import StorageError
from shashki.store.core.indexing import stored_rows
from shashki.store.core.kind import Format, Index
from shashki.store.core.store import Store

#: Milliseconds without a new entry in its logs after which a room is no longer listed.
LIFETIME = 30 * 24 * 60 * 60 * 1000
#: The index's group of the rooms that are not closed.
OPEN = "open"
SEAT_COPY_PREFIX, FRIEND_PREFIX, BROADCAST_KEY = "seats/", "friends/", "broadcast"
#: What a room waits for, beside a move; or, where that is a new round, how the last one ended.
#: The last three are not stored, but follow from a friend's record. A room is "past" once its
#: game is over and a later room with that friend is listed.
Waits = Literal[
    "", "answer", "sending", "seat", "nobody", "won", "lost", "drawn", "invited", "declined", "past"
]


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
    #: The position to show, and the player's side in it.
    board: str = ""
    side: Color = Color.WHITE
    waits: Waits = ""
    #: False once the player has left, or the seat is another's.
    listed: bool = True
    tenure: str | None = None

    @property
    def needs_me(self) -> bool:
        return self.my_move or self.waits == "answer"

    def expired(self, now: int) -> bool:
        return now - self.active >= LIFETIME

    def shown(self, now: int) -> bool:
        return self.listed and not self.expired(now)


_SINCE_VERSION_2 = {"board": "", "side": "white", "waits": "", "listed": True}
ROOM_ROWS = Index(
    "rooms/", Format[RoomRow](RoomRow, {1: lambda row: row | _SINCE_VERSION_2, 2: dict})
)


async def has_rooms(store: Store) -> bool:
    """Whether there may be any to list, here, on a linked device or from a friend."""
    return await has_any(store, ROOM_ROWS.prefix, SEAT_COPY_PREFIX, FRIEND_PREFIX)


async def has_any(store: Store, *prefixes: str) -> bool:
    with suppress(StorageError):
        for prefix in prefixes:
            if await store.backend.keys(prefix):
                return True
    return False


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
