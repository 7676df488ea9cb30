"""Room messages, as a seat receives them, and a room's stored record."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from shashki.room import messages
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.log import LogEntry
from shashki.room.record import RoomRecord, open_room, visit_room
from shashki.room.seat import Seat, Step
from shashki.room.state import Act, Role, Verb, Wish
from shashki.rules import Draws
from shashki.serialise import DamagedError
from shashki.store.kind import TooNewError
from shashki.store.rooms import ROOMS, ActiveRoom, ClosedRoom
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_json, spoil_text
from tools.fuzz.running import Reader
from tools.rooms.simulate import possible_acts
from tools.rooms.stand_ins import PaperKeys, run

_WORDS = (*" -:x,[{", *(member.value for kind in (Role, Verb, Wish) for member in kind))
_DIFFERENT_ROOMS, _ACTS = 12, 15


class _Delivery(NamedTuple):
    """A true message, and the record of the seat that it came to."""

    record: RoomRecord
    lane: str
    text: str

    def __repr__(self) -> str:
        return f"<to the {self.record.role.value} after {len(self.record.log)} entries>"


def _seat(record: RoomRecord) -> Seat:
    name = record.role.value
    return Seat(record, PaperKeys(name, record.invitation), f"{name}-session", "Айгүл")


def _peer(lane: str, role: Role) -> str | None:
    return role.value if lane == "p" else None


@cache
def _deliveries(number: int) -> list[_Delivery]:
    """All that two honest seats say to each other as they meet and play."""
    random, found = Random(number), []
    terms = samples.variant(random), random.choice(list(Draws))
    invitation = Invitation(random.randbytes(16), fingerprint(Role.INVITER.value), *terms)
    opened = run(open_room(invitation, PaperKeys(Role.INVITER.value, invitation)))
    seats = {Role.INVITER: _seat(opened), Role.GUEST: _seat(visit_room(invitation))}

    def carry(by: Role, step: Step) -> None:
        seats[by].record, to = step.write or seats[by].record, seats[by.other]
        for frame in step.frames:
            text = run(to.keys.unseal(frame[1:], _peer(frame[0], by)))
            found.append(_Delivery(to.record, frame[0], text or ""))
            carry(by.other, run(to.receive(frame, lambda _: True)))

    carry(Role.INVITER, run(seats[Role.INVITER].greet()))
    for role in random.choices(list(Role), k=_ACTS):
        if acts := possible_acts(seats[role].record.state, role):
            carry(role, run(seats[role].act(random.choice(acts))))
    return found


def _delivery(random: Random) -> _Delivery:
    found = _deliveries(random.randrange(_DIFFERENT_ROOMS))
    # The first few are the only ones that are not `Sync`.
    return random.choice(found[: random.choice((4, None, None))])


def _make_message(random: Random) -> tuple[_Delivery, str]:
    delivery = _delivery(random)
    body, log, by = json.loads(delivery.text), delivery.record.log, delivery.record.role.other
    if delivery.lane == "p" and random.random() < 0.4:
        # Truly signed, so that it is the rules that must refuse it.
        act = random.choice(possible_acts(log.state, by) or [Act(Verb.RESIGN)])
        verb = random.choice((act.verb, random.choice(list(Verb))))
        act = Act(verb, spoil_text(random, act.detail, _WORDS).encode(errors="replace").decode())
        entry = LogEntry(by, act, run(PaperKeys(by.value).sign(log.statement(by, act))))
        return delivery, json.dumps(body | {"start": len(log), "entries": [str(entry)]})
    return delivery, spoil_json(random, delivery.text, _WORDS)


def _check_message(delivery: _Delivery, text: str) -> bool:
    record, lane, _ = delivery
    seat, sender = _seat(record), PaperKeys(record.role.other.value, record.invitation)
    frame = lane + run(sender.seal(text, _peer(lane, record.role)))
    if written := run(seat.receive(frame, lambda _: True)).write:
        assert written.log.entries[: len(record.log)] == record.log.entries, "history has changed"
        assert written.accepted >= record.accepted, "an accepted entry was given up"
        _assert_stored(ActiveRoom.of(written, 0))
    try:
        message = messages.read(text)
    except ValueError:
        assert not written, "a refused message was stored"
        return False
    assert messages.read(messages.write(message)) == message
    return not seat.disputed


def _assert_stored(room: ActiveRoom | ClosedRoom) -> None:
    assert ROOMS.read("", ROOMS.format.encode(room)) == room


def _make_room(random: Random) -> tuple[str]:
    record = replace(_delivery(random).record, friend_name=random.choice(samples.NAMES))
    return (spoil_json(random, ROOMS.format.encode(ActiveRoom.of(record, 1)), _WORDS),)


def _check_room(text: str) -> bool:
    try:
        room = ROOMS.read("", text)
    except (DamagedError, TooNewError):
        return False
    _assert_stored(room)
    if isinstance(room, ActiveRoom):
        run(_seat(room.record).greet())
    return True


READERS = {
    "room-message": Reader(_make_message, _check_message),
    "room-record": Reader(_make_room, _check_room),
}
