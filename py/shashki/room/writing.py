"""Builds unsigned updates from a record."""

from __future__ import annotations

from dataclasses import replace

from shashki.room.acts import Role
from shashki.room.invitation import fingerprint
from shashki.room.preview import write_preview
from shashki.room.record import RoomRecord
from shashki.room.update import SeatClaim, SignedUpdate, tag


def to_friend(record: RoomRecord, key: str) -> SignedUpdate:
    """All that the friend has not confirmed. A key that has confirmed nothing gets both logs."""
    new_holder = record.seated and not record.confirmed and record.role.other in record.state.seats
    update = _whole(record, key) if new_holder else _tail(record, record.confirmed)
    return replace(update, key=key) if record.claim or not record.friend else update


def for_link(record: RoomRecord, key: str) -> SignedUpdate:
    update = to_friend(record, key)
    preview = write_preview(record.state.round) if record.friend and record.state.terms else ""
    return replace(update, key=update.key or fingerprint(key), preview=preview)


def offer(record: RoomRecord, key: str) -> SignedUpdate:
    """All that a new holder of the other seat needs."""
    return _whole(record, key)


def transfer(record: RoomRecord, voucher: SeatClaim, secret: str) -> SignedUpdate:
    """All that another browser needs to take this seat, written as if by the friend."""
    as_friend = replace(record, role=record.role.other, friend=None, claim=voucher)
    return replace(_whole(as_friend, record.friend or ""), preview=secret)


def notice(record: RoomRecord, key: str) -> SignedUpdate | None:
    """For everyone with the invitation: the room while a seat is free, then only who holds it."""
    if not record.friend:
        return to_friend(record, key)
    seating = record.state.seats.get(record.role.other)
    if not (seating or record.refused or record.role is Role.INVITER):
        return None
    since = seating.since if seating else 0
    head, to = record.log.hashes[since], tag(record.friend)
    return SignedUpdate(record.role, since, (), head, to=to, key=key, refused=record.refused)


def _tail(record: RoomRecord, start: int) -> SignedUpdate:
    mine, theirs = record.log, record.friend_log
    return SignedUpdate(
        *(record.role, start, mine.entries[start:], mine.hashes[-1]),
        *(len(theirs), theirs.hashes[-1], tag(record.friend)),
        claim=record.claim,
        refused=record.refused if record.claim else (),
    )


def _whole(record: RoomRecord, key: str) -> SignedUpdate:
    return replace(_tail(record, 0), key=key, returned=record.friend_log.entries)
