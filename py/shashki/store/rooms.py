"""A room as it is stored: a seat's record, or the note left when the room has closed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from shashki.notation import write_fen
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.log import Log, LogEntry
from shashki.room.record import RoomRecord
from shashki.room.state import Role
from shashki.store.ids import Time
from shashki.store.kind import Format, Kind
from shashki.store.room_rows import OPEN, ROOM_ROWS, RoomRow

Closure = Literal["expired", "seat-lost", "left"]


@dataclass(frozen=True)
class ActiveRoom:
    invitation: Invitation
    role: Role
    inviter: str | None
    friend: str
    log: tuple[LogEntry, ...]
    accepted: int
    proposal: LogEntry | None
    #: When the log last grew, by this device's clock.
    active: Time

    @classmethod
    def of(cls, record: RoomRecord, active: int) -> ActiveRoom:
        people = record.invitation, record.role, record.inviter, record.friend_name
        room = cls(*people, record.log.entries, record.accepted, record.proposal, active)
        vars(room)["record"] = record
        return room

    @cached_property
    def record(self) -> RoomRecord:
        """Replayed against the rules. Raises `ValueError`."""
        log = Log.of(self.invitation, self.log)
        if not 0 <= self.accepted <= len(log):
            raise ValueError("more entries accepted than there are")
        if self.inviter is not None and fingerprint(self.inviter) != self.invitation.inviter:
            raise ValueError("the inviter's key is not the invitation's")
        if self.proposal and not log.state.allows(self.role, self.proposal.act):
            raise ValueError("the proposal is against the rules")
        return RoomRecord(
            self.invitation, self.role, log, self.accepted, self.proposal, self.inviter, self.friend
        )


@dataclass(frozen=True)
class ClosedRoom:
    closed: Closure
    #: The link by which the seat was held. A link with another ticket gives a fresh start.
    invitation: Invitation


def _row(room: ActiveRoom | ClosedRoom) -> tuple[str, RoomRow]:
    invitation, variant = str(room.invitation), room.invitation.variant
    if isinstance(room, ClosedRoom):
        return "closed", RoomRow(invitation, variant)
    state = room.record.state
    met, game = state.guest is not None, state.round.game
    my_move = met and state.round.is_turn_of(room.role)
    fen = write_fen(game.position) if game.ply and not state.round.over else ""
    return OPEN, RoomRow(invitation, variant, room.active, met, room.friend, my_move, fen)


#: A signed log cannot be merged, so a tab whose record is out of date enters the room again.
ROOMS = Kind[ActiveRoom | ClosedRoom](
    "rooms/", Format(ActiveRoom | ClosedRoom), None, _row, _row, ROOM_ROWS
)
