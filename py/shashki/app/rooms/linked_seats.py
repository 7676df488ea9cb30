"""Keeps the copy by which a room is listed on linked devices, and its seat moves between them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from shashki.room.acts import Verb
from shashki.room.invitation import Invitation
from shashki.store.core.backend import StorageError
from shashki.store.core.commit import Change
from shashki.store.core.ids import later_than
from shashki.store.core.kind import TooNewError
from shashki.store.core.store import Store
from shashki.store.records.device_link import is_linked
from shashki.store.records.room_rows import LIFETIME, RoomRow
from shashki.store.records.rooms import ROOMS, SEAT_KEYS, ActiveRoom, SeatKey, room_row
from shashki.store.records.seat_copies import SEAT_COPIES, SeatCopy


def progress(room: ActiveRoom) -> tuple[int, ...]:
    """Of two logs that have parted, the one that the friend has signed for comes out further."""
    seatings = sum(entry.act.verb is Verb.SEAT for entry in (*room.log, *room.friend_log))
    return seatings, room.confirmed, len(room.log), len(room.friend_log)


async def copy_changes(
    store: Store, room: ActiveRoom, old: SeatCopy | None, key: SeatKey | None = None
) -> list[Change[SeatCopy]]:
    """What brings the `old` copy up to date. `key` is given where it is not stored yet."""
    name, row = room.invitation.room, room_row(room)[1]
    asking = room.claim and not room.record.provisional
    if asking or not (old or await is_linked(store)):
        return []
    if old and old.room and (old.progress, old.row) == (progress(room), row):
        return []
    key = key or await store[SEAT_KEYS].read(name)
    texts = ROOMS.format.encode(room), SEAT_KEYS.format.encode(key) if key else ""
    written = later_than([old.written] if old else [])
    # With no base it is merged, so a copy that has got further stays.
    copy = SeatCopy(room.tenure or "", progress(room), written, row, *texts)
    return [Change(SEAT_COPIES, name, copy)]


def copied_seat(copy: SeatCopy, invitation: Invitation) -> tuple[ActiveRoom, SeatKey] | None:
    with suppress(ValueError, TooNewError):
        room = ROOMS.read(invitation.room, copy.room)
        if isinstance(room, ActiveRoom) and room.invitation.room == invitation.room:
            return room, SEAT_KEYS.format.decode(copy.key)
    return None


async def copy_rooms(store: Store, rows: list[RoomRow]) -> None:
    """Give a copy to each of these rooms that has none, as after linking."""
    for row in rows:
        with suppress(StorageError, TooNewError, ValueError):
            name = Invitation.parse(row.invitation).room
            room = await store[ROOMS].read(name)
            if isinstance(room, ActiveRoom) and not await store[SEAT_COPIES].read(name):
                await store.commit(await copy_changes(store, room, None))


async def empty_old_copies(store: Store, now: int) -> None:
    """So that they do not fill the relays. The device that holds a seat keeps its room."""
    with suppress(StorageError):
        for name, old in (await store[SEAT_COPIES].read_many()).items():
            if old.room and old.row.expired(now - LIFETIME):
                empty = replace(old, written=later_than([old.written]), room="", key="")
                await store.commit([Change(SEAT_COPIES, name, empty, old)])
