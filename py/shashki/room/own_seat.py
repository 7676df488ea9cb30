"""Updates that were written from this side of the room, here or in another browser."""

from __future__ import annotations

from dataclasses import replace

from shashki.room import admission
from shashki.room.acts import RefusedError, Verb, require
from shashki.room.keys import Keys
from shashki.room.reading import ReadResult
from shashki.room.record import RoomRecord
from shashki.room.update import Grounds, SignedUpdate, tag


async def read_own(
    record: RoomRecord, update: SignedUpdate, keys: Keys
) -> tuple[RoomRecord, ReadResult]:
    if update.claim and update.claim.grounds is Grounds.VOUCHER and update.key != keys.public:
        return await admission.read_successor(record, update, keys), ReadResult.RIVAL
    if record.moving and tag(keys.public) in update.refused:
        # The seat's last holder has played on. Anyone could forge this, so a welcome undoes it.
        return replace(record, shut_out=True), ReadResult.RIVAL
    if record.log.hashes[update.length : update.length + 1] == (update.head,):
        return record, ReadResult.OWN
    if not await update.is_from(keys.public, record.invitation.room, keys):
        return record, ReadResult.RIVAL
    if update.length <= record.confirmed or record.shut_out:
        return record, ReadResult.OWN
    # Linked devices share a seat's key, so this one may lack what another has written.
    try:
        return _caught_up(record, update), ReadResult.CAUGHT_UP
    except RefusedError:
        return record, ReadResult.BEHIND


def _caught_up(record: RoomRecord, update: SignedUpdate) -> RoomRecord:
    require(update.start <= len(record.log), "entries are missing")
    added = update.entries[len(record.log) - update.start :]
    require(all(each.act.verb is not Verb.SEAT for each in added), "the friend's key is unknown")
    history = record.history.extended({record.role: added})
    require(history.logs[record.role].hashes[-1] == update.head, "the logs have parted")
    return replace(record, history=history)
