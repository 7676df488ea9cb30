"""Applies a signed update to a record."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum, auto

from shashki.room.acts import RefusedError, require
from shashki.room.invitation import fingerprint
from shashki.room.keys import Keys
from shashki.room.record import RoomRecord
from shashki.room.update import SignedUpdate, tag


class ReadResult(Enum):
    NEWS = auto()
    #: Nothing in it was new.
    OLD = auto()
    #: It was written from this seat.
    OWN = auto()
    #: Another browser wrote it, from this seat or with a claim to it.
    RIVAL = auto()
    #: This seat's key signed it, and it had entries that this browser lacked and has now taken.
    CAUGHT_UP = auto()
    #: The same, where they do not follow on from this browser's.
    BEHIND = auto()
    #: It is not signed by the key that holds the other seat.
    STRANGER = auto()
    #: It carries on from entries that this browser lacks.
    GAP = auto()
    #: Its history is not this browser's.
    DIFFERENT = auto()


async def read_update(
    record: RoomRecord, update: SignedUpdate, keys: Keys
) -> tuple[RoomRecord, ReadResult]:
    """Verify and apply an update from the friend. Order and repetition do not matter."""
    for_me, room = update.to == tag(keys.public), record.invitation.room
    trusted = record.expected == fingerprint(update.key) or (for_me and not record.expected)
    friend = record.friend or (update.key if record.claim and trusted else None)
    if friend and await update.is_from(friend, room, keys):
        after = replace(record, friend=friend)
    elif record.claim and update.to and not for_me and _turns_away(record, update, keys):
        # The friend's key may be unknown, or newer than the link. Anyone with the link could forge
        # this, so it destroys nothing, and a true welcome undoes it.
        return replace(record, shut_out=True), ReadResult.STRANGER
    else:
        return record, ReadResult.STRANGER
    if update.to and not for_me:
        after = replace(after, shut_out=record.shut_out or _turns_away(record, update, keys))
    elif for_me or record.provisional:
        known = len(record.friend_log)
        if update.start > known or update.seen > len(record.log) + len(update.returned):
            # A notice has no entries, and says nothing of how far the game is.
            return after, ReadResult.GAP if update.entries or update.seen else ReadResult.OLD
        try:
            after = welcomed(merged(after, update), keys)
        except RefusedError:
            return record, ReadResult.DIFFERENT
    return after, ReadResult.OLD if after.history is record.history else ReadResult.NEWS


def merged(record: RoomRecord, update: SignedUpdate) -> RoomRecord:
    """With the update's new entries and its confirmation, or `RefusedError`."""
    known, history = len(record.friend_log), record.history
    require(update.start <= known, "entries are missing")
    added = update.entries[known - update.start :]
    # Otherwise the friend could make entries in this player's name.
    returned = () if record.log or known else update.returned
    if added or returned:
        history = history.extended({update.by: added, record.role: returned})
    theirs, mine = history.logs[update.by], history.logs[record.role]
    require(theirs.hashes[update.length] == update.head, "the friend's logs differ")
    require(mine.hashes[update.seen : update.seen + 1] == (update.seen_head,), "own logs differ")
    record = replace(record, history=history, confirmed=max(record.confirmed, update.seen))
    # A friend who plays on has not lost the seat.
    return record.offering(b"") if added else record


def welcomed(record: RoomRecord, keys: Keys) -> RoomRecord:
    """Without its claim, once the friend's log names this key."""
    seating = record.state.seats.get(record.role)
    if record.claim and seating and seating.fingerprint == fingerprint(keys.public):
        return replace(record, claim=None, shut_out=False, expected="", posted=0, moving=None)
    return record


def _turns_away(record: RoomRecord, update: SignedUpdate, keys: Keys) -> bool:
    """Whether an update to another key shows that this one has no seat."""
    if record.claim:
        return (record.provisional and not update.claim) or tag(keys.public) in update.refused
    # An older update was to the seat's last holder.
    seating = record.state.seats.get(record.role)
    return update.length > (seating.since if seating else 0)
