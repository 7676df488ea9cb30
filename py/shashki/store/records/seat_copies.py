"""A room as the player's linked devices know it: which of them holds the seat, and a copy of it."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

from shashki.serialise import Count, to_json
from shashki.store.core.ids import Time
from shashki.store.core.kind import Format, Kind
from shashki.store.records.room_rows import SEAT_COPY_PREFIX, RoomRow

_DIGITS = 8


@dataclass(frozen=True)
class SeatCopy:
    """Under the room's name."""

    #: The seat is on the device whose room has this tenure, or a later one.
    tenure: str
    #: How far the room has got. Of two copies the further one stands, and then the later.
    progress: tuple[Count, ...]
    written: Time
    row: RoomRow
    #: The stored texts of the room and of the seat's keys. Empty once the room is long over.
    room: str
    key: str

    def is_held_by(self, tenure: str | None) -> bool:
        return (tenure or "") >= self.tenure


def next_tenure(copy: SeatCopy | None) -> str:
    """Of two devices that take a seat at once, chance decides."""
    count = copy.tenure[:_DIGITS] if copy else ""
    return f"{int(count) + 1 if count.isdecimal() else 1:0{_DIGITS}}{os.urandom(4).hex()}"


def _merged(_base: object, new: SeatCopy, stored: SeatCopy) -> SeatCopy:
    both = [replace(each, tenure=max(new.tenure, stored.tenure)) for each in (new, stored)]
    return max(both, key=lambda each: (each.progress, each.written, to_json(each)))


SEAT_COPIES = Kind[SeatCopy](SEAT_COPY_PREFIX, Format(SeatCopy), _merged)
