"""A peer that lies. Whatever it sends, the honest side's storage stays as it was."""

import json
from contextlib import contextmanager
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shashki.app.rooms.paths import Path
from shashki.app.rooms.status import Status
from shashki.room import messages
from shashki.room.log import Log, LogEntry
from shashki.room.messages import Door
from shashki.room.state import Act, Role, Verb
from tools.rooms.stand_ins import PaperKeys, run
from tools.rooms.world import World

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def sync_of(liar, victim):
    """The body of a true message from the liar, newer than any before it."""
    frame = run(liar.tab.seat.ping()).frames[0]
    return json.loads(run(victim.keys.unseal(frame[1:], liar.keys.public)))


def send(keys, victim, body, lane="p"):
    text = body if isinstance(body, str) else json.dumps(body)
    frame = lane + run(keys.seal(text, victim.keys.public if lane == "p" else None))
    victim.do(lambda tab: tab.receive(Path.DIRECT, frame))


def entry(keys, log, by, act):
    return LogEntry(by, act, run(keys.sign(log.statement(by, act))))


def send_entries(liar, victim, *entries):
    body = {"start": len(victim.record.log), "entries": [str(entry) for entry in entries]}
    send(liar.keys, victim, sync_of(liar, victim) | body)


@contextmanager
def unchanged(browser):
    before = browser.disk
    yield
    assert browser.disk == before


@pytest.fixture(params=["inviter", "guest"])
def sides(request, room):
    """The liar, whose move it is, and the victim."""
    room.play("c3-d4", "f6-g5")
    if request.param == "inviter":
        return room.inviter, room.guest
    room.play("b2-c3")
    return room.guest, room.inviter


def legal_move(browser):
    return Act(Verb.MOVE, str(browser.record.state.round.game.position.legal_moves[0]))


def test_the_liars_tools_can_make_a_true_move(sides):
    liar, victim = sides
    act = legal_move(liar)
    send_entries(liar, victim, entry(liar.keys, liar.record.log, liar.record.role, act))
    assert victim.record.log.entries[-1].act == act


@pytest.mark.parametrize(
    "act",
    [
        Act(Verb.MOVE, "a1-h8"),
        Act(Verb.MOVE, ""),
        Act(Verb.MOVE, "9" * 200),
        Act(Verb.ACCEPT, "3"),
        Act(Verb.ASK, "win"),
        Act(Verb.RESIGN, "you"),
        Act(Verb.OPEN, "brazilian,casual"),
        Act(Verb.SEAT, "accomplice"),
    ],
    ids=lambda act: f"{act.verb.value} {act.detail[:9]}",
)
def test_signed_entry_against_the_rules_changes_nothing(sides, act):
    liar, victim = sides
    with unchanged(victim):
        send_entries(liar, victim, entry(liar.keys, liar.record.log, liar.record.role, act))
    assert victim.tab.status is Status.DISPUTED


def test_move_out_of_turn_changes_nothing(sides):
    victim, liar = sides
    forged = entry(liar.keys, liar.record.log, liar.record.role, legal_move(liar))
    with unchanged(victim):
        send_entries(liar, victim, forged)


def test_entry_in_the_other_players_name_changes_nothing(sides):
    liar, victim = sides
    forged = entry(liar.keys, liar.record.log, victim.record.role, Act(Verb.RESIGN))
    with unchanged(victim):
        send_entries(liar, victim, forged)


def test_old_signature_does_not_serve_again(room):
    room.guest.act(Act(Verb.RESIGN))
    room.settle()
    resignation = room.guest.record.log.entries[-1]
    room.inviter.act(Act(Verb.ASK, "new-round"))
    room.answer(room.guest, Verb.ACCEPT)
    with unchanged(room.guest):
        send_entries(room.inviter, room.guest, resignation)


def test_rewritten_history_changes_nothing(room):
    room.play("c3-d4")
    log = Log.of(room.invitation, room.inviter.record.log.entries[:-1])
    for act in (Act(Verb.MOVE, "a3-b4"), Act(Verb.ASK, "draw")):
        log = log.extended(entry(room.inviter.keys, log, Role.INVITER, act))
    room.inviter.tab.seat.record = replace(room.inviter.record, log=log, accepted=2)
    with unchanged(room.guest):
        room.wait(30)
    assert room.guest.tab.status is Status.DISPUTED


def test_inviter_who_lost_its_last_writes_gets_them_back(room):
    older = room.inviter.disk
    room.play("c3-d4", "f6-g5")
    room.inviter.disk = older
    room.inviter.open()
    room.wait(1)
    room.settle()
    assert room.moves == ["c3-d4", "f6-g5"]


def test_unsigned_acknowledgement_accepts_nothing(room):
    room.working = set()
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    log = room.inviter.record.log
    claim = {"length": len(log), "head": log.hashes[-1]}
    with unchanged(room.inviter):
        send(room.guest.keys, room.inviter, sync_of(room.guest, room.inviter) | claim)


@pytest.mark.parametrize("lane", ["r", "p"])
def test_third_link_holder_cannot_move(room, lane):
    room.play("c3-d4")
    third = PaperKeys("third", room.invitation)
    forged = entry(third, room.guest.record.log, Role.GUEST, Act(Verb.MOVE, "f6-g5"))
    body = sync_of(room.guest, room.inviter) | {"entries": [str(forged)]}
    with unchanged(room.inviter):
        send(third, room.inviter, body, lane)
    assert room.inviter.tab.can_act


def test_third_link_holder_cannot_knock_with_anothers_key():
    world = World()
    third, guest = PaperKeys("third", world.invitation), world.visit("guest")
    knock = messages.read(run(third.unseal(run(guest.tab.seat.greet()).frames[0][1:], None)))
    forged = replace(knock, signature=run(third.sign(f"knock {world.invitation.room} guest")))
    with unchanged(world.inviter):
        send(third, world.inviter, messages.write(forged), "r")


@pytest.mark.parametrize("claimed_key", ["third", "inviter"])
@pytest.mark.parametrize("verdict", ["seated", "full"])
def test_third_link_holder_cannot_answer_the_door(room, claimed_key, verdict):
    third = PaperKeys("third", room.invitation)
    signature = run(third.sign(f"door {room.invitation.room} guest {verdict}"))
    door = Door(claimed_key, "guest", verdict == "seated", signature)
    with unchanged(room.guest):
        send(third, room.guest, messages.write(door), "r")
    assert not room.guest.tab.seat.turned_away


def test_recordings_do_not_pass_for_the_friend(room):
    room.play("c3-d4")
    recordings = [(path, frame) for _, path, frame in room.carried]
    room.inviter.close()
    room.guest.open()
    for path, frame in recordings:
        room.deliver(room.guest, path, frame)
    room.wait(1)
    assert not room.guest.tab.connected


def test_flood_from_a_visitor_is_rationed_and_does_not_stop_play(room):
    third = room.visit("third")
    knocks = [run(third.tab.seat.greet()).frames[0] for _ in range(500)]
    third.close()
    room.carried.clear()
    for knock in knocks:
        room.deliver(room.inviter, Path.DIRECT, knock)
    room.wait(0.25)
    assert sum(sender is room.inviter for sender, _, _ in room.carried) <= 32
    room.play("c3-d4")
    assert room.moves == ["c3-d4"]


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", "null", "[" * 7000 + "]" * 7000, "9" * 5000, " " * 10**6, '{"v":1}'],
    ids=lambda text: text[:9],
)
@pytest.mark.parametrize("lane", ["r", "p", "x"])
def test_malformed_or_oversized_message_changes_nothing(room, text, lane):
    with unchanged(room.guest):
        send(room.inviter.keys, room.guest, text, lane)
    assert room.guest.tab.can_act


def test_any_value_in_any_field_leaves_the_log_alone(room):
    room.play("c3-d4")
    log, names = room.guest.disk["log"], sorted(sync_of(room.inviter, room.guest))

    @settings(max_examples=200)
    @given(st.sampled_from(names), JSON | st.integers(0, 9))
    def check(name, value):
        room.now += 1
        send(room.inviter.keys, room.guest, sync_of(room.inviter, room.guest) | {name: value})
        assert (room.guest.disk["log"], room.guest.disk["accepted"]) == (log, len(log))

    check()


def test_name_is_cut_to_one_short_printable_line(room):
    name = "\u202e\ud800<img\nsrc=x>" + "w" * 1000
    send(room.inviter.keys, room.guest, sync_of(room.inviter, room.guest) | {"name": name})
    assert room.guest.record.friend_name == "<img src=x>" + "w" * 13
