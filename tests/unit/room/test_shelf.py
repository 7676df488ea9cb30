"""Rooms in storage: entering, saving rounds, expiry, and the formats of version 1."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from shashki.app.rooms import links, stored
from shashki.app.rooms.room_store import ROOMS, RoomStore
from shashki.app.rooms.status import Status
from shashki.room import codes, messages
from shashki.room.invitation import DamagedInvitationError, Invitation
from shashki.room.state import Act, Role, Verb, Wish
from shashki.rules import RUSSIAN, Color, Draws
from shashki.store.backend import StorageError, Trouble
from shashki.store.formats import DamagedError
from shashki.store.game import SavedGame, Stop
from shashki.store.open_rooms import LIFETIME, OpenRoom, open_rooms
from tools.rooms.stand_ins import PaperKeys, run

VERSION_1 = Path("tests/fixtures/room-1.json")


class Device:
    """A browser's records and keys."""

    def __init__(self):
        self.texts, self.keys, self.troubles, self.time, self.full = {}, {}, [], 0, False
        self.shelf = RoomStore(self, self, self.troubles.append, "Me", lambda: self.time)

    async def read(self, key):
        return self.texts.get(key)

    async def scan(self, prefix):
        return [(key, text) for key, text in self.texts.items() if key.startswith(prefix)]

    async def write(self, changes, expected):
        if self.full:
            raise StorageError(Trouble.FULL)
        if any(self.texts.get(key) != text for key, text in expected.items()):
            return False
        self.texts = {key: text for key, text in (self.texts | changes).items() if text}
        return True

    async def create(self, invite):
        invitation = invite("guest")
        self.keys[invitation.room] = PaperKeys("guest", invitation)
        return self.keys[invitation.room]

    async def find(self, invitation):
        return self.keys.get(invitation.room)

    async def discard(self, room):
        self.keys.pop(room, None)

    def enter(self, link):
        entered = run(self.shelf.enter(link))
        return entered if isinstance(entered, Status) else entered[0]

    @property
    def games(self):
        return [SavedGame.decode(text) for _, text in run(self.scan("games/"))]


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def place(device, room):
    """The guest's place on the device, one move into the first round."""
    place = device.enter(room.invitation)
    room.play("c3-d4")
    assert run(place.save(room.guest.record))
    return place


def test_maker_of_a_room_comes_back_as_its_inviter(device):
    link = run(device.shelf.create(RUSSIAN, Draws.CASUAL))
    assert device.enter(link).record.role is Role.INVITER
    assert [summary.met for summary in run(open_rooms(device))] == [False]


def test_summary_follows_the_record(device, place):
    [summary] = run(open_rooms(device))
    assert (summary.friend, summary.my_move, summary.fen[:2]) == ("inviter", True, "B:")


def test_each_round_with_a_move_is_saved_once(device, room, place):
    def save():
        room.settle()
        run(place.save(room.guest.record))

    room.guest.act(Act(Verb.RESIGN))
    save()
    for moves in (["a3-b4"], [], []):
        room.ask(room.guest, Wish.NEW_ROUND)
        save()
        room.answer(room.inviter, Verb.ACCEPT)
        room.play(*moves)
        save()
    resigned, abandoned = device.games
    assert (resigned.result.reason, resigned.result.winner) == (Stop.RESIGNATION, Color.WHITE)
    assert (resigned.names, resigned.player) == (("inviter", "Me"), Color.BLACK)
    assert (abandoned.result, abandoned.game.ply) == (None, 1)


def test_room_expires_seven_days_after_its_last_entry(device, room, place):
    device.time = LIFETIME - 1
    room.play("f6-g5")
    run(place.save(room.guest.record))
    device.time += LIFETIME - 1
    run(place.save(replace(place.record, friend_name="renamed")))
    run(device.shelf.close_expired())
    assert device.enter(room.invitation).record.accepted == 4
    device.time += 1
    run(device.shelf.close_expired())
    assert device.enter(room.invitation) is Status.EXPIRED
    assert (device.keys, run(open_rooms(device))) == ({}, [])
    assert [saved.game.ply for saved in device.games] == [2]


def test_record_without_its_key_is_a_lost_seat_until_a_new_link(device, room, place):
    device.keys.clear()
    assert device.enter(room.invitation) is Status.SEAT_LOST
    assert len(device.games) == 1
    assert device.enter(replace(room.invitation, ticket=b"t" * 16)).record.accepted == 0


def test_tab_does_not_overwrite_another_tabs_write(device, room, place):
    other = device.enter(room.invitation)
    room.play("f6-g5")
    assert run(other.save(room.guest.record))
    assert not run(place.save(replace(place.record, friend_name="late")))
    assert place.stale
    assert device.enter(room.invitation).record.accepted == 4


def test_full_storage_refuses_the_write_and_the_way_in(device, room, place):
    device.full = True
    assert not run(place.save(place.record))
    assert not place.stale
    assert device.enter(replace(room.invitation, secret=bytes(16))) is Status.NO_STORAGE


def test_record_from_a_newer_app_is_left_alone(device, room):
    before = device.texts = {ROOMS + room.invitation.room: '{"version": 2}'}
    assert device.enter(room.invitation) is Status.LINK_TOO_NEW
    assert device.texts == before


def test_damaged_record_is_set_aside_and_the_seat_kept(device, room, place):
    device.texts[ROOMS + room.invitation.room] = "{"
    keys = device.keys[room.invitation.room]
    assert device.enter(room.invitation).record.role is Role.GUEST
    assert device.keys[room.invitation.room] is keys
    assert device.troubles == [Trouble.DAMAGED]
    assert "{" in device.texts.values()


def test_inviter_with_a_damaged_record_does_not_knock_at_their_own_door(room):
    room.play("c3-d4")
    device = Device()
    device.keys[room.invitation.room] = room.inviter.keys
    device.texts[ROOMS + room.invitation.room] = "{"
    assert device.enter(room.invitation) is Status.SEAT_LOST


@pytest.mark.parametrize(
    "fault",
    [{"accepted": 99}, {"role": "owner"}, {"log": ["guest move a1-b2 x"]}, {"log": [7]}],
    ids=str,
)
def test_impossible_record_is_damaged(room, fault):
    with pytest.raises(DamagedError):
        stored.load(room.guest.disk | fault)


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        " {}\n",
        "Play! https://example.org/app/?from=chat#/room/{}.",
        "(https://example.org/%23%2Froom%2F{})",
    ],
)
def test_pasted_invitation_is_found(room, text):
    assert links.read(text.format(room.invitation)) == (room.invitation, "")


@pytest.mark.parametrize(
    "text", ["", "https://example.org/#/room/", "#/room/…", "x" * 10**6], ids=len
)
def test_paste_without_an_invitation_is_damaged(text):
    with pytest.raises(DamagedInvitationError):
        links.read(text)


def test_version_1_still_reads():
    sample = json.loads(VERSION_1.read_text(encoding="utf-8"))
    invitation = Invitation.parse(sample["invitation"])
    assert [invitation.room, invitation.topic, invitation.key] == sample["derived"]
    record = stored.read(json.dumps(sample["open"])).record
    assert record.log.hashes[-1] == sample["head"]
    assert {entry.act.verb for entry in record.log.entries} == set(Verb)
    assert stored.read(json.dumps(sample["closed"])).why is Status.EXPIRED
    assert OpenRoom.decode(json.dumps(sample["summary"])).met
    for body in sample["messages"]:
        assert json.loads(messages.write(messages.read(json.dumps(body)))) == body
    assert "192.0.2.7 50000" in codes.unpack(sample["offer"], "offer", invitation.room)
