"""A room as it is stored: a seat's record, and its keys."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

from shashki.notation import write_fen
from shashki.room.acts import Role
from shashki.room.history import History
from shashki.room.invitation import Invitation
from shashki.room.log import LogEntry
from shashki.room.protocol1 import RecordOfProtocol1
from shashki.room.record import Delivery, RoomRecord, SeatRequest
from shashki.room.turn_time import TurnTime
from shashki.room.update import SeatClaim
from shashki.serialise import Count, Json, from_data, to_json
from shashki.store.core.ids import Time
from shashki.store.core.kind import Format, Kind
from shashki.store.records.broadcasts import Broadcast
from shashki.store.records.room_rows import OPEN, ROOM_ROWS, RoomRow, Waits

_WORD = re.compile(r"[\w-]{0,400}", re.ASCII)
#: The stored name of each field of a `RoomRecord`, other than its history.
_STORED_NAMES = {each.name: each.name for each in fields(RoomRecord) if each.name != "history"}
_STORED_NAMES["seat_requests"] = "petitions"


@dataclass(frozen=True)
class ActiveRoom:
    """A `RoomRecord` as plain data, and what this device knows beside it."""

    invitation: Invitation
    role: Role
    log: tuple[LogEntry, ...]
    friend_log: tuple[LogEntry, ...]
    friend: str | None
    expected: str
    claim: SeatClaim | None
    shut_out: bool
    confirmed: Count
    posted: Count
    petitions: tuple[SeatRequest, ...]
    refused: tuple[str, ...]
    known_name: str
    #: When a log last grew, by this device's clock.
    active: Time
    #: The relays of the room's first day, where the friend may still look.
    relays: tuple[str, ...] = ()
    #: Whether the round in progress has been put among the games, as the room expired.
    filed: bool = False
    moving: str | None = None
    time: TurnTime | None = None
    former: str | None = None
    #: Rises each time that one of the player's devices takes the seat; see `SeatCopy`.
    tenure: str | None = None
    broadcast: Broadcast | None = None
    #: The address of the page from which an arranged room was entered.
    origin: str | None = None

    @classmethod
    def of(cls, record: RoomRecord, active: int, **more: Any) -> ActiveRoom:
        shared = {stored: getattr(record, name) for name, stored in _STORED_NAMES.items()}
        logs = record.log.entries, record.friend_log.entries
        room = cls(log=logs[0], friend_log=logs[1], active=active, **shared, **more)
        vars(room)["record"] = record
        return room

    @cached_property
    def record(self) -> RoomRecord:
        """Replayed against the rules. Raises `ValueError`."""
        if self.confirmed > len(self.log):
            raise ValueError("more entries confirmed than there are")
        keys = (seat_request.key for seat_request in self.petitions)
        if not all(
            map(_WORD.fullmatch, (self.friend or "", self.former or "", *keys, *self.refused))
        ):
            raise ValueError("not a key")
        history = History.empty(self.invitation.variant, self.invitation.draws)
        history = history.extended({self.role: self.log, self.role.other: self.friend_log})
        shared = {name: getattr(self, stored) for name, stored in _STORED_NAMES.items()}
        return RoomRecord(history=history, **shared)


@dataclass(frozen=True)
class ClosedRoom:
    """Left by a released version that closed a room and discarded its key."""

    closed: Literal["expired", "seat-lost", "left"]
    invitation: Invitation


@dataclass(frozen=True)
class SeatKey:
    """As text, since some iPhones cannot store a `CryptoKey`."""

    public: str
    #: The signing and the agreement key, each as a JSON Web Key.
    signing: str
    agreement: str


def _from_version_1(data: Json) -> Json:
    if "closed" in data:
        return data
    record = from_data(RecordOfProtocol1, data).converted()
    converted: Json = json.loads(to_json(ActiveRoom.of(record, data["active"])))
    return converted


def _waits(record: RoomRecord) -> Waits:
    state = record.state
    if record.seat_requests or (state.request and state.request.by is not record.role):
        return "answer"
    if not state.terms:
        return "seat"
    if record.role.other in state.left:
        return "nobody"
    unsent = record.has_unacknowledged_entries and record.delivery is Delivery.SAVED
    # Nobody answers the link that ends a game, so it cannot be known to have been sent.
    last_word = state.round.over and not (state.request or state.left)
    if record.friend and unsent and not last_word:
        return "sending"
    if loser := state.round.loser:
        return "lost" if loser is record.role else "won"
    return "drawn" if state.round.over else ""


def room_row(room: ActiveRoom | ClosedRoom) -> tuple[str, RoomRow]:
    invitation, variant = str(replace(room.invitation, ticket=b"")), room.invitation.variant
    if isinstance(room, ClosedRoom):
        return "closed", RoomRow(invitation, variant)
    record, played = room.record, room.record.state.round
    board, listed = (
        write_fen(played.game.position),
        not (record.shut_out or record.role in record.state.left),
    )
    in_progress = listed and played.game.ply and not (played.over or record.state.left)
    return OPEN, RoomRow(
        *(invitation, variant, room.active, bool(record.friend), record.friend_name),
        my_move=listed and record.my_move and bool(record.friend),
        fen=board if in_progress else "",
        board=board,
        side=played.color(record.role),
        waits="" if record.shut_out else _waits(record),
        listed=listed,
        tenure=room.tenure,
    )


#: Signed logs cannot be merged, so a tab whose record is out of date enters the room again.
ROOMS = Kind[ActiveRoom | ClosedRoom](
    "rooms/",
    Format(ActiveRoom | ClosedRoom, {1: _from_version_1, 2: dict}),
    None,
    room_row,
    room_row,
    ROOM_ROWS,
)
#: Apart from the room's record, so that they are never set aside or downloaded with it.
SEAT_KEYS = Kind[SeatKey]("seat-keys/", Format(SeatKey))
