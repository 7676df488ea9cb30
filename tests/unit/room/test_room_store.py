"""Rooms in storage: entering, saving rounds, expiry, and the formats of version 1."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from players import Player, played
from shashki.app.rooms import links
from shashki.app.rooms.room_store import RoomStore
from shashki.app.rooms.status import Status
from shashki.room import codes, messages
from shashki.room.invitation import DamagedInvitationError, Invitation
from shashki.room.state import Act, Role, Verb, Wish
from shashki.rules import RUSSIAN, Color, Draws
from shashki.serialise import DamagedError
from shashki.store.backend import Trouble
from shashki.store.content_ids import round_alias
from shashki.store.game import Mode, Stop
from shashki.store.games import ALIASES, Alias
from shashki.store.room_rows import LIFETIME, ROOM_ROWS, open_rooms
from shashki.store.rooms import ROOMS
from tools.rooms.stand_ins import PaperKeys
from tools.rooms.world import load

VERSION_1 = Path("tests/fixtures/room-1.json")


class KeyStore(dict):
    async def create(self, invite):
        invitation = invite("guest")
        self[invitation.room] = PaperKeys("guest", invitation)
        return self[invitation.room]

    async def find(self, invitation):
        return self.get(invitation.room)

    async def discard(self, room):
        self.pop(room, None)


class Device(Player):
    def __init__(self):
        super().__init__()
        self.seats, self.time = KeyStore(), 0
        self.rooms = RoomStore(self.store, self.seats, "Me", lambda: self.time)

    async def enter(self, link):
        entered = await self.rooms.enter(link)
        return entered if isinstance(entered, Status) else entered[0]

    async def seated(self, room):
        """The guest's record on the device, one move into the first round."""
        stored = await self.enter(room.invitation)
        room.play("c3-d4")
        assert await stored.save(room.guest.record)
        return stored

    async def games(self):
        return [await self.game(row.id) for row in reversed(await self.listed())]


@pytest.fixture
def device():
    return Device()


async def test_maker_of_a_room_comes_back_as_its_inviter(device):
    link = await device.rooms.create(RUSSIAN, Draws.CASUAL)
    assert (await device.enter(link)).record.role is Role.INVITER
    assert [summary.met for summary in (await open_rooms(device.store))] == [False]


async def test_summary_follows_the_record(device, room):
    await device.seated(room)
    [summary] = await open_rooms(device.store)
    assert (summary.friend, summary.my_move, summary.fen[:2]) == ("inviter", True, "B:")


async def test_each_round_with_a_move_is_saved_once(device, room):
    stored = await device.seated(room)

    async def save():
        room.settle()
        (await stored.save(room.guest.record))

    room.guest.act(Act(Verb.RESIGN))
    await save()
    for moves in (["a3-b4"], [], []):
        room.ask(room.guest, Wish.NEW_ROUND)
        await save()
        room.answer(room.inviter, Verb.ACCEPT)
        room.play(*moves)
        await save()
    resigned, abandoned = await device.games()
    assert (resigned.ending.reason, resigned.ending.winner) == (Stop.RESIGNATION, Color.WHITE)
    assert (resigned.tags, resigned.player) == ({"White": "inviter", "Black": "Me"}, Color.BLACK)
    assert (abandoned.ending, abandoned.game.ply) == (None, 1)


async def test_room_expires_seven_days_after_its_last_entry(device, room):
    stored = await device.seated(room)
    device.time = LIFETIME - 1
    room.play("f6-g5")
    (await stored.save(room.guest.record))
    device.time += LIFETIME - 1
    (await stored.save(replace(stored.record, friend_name="renamed")))
    (await device.rooms.close_expired())
    assert (await device.enter(room.invitation)).record.accepted == 4
    device.time += 1
    (await device.rooms.close_expired())
    assert (await device.enter(room.invitation)) is Status.EXPIRED
    assert (device.seats, (await open_rooms(device.store))) == ({}, [])
    assert [(saved.game.ply, saved.created) for saved in await device.games()] == [
        (2, LIFETIME - 1)
    ]


async def test_record_without_its_key_is_a_lost_seat_until_a_new_link(device, room):
    await device.seated(room)
    device.seats.clear()
    assert (await device.enter(room.invitation)) is Status.SEAT_LOST
    assert len(await device.games()) == 1
    assert (await device.enter(replace(room.invitation, ticket=b"t" * 16))).record.accepted == 0


async def test_tab_does_not_overwrite_another_tabs_write(device, room):
    stored = await device.seated(room)
    other = await device.enter(room.invitation)
    room.play("f6-g5")
    assert await other.save(room.guest.record)
    assert not (await stored.save(replace(stored.record, friend_name="late")))
    assert stored.stale
    assert (await device.enter(room.invitation)).record.accepted == 4


async def test_full_storage_refuses_the_write_and_the_way_in(device, room):
    stored = await device.seated(room)
    device.profile.trouble = Trouble.FULL
    assert not (await stored.save(stored.record))
    assert not stored.stale
    assert (await device.enter(replace(room.invitation, secret=bytes(16)))) is Status.NO_STORAGE


async def test_record_from_a_newer_app_is_left_alone(device, room):
    device.texts |= (before := {ROOMS.prefix + room.invitation.room: '{"version": 2}'})
    assert (await device.enter(room.invitation)) is Status.LINK_TOO_NEW
    assert device.texts == before


async def test_damaged_record_is_set_aside_and_the_seat_kept(device, room):
    await device.seated(room)
    device.texts[ROOMS.prefix + room.invitation.room] = "{"
    keys = device.seats[room.invitation.room]
    assert (await device.enter(room.invitation)).record.role is Role.GUEST
    assert device.seats[room.invitation.room] is keys
    assert device.troubles == [Trouble.DAMAGED]
    assert "{" in device.texts.values()


async def test_inviter_with_a_damaged_record_does_not_knock_at_their_own_door(room):
    room.play("c3-d4")
    device = Device()
    device.seats[room.invitation.room] = room.inviter.keys
    device.texts[ROOMS.prefix + room.invitation.room] = "{"
    assert (await device.enter(room.invitation)) is Status.SEAT_LOST


async def regain_seat(device, room):
    device.seats.clear()
    assert await device.enter(room.invitation) is Status.SEAT_LOST
    stored = await device.enter(replace(room.invitation, ticket=b"t" * 16))
    assert await stored.save(room.guest.record)
    return stored


async def test_a_regained_seat_has_each_round_once(device, room):
    stored = await device.seated(room)
    for moves in (["a3-b4"], []):
        room.guest.act(Act(Verb.RESIGN))
        room.settle()
        await stored.save(room.guest.record)
        if moves:
            room.ask(room.guest, Wish.NEW_ROUND)
            room.answer(room.inviter, Verb.ACCEPT)
            room.play(*moves)
            await stored.save(room.guest.record)
            stored = await regain_seat(device, room)
    assert [(saved.moves.texts, saved.result) for saved in await device.games()] == [
        (("c3-d4",), "1-0"),
        (("a3-b4",), "1-0"),
    ]


async def test_a_regained_seat_knows_a_round_that_version_1_saved(device, room):
    old = played("1. cd4", Mode.FRIEND, Stop.RESIGNATION, Color.WHITE, player=Color.BLACK)
    device.store[ALIASES].put(round_alias(old), Alias(old.id))
    await device.keep(old)
    await device.enter(room.invitation)
    room.play("c3-d4")
    room.guest.act(Act(Verb.RESIGN))
    room.settle()
    await regain_seat(device, room)
    assert await device.games() == [old]


async def test_a_rooms_damaged_row_is_made_again(device, room):
    await device.seated(room)
    rows = await open_rooms(device.store)
    device.texts[f"index/rooms/open/{room.invitation.room}"] = "{"
    assert await open_rooms(device.store) == []
    assert await device.upkeep.check()
    assert await open_rooms(device.store) == rows


@pytest.mark.parametrize(
    "fault",
    [{"accepted": 99}, {"role": "owner"}, {"log": ["guest move a1-b2 x"]}, {"log": [7]}],
    ids=str,
)
def test_impossible_record_is_damaged(room, fault):
    with pytest.raises(DamagedError):
        load(room.guest.disk | fault)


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
    record = ROOMS.read("", json.dumps(sample["open"])).record
    assert record.log.hashes[-1] == sample["head"]
    assert {entry.act.verb for entry in record.log.entries} == set(Verb)
    assert ROOMS.read("", json.dumps(sample["closed"])).closed == "expired"
    assert ROOM_ROWS.rows.decode(json.dumps(sample["summary"])).met
    for body in sample["messages"]:
        assert json.loads(messages.write(messages.read(json.dumps(body)))) == body
    assert "192.0.2.7 50000" in codes.unpack(sample["offer"], "offer", invitation.room)
