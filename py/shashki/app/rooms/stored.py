"""A seat's record as it is stored."""

from __future__ import annotations

from typing import Any

from shashki.room.invitation import Invitation
from shashki.room.log import Entry, Log
from shashki.room.messages import clean_name
from shashki.room.record import Record
from shashki.room.table import Role


def dump(record: Record) -> dict[str, Any]:
    return {
        "invitation": str(record.invitation),
        "role": record.role.value,
        "inviter": record.inviter,
        "friend": record.friend_name,
        "log": [str(entry) for entry in record.log.entries],
        "accepted": record.accepted,
        "proposal": record.proposal and str(record.proposal),
    }


def load(data: dict[str, Any]) -> Record:
    """The record, replayed against the rules, or `ValueError`."""
    try:
        invitation = Invitation.parse(data["invitation"])
        log = Log.of(invitation, map(Entry.parse, data["log"]))
        proposal = None if data["proposal"] is None else Entry.parse(data["proposal"])
        accepted, inviter, name = data["accepted"], data["inviter"], clean_name(data["friend"])
        record = Record(invitation, Role(data["role"]), log, accepted, proposal, inviter, name)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"not a room's record: {error!r}") from None
    if type(accepted) is not int or not 0 <= accepted <= len(log):
        raise ValueError("more entries accepted than there are")
    if not isinstance(inviter, str | None):
        raise ValueError("the inviter's key is not text")
    return record
