"""A room as it is stored: a seat's record, or the note left when the room has closed."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.app.rooms.status import Status
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.log import Log, LogEntry
from shashki.room.record import RoomRecord
from shashki.room.state import Role
from shashki.store.formats import DamagedError, Fields, Json, decode, encode

VERSION = 1


@dataclass(frozen=True)
class Open:
    record: RoomRecord
    #: When the log last grew, by this device's clock.
    active: int

    def encode(self) -> str:
        return encode(VERSION, {**dump(self.record), "active": self.active})


@dataclass(frozen=True)
class Closed:
    why: Status
    #: The link by which the seat was held. A link with another ticket gives a fresh start.
    invitation: str

    def encode(self) -> str:
        return encode(VERSION, {"closed": self.why.value, "invitation": self.invitation})


def read(text: str) -> Open | Closed:
    fields = decode(text, VERSION)
    if fields.has("closed"):
        why = fields.choice("closed", ("expired", "seat-lost", "left"))
        return Closed(Status(why), fields.get("invitation", str))
    return Open(load(fields.data), fields.get("active", int))


def dump(record: RoomRecord) -> Json:
    return {
        "invitation": str(record.invitation),
        "role": record.role.value,
        "inviter": record.inviter,
        "friend": record.friend_name,
        "log": [str(entry) for entry in record.log.entries],
        "accepted": record.accepted,
        "proposal": record.proposal and str(record.proposal),
    }


def load(data: Json) -> RoomRecord:
    """The record, replayed against the rules, or `DamagedError`."""
    fields = Fields(data)
    try:
        invitation = Invitation.parse(fields.get("invitation", str))
        record = RoomRecord(
            invitation=invitation,
            role=fields.member("role", Role),
            log=Log.of(invitation, map(LogEntry.parse, fields.get("log", list))),
            accepted=fields.get("accepted", int),
            proposal=LogEntry.parse(data["proposal"]) if fields.has("proposal") else None,
            inviter=fields.get("inviter", str) if fields.has("inviter") else None,
            friend_name=fields.get("friend", str),
        )
        _check(record)
    except ValueError as error:
        raise DamagedError(str(error)) from error
    return record


def _check(record: RoomRecord) -> None:
    if not 0 <= record.accepted <= len(record.log):
        raise ValueError("more entries accepted than there are")
    if record.inviter is not None and fingerprint(record.inviter) != record.invitation.inviter:
        raise ValueError("the inviter's key is not the invitation's")
    if record.proposal and not record.log.state.allows(record.role, record.proposal.act):
        raise ValueError("the proposal is against the rules")
