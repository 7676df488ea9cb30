"""Play through relays that ration, refuse and mind the date, and what an idle room costs them."""

import pytest

from shashki.app.rooms.status import Status
from shashki.clock import Clock
from shashki.room.acts import Act, Verb
from shashki.room.terms import Terms
from tools.rooms.games import first_game
from tools.rooms.relay_model import RelayModel
from tools.rooms.world import World

SHORT = first_game(lambda game: game.ply < 30)


def relayed(relay, clock_error=0):
    world = World(relays=[relay])
    world.webrtc, world.inviter.transport.clock_error = False, clock_error
    return world, world.visit("guest", world.inviter.links().invitation)


def play_through(world, guest, patience):
    players = world.inviter, guest
    for ply, move in enumerate(SHORT.moves):
        mover = players[ply % 2]
        assert world.wait_until(lambda mover=mover: mover.record.my_move, patience, 1)
        world.wait(2, 1)
        mover.act(Act(Verb.MOVE, str(move)))
    assert world.wait_until(lambda: all(p.record.state.round.over for p in players), patience, 1)


def test_game_completes_on_ten_events_and_then_two_every_three_minutes():
    world, guest = relayed(RelayModel(rationed=True))
    started = world.now
    play_through(world, guest, 400)
    assert world.now - started < 1.25 * 90 * SHORT.ply


@pytest.mark.parametrize("error", [-600, 600])
def test_game_completes_with_a_clock_ten_minutes_out(error):
    world, guest = relayed(RelayModel(), error)
    play_through(world, guest, 3)
    assert guest.tab.status is Status.RELAYED


@pytest.mark.parametrize(
    "word", ["blocked", "restricted", "rate-limited", "auth-required", "error"]
)
def test_refusing_relay_is_dialled_at_most_six_times_in_ten_minutes(word):
    world, guest = relayed(relay := RelayModel(refusal=f"{word}: no"))
    world.inviter.close()
    relay.dials = 0
    guest.open()
    world.wait(600, 1)
    assert 1 < relay.dials <= 6
    assert guest.tab.status is Status.NO_RELAY


@pytest.mark.parametrize("refusal", ["blocked: no", "http"])
def test_relay_that_begins_to_refuse_is_dialled_no_more_often(make_room, refusal):
    room = make_room(relays=[relay := RelayModel()])
    room.guest.close()
    room.wait(10)
    relay.refusal, relay.dials = refusal, 0
    relay.hang_up()
    room.wait(600, 1)
    assert 1 < relay.dials <= 6


@pytest.mark.parametrize("word", ["blocked", "invalid", "error"])
def test_relay_that_refuses_mail_is_not_pestered(word, monkeypatch):
    world, tries = World(relays=[relay := RelayModel(mail_refusal=f"{word}: no")]), []
    monkeypatch.setattr(relay, "take", lambda event, _now: tries.append(event) or f"{word}: no")
    world.wait(600, 1)
    assert 0 < len(tries) <= 8


def test_one_good_relay_among_bad_ones_is_enough(make_room):
    bad = RelayModel(refusal="blocked: no"), RelayModel(forgets=1), RelayModel(stale=1, late=5)
    room = make_room(relays=[*bad, RelayModel()])
    room.webrtc = False
    room.play("c3-d4", "f6-g5")
    assert room.moves == ["c3-d4", "f6-g5"]


def test_joining_takes_under_ten_events_and_then_the_channel_carries_everything(make_room):
    room = make_room(relays=[relay := RelayModel()])
    room.wait(5)
    joining = len(relay.taken)
    room.play("c3-d4", "f6-g5")
    room.wait(600)
    assert len(relay.taken) == joining < 10
    assert room.guest.tab.status is Status.DIRECT


def test_idle_players_send_a_relay_under_two_events_a_minute_each():
    world, guest = relayed(relay := RelayModel())
    world.wait(60, 1)
    relay.taken.clear()
    world.wait(600, 1)
    assert 0 < len(relay.taken) < 2 * 2 * 10
    assert guest.tab.status is Status.RELAYED


@pytest.mark.parametrize("seconds_a_ply", [7, 10, 14, 16, 20, 31, 45, 90])
def test_relayed_clock_game_sends_a_key_at_most_ten_events_a_minute(seconds_a_ply):
    world = World(terms=Terms(clock=Clock(3600, 0)), relays=[relay := RelayModel()])
    world.webrtc = False
    players = world.inviter, world.visit("guest", world.inviter.links().invitation)
    world.wait(60, 1)
    started = world.now
    for ply, move in enumerate(SHORT.moves[:14]):
        players[ply % 2].act(Act(Verb.MOVE, str(move)))
        world.wait(seconds_a_ply, 1)
        assert [each.tab.status for each in players] == [Status.RELAYED] * 2
    assert len({event["pubkey"] for event in relay.taken[-10:]}) == 1
    dates = [event["created_at"] for event in relay.taken if event["created_at"] >= started]
    assert max(sum(0 <= later - date < 60 for later in dates) for date in dates) <= 10


def test_game_of_a_move_a_visit_through_a_relay_that_serves_mail_only_to_its_author(make_room):
    room = make_room(relays=[RelayModel(private_mail=True)])
    players = room.inviter, room.guest
    for ply, move in enumerate(SHORT.moves[:4]):
        players[1 - ply % 2].close()
        players[ply % 2].open()
        room.wait(2)
        players[ply % 2].act(Act(Verb.MOVE, str(move)))
        room.wait(2)
        assert players[ply % 2].record.delivery.value == "sent"
    assert room.guest.record.state.round.game.moves == SHORT.moves[:4]


def test_player_who_waits_alone_sends_nothing():
    world = World(relays=[relay := RelayModel()])
    world.wait(3600, 1)
    assert len(relay.taken) == 1


def test_mail_asks_to_be_deleted_and_its_dates_rise_strictly(make_room):
    room = make_room(relays=[relay := RelayModel()])
    room.guest.close()
    for phrase in ("hello", "oops", "thanks"):
        room.inviter.act(Act(Verb.SAY, phrase))
        room.wait(0.25)
    room.wait(3)
    for copies in relay.stored.values():
        dates = [event["created_at"] for event in copies]
        assert dates == sorted(set(dates))
        expiry = int(dict(copies[-1]["tags"])["expiration"])
        assert expiry - room.now == pytest.approx(30 * 24 * 60 * 60, abs=60)
    assert room.inviter.record.posted > len(room.inviter.record.log)


def test_play_falls_back_to_the_relay_and_returns_to_the_channel(room):
    room.webrtc = False
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    room.settle(4)
    assert room.wait_until(lambda: room.guest.tab.status is Status.RELAYED, 10)
    room.webrtc = True
    assert room.wait_until(lambda: room.guest.tab.status is Status.DIRECT, 10)


@pytest.mark.parametrize("outage", [20, 45, 45.75, 46.5, 47.25, 1000])
def test_silent_outage_heals_within_a_relays_patience(room, outage):
    room.wait(30)
    room.webrtc = room.internet = False
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    room.wait(outage)
    assert room.inviter.tab.status is Status.NO_RELAY
    room.internet = True
    room.settle(4 if outage < 60 else 31)
    assert room.moves == ["c3-d4"]
