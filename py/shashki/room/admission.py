"""Who gets a seat. The holder of one seat alone decides who has the other."""

from __future__ import annotations

import re
from dataclasses import replace

from shashki.links.codec import decode, encode
from shashki.room.acts import Act, RefusedError, Role, Verb, clean_name
from shashki.room.digest import digest
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.keys import Keys
from shashki.room.reading import ReadResult, merged, welcomed
from shashki.room.record import RoomRecord, SeatRequest
from shashki.room.update import Grounds, SeatClaim, SignedUpdate, tag

_MOST_SEAT_REQUESTS, _REFUSALS_KEPT = 4, 16
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


def candidate(invitation: Invitation, update: SignedUpdate | None) -> RoomRecord | None:
    """The first record of a browser that opens this link; None if the link offers no seat.

    Raises `RefusedError` if its logs are impossible.
    """
    claim = SeatClaim(Grounds.FREE)
    if invitation.ticket:
        claim = SeatClaim(Grounds.TICKET, encode(invitation.ticket))
    if update is None:
        blank = RoomRecord.blank(invitation, Role.GUEST)
        return replace(blank, claim=claim, expected=invitation.inviter)
    if not update.whole:
        return None
    moving = None
    if update.claim and update.claim.grounds is Grounds.VOUCHER:
        claim, moving = update.claim, update.preview if _SECRET.fullmatch(update.preview) else None
    elif not invitation.ticket and (update.to or fingerprint(update.key) != invitation.inviter):
        return None
    record = merged(RoomRecord.blank(invitation, update.by.other), update)
    # A seat's last entries may not have reached the friend, whose own last entry shows what has.
    confirmed = update.entries[-1].seen if update.entries else 0
    return replace(record, friend=update.key, claim=claim, confirmed=confirmed, moving=moving)


def seat_requester(invitation: Invitation, role: Role, name: str, expected: str = "") -> RoomRecord:
    """The record of a browser that asks for a lost seat."""
    claim = SeatClaim(Grounds.CONSENT, clean_name(name))
    return replace(RoomRecord.blank(invitation, role), claim=claim, expected=expected)


def check_number(key: str) -> str:
    """Four digits that the asker and the friend can compare, to know that it is the same key."""
    return f"{int.from_bytes(decode(digest('check', key))) % 10_000:04}"


async def voucher(record: RoomRecord, keys: Keys) -> SeatClaim:
    """A signed proof that passes this seat on. It lapses once the friend has a later entry."""
    length = len(record.log)
    statement = _voucher_statement(record.invitation, record.role, record.log.hashes[length])
    return SeatClaim(Grounds.VOUCHER, f"{length} {await keys.sign(statement)}")


async def read_claim(
    record: RoomRecord, update: SignedUpdate, keys: Keys
) -> tuple[RoomRecord, ReadResult]:
    """Apply an update from a key that claims the other seat."""
    claim, key = update.claim, update.key
    if not (
        claim
        and record.may_judge(claim, addressed=update.to == tag(keys.public))
        and key != keys.public
    ):
        return record, ReadResult.STRANGER
    answered = tag(key) in record.refused or any(
        entry.act == Act(Verb.SEAT, fingerprint(key)) for entry in record.log.entries
    )
    if answered or not await update.is_from(key, record.invitation.room, keys):
        return record, ReadResult.STRANGER
    if tag(key) in update.refused:
        return refused(record, key), ReadResult.OLD
    if claim.grounds is Grounds.CONSENT:
        seat_request = SeatRequest(key, clean_name(claim.proof))
        if not record.friend or any(each.key == key for each in record.seat_requests):
            return record, ReadResult.OLD
        seat_requests = (*record.seat_requests, seat_request)[-_MOST_SEAT_REQUESTS:]
        return replace(record, seat_requests=seat_requests), ReadResult.NEWS
    try:
        after = merged(replace(record, confirmed=0), update)
    except RefusedError:
        return refused(record, key), ReadResult.STRANGER
    if claim.grounds is Grounds.FREE:
        # The notice tells a latecomer. One who has left again leaves the seat free.
        if record.friend or update.by in after.state.left:
            return record, ReadResult.STRANGER if record.friend else ReadResult.OLD
    elif not await _proven(record, after, claim, keys):
        return refused(record, key), ReadResult.STRANGER
    elif record.provisional and welcomed(after, keys).claim:
        return record, ReadResult.STRANGER
    after = seated(welcomed(after, keys) if record.provisional else after, key, after.confirmed)
    if record.moving:
        after = welcomed(replace(after, claim=record.claim), keys)
    return after, ReadResult.NEWS


async def read_successor(record: RoomRecord, update: SignedUpdate, keys: Keys) -> RoomRecord:
    """Another browser has opened this seat's link. It has the seat, unless this one played on."""
    length, _, signature = (update.claim.proof if update.claim else "").partition(" ")
    heads = {str(number): head for number, head in enumerate(record.log.hashes)}
    if not record.seated or length not in heads or tag(update.key) in record.refused:
        return record
    statement = _voucher_statement(record.invitation, record.role, heads[length])
    signed = update.is_from(update.key, record.invitation.room, keys)
    if not (await signed and await keys.verify(keys.public, statement, signature)):
        return record
    lapsed = int(length) < len(record.log)
    return refused(record, update.key) if lapsed else replace(record, shut_out=True)


def seated(record: RoomRecord, key: str, confirmed: int = 0) -> RoomRecord:
    """With the other seat given to this key. The last holder's later entries no longer count."""
    others = tuple(each for each in record.seat_requests if each.key != key)
    record = record.offering(b"").with_act(Act(Verb.SEAT, fingerprint(key)))
    record = replace(record, former=record.friend)
    return replace(
        record, friend=key, claim=None, confirmed=confirmed, posted=0, seat_requests=others
    )


def refused(record: RoomRecord, key: str) -> RoomRecord:
    others = tuple(each for each in record.seat_requests if each.key != key)
    tags = (*record.refused, tag(key))[-_REFUSALS_KEPT:]
    return replace(record, seat_requests=others, refused=tags)


async def _proven(record: RoomRecord, after: RoomRecord, claim: SeatClaim, keys: Keys) -> bool:
    if claim.grounds is Grounds.TICKET:
        return bool(claim.proof) and claim.proof == encode(record.invitation.ticket)
    length, _, signature = claim.proof.partition(" ")
    heads = after.friend_log.hashes
    lengths = {str(number): number for number in range(len(record.friend_log), len(heads))}
    if length not in lengths or not record.friend:
        return False
    statement = _voucher_statement(record.invitation, record.role.other, heads[lengths[length]])
    return await keys.verify(record.friend, statement, signature)


def _voucher_statement(invitation: Invitation, role: Role, head: str) -> str:
    return f"voucher {invitation.room} {role.value} {head}"
