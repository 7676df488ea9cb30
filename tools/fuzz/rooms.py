"""Room messages and links, as a seat receives them, and a room's stored record."""

from __future__ import annotations

import json
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from shashki.app.rooms import links
from shashki.app.rooms.rounds import as_game
from shashki.clock import Clock
from shashki.links.codec import DamagedLinkError, NewerLinkError, decode_checked, encode_checked
from shashki.room import admission, messages
from shashki.room.acts import Act, Phrase, RefusedError, RequestKind, Role, Verb
from shashki.room.preview import read_preview
from shashki.room.reading import ReadResult
from shashki.room.record import RoomRecord
from shashki.room.seat import Seat, Step
from shashki.room.terms import Terms
from shashki.room.update import Grounds, SignedUpdate
from shashki.rules import Draws
from shashki.serialise import DamagedError
from shashki.store.core.kind import TooNewError
from shashki.store.records.rooms import ROOMS, ActiveRoom, ClosedRoom
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_json, spoil_text
from tools.fuzz.running import Reader
from tools.rooms.simulate import possible_acts
from tools.rooms.stand_ins import PaperKeys, run
from tools.rooms.world import World

_KINDS = (Role, Verb, RequestKind, Phrase, Grounds)
_WORDS = (*" -:x,.\n[{", *(member.value for kind in _KINDS for member in kind))
_DIFFERENT_ROOMS, _ACTS = 12, 15
_VERSION_1 = Path(__file__).parents[2] / "tests/fixtures/room-1.json"


class _Pair(NamedTuple):
    """Two honest seats, the first of which has something to tell the second."""

    writer: Seat
    reader: Seat

    def __repr__(self) -> str:
        record = self.reader.record
        return f"<to the {record.role.value} after {record.state.length} entries>"


@cache
def _pairs(number: int) -> list[_Pair]:
    random, found = Random(number), []
    terms = Terms(random.choice([*Role]), random.choice((None, Clock(60, 1))))
    world = World(number, samples.variant(random), random.choice([*Draws]), terms, relays=[])
    browsers = [world.inviter, world.visit("guest", world.inviter.links().invitation)]
    for _ in range(_ACTS):
        reader, writer = browsers
        if acts := possible_acts(writer.record):
            writer.act(random.choice(acts))
        found.append(_Pair(Seat(writer.record, writer.keys), Seat(reader.record, reader.keys)))
        reader.follow(writer.any_link())
        random.shuffle(browsers)
    return found


def _pair(random: Random) -> _Pair:
    found = _pairs(random.randrange(_DIFFERENT_ROOMS))
    # The first alone is a claim to a seat.
    return random.choice(found[: random.choice((1, None, None))])


def _spoilt_update(random: Random, writer: Seat) -> str:
    """Truly signed where it can be, so that it is the protocol that must refuse it."""
    record = writer.record
    if random.random() < 0.4:
        act = random.choice(possible_acts(record) or [Act(Verb.RESIGN)])
        detail = spoil_text(random, act.detail, _WORDS).encode(errors="replace").decode()
        act = Act(random.choice((act.verb, random.choice([*Verb]))), detail)
        record = replace(record, history=record.history.with_act(record.role, act))
        return str(run(Seat(record, writer.keys).link_update()))
    honest = run(random.choice((writer.link_update, writer.offer_update, writer.transfer_update))())
    text = zlib.decompress(decode_checked(str(honest), "letter")[1:], wbits=-15).decode()
    spoilt = spoil_text(random, text, _WORDS).encode(errors="surrogatepass")
    packed = encode_checked(b"\x01" + zlib.compress(spoilt, wbits=-15), "letter")
    with suppress(ValueError):
        return str(run(SignedUpdate.parse(packed).signed(record.invitation.room, writer.keys)))
    return packed


def _make_link(random: Random) -> tuple[_Pair, str]:
    pair = _pair(random)
    link = f"#/room/{pair.writer.record.invitation}/{_spoilt_update(random, pair.writer)}"
    return pair, spoil_text(random, link) if random.random() < 0.1 else link


def _check_link(pair: _Pair, text: str) -> bool:
    try:
        link = links.read(text)
    except (DamagedLinkError, NewerLinkError):
        return False
    with suppress(RefusedError):
        if newcomer := admission.candidate(link.invitation, link.update):
            _assert_usable(newcomer)
    if not link.update:
        return False
    with suppress(ValueError):
        as_game(read_preview(link.update.preview, link.invitation), pair.reader.record, "", 0)
    return _check_step(pair.reader.record, run(pair.reader.read(link.update)))


def _make_message(random: Random) -> tuple[_Pair, str]:
    writer, _reader = pair = _pair(random)
    signal = random.choice((None, messages.Signal("offer", "1", "v=0")))
    heartbeat = messages.Heartbeat("session", 1, "echo", False, True, True, 1.5, signal)
    update = run(writer.link_update())
    join_request = messages.JoinRequest(writer.keys.public, "")
    kinds = messages.Sync(update, heartbeat), messages.Notice(update), join_request
    text = messages.write(random.choice(kinds))
    if random.random() < 0.5:
        return pair, text.replace(str(update), _spoilt_update(random, writer))
    return pair, spoil_json(random, text, _WORDS)


def _check_message(pair: _Pair, text: str) -> bool:
    writer, reader = pair
    sealed = run(writer.keys.seal(text, reader.keys.public))
    join_request = messages.write(messages.JoinRequest(writer.keys.public, sealed))
    frames = [
        "p" + sealed,
        *("r" + run(writer.keys.seal(each, None)) for each in (text, join_request)),
    ]
    steps = [run(reader.receive(frame, lambda _: True)) for frame in frames]
    for step in steps:
        _check_step(reader.record, step)
    try:
        message = messages.read(text)
    except ValueError:
        assert all(step.record is reader.record for step in steps), "a refused message was stored"
        return False
    assert messages.read(messages.write(message)) == message
    return True


def _check_step(before: RoomRecord, step: Step) -> bool:
    if step.record is not before:
        for role, log in before.history.logs.items():
            assert step.record.history.logs[role].entries[: len(log)] == log.entries, "rewritten"
        added = step.record.log.entries[len(before.log) :]
        assert all(entry.act.verb is Verb.SEAT for entry in added) or not before.log, "forged"
        _assert_usable(step.record)
    return step.result in (ReadResult.NEWS, ReadResult.OLD)


def _assert_usable(record: RoomRecord) -> None:
    room = ActiveRoom.of(record, 0)
    _assert_stored(room)
    as_game(record.state.round, record, "", 0)
    seat = Seat(record, PaperKeys("key", record.invitation))
    for mail in seat.mail():
        run(seat.frame(mail, None))
    SignedUpdate.parse(str(run(seat.link_update())))


def _assert_stored(room: ActiveRoom | ClosedRoom) -> None:
    assert ROOMS.read("", ROOMS.format.encode(room)) == room


def _make_room(random: Random) -> tuple[str]:
    text = ROOMS.format.encode(ActiveRoom.of(_pair(random).writer.record, 1))
    if random.random() < 0.3:
        text = json.dumps(json.loads(_VERSION_1.read_bytes())["open"])
    return (spoil_json(random, text, _WORDS),)


def _check_room(text: str) -> bool:
    try:
        room = ROOMS.read("", text)
    except (DamagedError, TooNewError):
        return False
    _assert_stored(room)
    if isinstance(room, ActiveRoom):
        Seat(room.record, PaperKeys("key", room.invitation)).mail()
    return True


READERS = {
    "room-link": Reader(_make_link, _check_link),
    "room-message": Reader(_make_message, _check_message),
    "room-record": Reader(_make_room, _check_room),
}
