"""Who gets the guest's seat, and what each side is told while it looks for the other."""

import json

import pytest

from shashki.app.rooms.paths import Path
from shashki.app.rooms.status import Status
from shashki.room.state import Act, Verb
from tools.rooms.stand_ins import run
from tools.rooms.world import World


def test_of_two_guests_arriving_together_one_is_seated():
    world = World()
    visitors = [world.visit("anna"), world.visit("boris")]
    world.wait(2)
    seats = sorted((v.tab.seat.seated, v.tab.seat.turned_away) for v in visitors)
    assert seats == [(False, True), (True, False)]


def test_third_visitor_is_turned_away_and_learns_no_name_or_move(room):
    room.play("c3-d4")
    writes = room.inviter.writes, room.guest.writes
    third = room.visit("third")
    room.wait(2)
    assert third.tab.seat.turned_away
    assert third.writes == 0
    assert (room.inviter.writes, room.guest.writes) == writes
    readable = [run(third.keys.unseal(frame[1:], None)) for _, _, frame in room.carried]
    assert {json.loads(text)["type"] for text in readable if text} == {"call", "knock", "door"}


def test_new_link_gives_the_seat_and_a_long_game_to_a_new_guest(room):
    for _ in range(40):
        room.play(str(room.state.round.game.position.legal_moves[0]))
        if room.state.round.over:
            break
    moves, old = room.moves, room.guest
    room.inviter.do(lambda tab: tab.offer_seat(b"t" * 16))
    link, without_ticket = room.inviter.record.invitation, room.visit("third")
    room.wait(2)
    assert without_ticket.tab.seat.turned_away
    room.guest = room.visit("newcomer", link)
    room.wait(1)
    room.settle()
    assert room.moves == moves
    assert len(moves) > 32
    late = room.visit("late", link)
    room.wait(15)
    assert old.tab.seat.turned_away
    assert late.tab.seat.turned_away


def test_inviter_waits_and_a_lone_visitor_is_told_that_the_inviter_is_away():
    world = World()
    world.wait(20)
    assert world.inviter.tab.status is Status.WAITING
    world.inviter.close()
    guest = world.visit("guest")
    world.wait(1)
    assert guest.tab.status is Status.CONNECTING
    world.wait(60)
    assert guest.tab.status is Status.INVITER_AWAY
    world.inviter.open()
    world.wait(0.5)
    assert guest.tab.connected


def test_inviter_who_has_waited_long_is_not_told_that_the_newcomer_is_away():
    world, shown = World(), set()
    world.wait(60)
    world.after_step = lambda _: shown.add(world.inviter.tab.status)
    world.visit("guest")
    world.wait(1)
    assert Status.DIRECT in shown
    assert Status.FRIEND_AWAY not in shown


def test_friend_who_leaves_is_first_reconnecting_then_away(room):
    room.guest.close()
    assert room.wait_until(lambda: room.inviter.tab.status is Status.RECONNECTING, 13)
    assert room.wait_until(lambda: room.inviter.tab.status is Status.FRIEND_AWAY, 9)


def test_relays_carry_nothing_while_the_channel_works(room):
    room.wait(2)
    room.carried.clear()
    room.play("c3-d4", "f6-g5")
    room.wait(60)
    assert {path for _, path, _ in room.carried} == {Path.DIRECT}
    assert room.guest.tab.status is Status.DIRECT


def test_play_falls_back_to_the_relay_and_returns_to_the_channel(room):
    room.wait(15)
    room.working = {Path.RELAY}
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    room.settle(1.5)
    for _ in range(80):
        room.wait(0.25)
        assert room.guest.tab.connected
    assert room.guest.tab.status is Status.RELAYED
    room.working = set(Path)
    assert room.wait_until(lambda: room.guest.tab.status is Status.DIRECT, 10)


def test_idle_players_send_a_relay_at_most_fifteen_messages_a_minute_each(room):
    room.working = {Path.RELAY}
    room.wait(20)
    room.carried.clear()
    room.wait(120)
    assert 0 < sum(sender is room.guest for sender, _, _ in room.carried) <= 30


def test_move_through_a_relay_takes_one_message_each_way(room):
    room.working = {Path.RELAY}
    room.wait(20)
    room.play("c3-d4")
    room.carried.clear()
    room.play("f6-g5", "b2-c3")
    assert [sender.name for sender, _, _ in room.carried] == [
        "guest",
        "inviter",
        "inviter",
        "guest",
    ]


@pytest.mark.parametrize("outage", [20, 45, 45.75, 46.5, 47.25])
def test_silent_outage_heals_within_a_relays_patience(room, outage):
    room.working = set()
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    room.wait(outage)
    assert room.guest.tab.status is Status.NO_RELAY
    room.working = {Path.RELAY}
    room.settle(3.75)
    assert room.moves == ["c3-d4"]


@pytest.mark.parametrize(
    ("version", "status"), [(0, Status.FRIEND_TOO_OLD), (2, Status.FRIEND_TOO_NEW)]
)
def test_other_version_is_named_and_answered(version, status):
    world = World()
    world.wait(1)
    other = world.visit("other")
    other.close()
    world.carried.clear()
    frame = "r" + run(other.keys.seal(json.dumps({"v": version}), None))
    world.inviter.do(lambda tab: tab.receive(Path.RELAY, frame))
    assert world.inviter.tab.status is status
    assert world.carried
