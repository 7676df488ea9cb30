"""A peer that lies. Whatever it sends, the honest side's game stays as it was."""

import json
import zlib
from contextlib import contextmanager
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shashki.app.rooms.presence import Path
from shashki.app.rooms.status import Status
from shashki.links.codec import encode_checked
from shashki.room import messages, writing
from shashki.room.acts import Act, Role, Verb
from shashki.room.log import Log, LogEntry
from shashki.room.reading import ReadResult
from shashki.room.record import Delivery
from shashki.room.seat import Seat
from shashki.room.update import Grounds, SeatClaim, SignedUpdate
from tools.rooms.stand_ins import PaperKeys, public_key, run
from tools.rooms.world import World

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def update_of(liar, *acts, **changes):
    """The liar's update after these acts, which nothing has checked."""
    history = liar.record.history
    for act in acts:
        history = history.with_act(liar.record.role, act)
    update = writing.to_friend(replace(liar.record, history=history), liar.keys.public)
    return replace(update, **changes)


def deliver(victim, update, keys):
    signed = run(update.signed(victim.record.invitation.room, keys))
    return victim.do(lambda tab: tab.open_link(SignedUpdate.parse(str(signed))))


def send(keys, victim, text, lane="p"):
    frame = lane + run(keys.seal(text, victim.keys.public if lane == "p" else None))
    victim.do(lambda tab: tab.receive(frame, Path.DIRECT))


@contextmanager
def unchanged(browser):
    before = browser.disk
    yield
    assert browser.disk == before


@contextmanager
def same_game(browser):
    def game():
        state = browser.record.state
        return state.round.summary, state.terms, state.request, state.said, browser.record.friend

    before = game()
    yield
    assert game() == before


@pytest.fixture(params=["inviter", "guest"])
def sides(request, room):
    """The liar, whose move it is, and the victim."""
    room.play("c3-d4", "f6-g5")
    if request.param == "inviter":
        return room.inviter, room.guest
    room.play("b2-c3")
    return room.guest, room.inviter


@pytest.fixture
def third(room):
    return PaperKeys(public_key("third"), room.invitation)


def legal_move(browser):
    return Act(Verb.MOVE, str(browser.record.state.round.game.position.legal_moves[0]))


def test_the_liars_tools_can_make_a_true_move(sides):
    liar, victim = sides
    deliver(victim, update_of(liar, legal_move(liar)), liar.keys)
    assert victim.record.my_move


@pytest.mark.parametrize(
    "act",
    [
        Act(Verb.MOVE, "a1-h8"),
        Act(Verb.MOVE, ""),
        Act(Verb.MOVE, "9" * 200),
        Act(Verb.ACCEPT, "3"),
        Act(Verb.ASK, "win"),
        Act(Verb.SAY, "<b>free text"),
        Act(Verb.OPEN, "guest,0,0,2,"),
        Act(Verb.CLAIM),
        Act(Verb.CHARGE, "999999"),
    ],
    ids=lambda act: f"{act.verb.value} {act.detail[:9]}",
)
def test_entry_against_the_rules_has_no_effect_and_does_not_block_the_game(sides, act):
    liar, victim = sides
    with same_game(victim):
        deliver(victim, update_of(liar, act), liar.keys)
    deliver(victim, update_of(liar, act, legal_move(liar)), liar.keys)
    assert victim.record.my_move


def test_move_out_of_turn_has_no_effect(sides):
    victim, liar = sides
    with same_game(victim):
        deliver(victim, update_of(liar, legal_move(liar)), liar.keys)


def test_friend_cannot_add_to_the_players_own_log(sides):
    liar, victim = sides
    resignation = victim.record.history.entry(victim.record.role, Act(Verb.RESIGN))
    forged = victim.record.log.extended([resignation])
    changes = {"returned": forged.entries, "seen": len(forged), "seen_head": forged.hashes[-1]}
    with unchanged(victim):
        deliver(victim, update_of(liar, Act(Verb.SAY, "oops"), **changes), liar.keys)
        deliver(victim, update_of(victim, Act(Verb.RESIGN)), liar.keys)


def test_rewritten_history_changes_nothing_and_is_reported(room):
    before = room.inviter.record
    room.play("c3-d4")
    room.inviter.record = before.with_act(Act(Verb.MOVE, "a3-b4"))
    with same_game(room.guest):
        room.inviter.open()
        room.wait(30)
    assert room.guest.tab.status is Status.DISPUTED


def test_entry_that_has_seen_what_is_not_there_is_refused(room):
    log = room.inviter.record.log.extended([entry := LogEntry(99, 1, 0, legal_move(room.inviter))])
    update = update_of(room.inviter, entries=(entry,), head=log.hashes[-1])
    with unchanged(room.guest):
        assert deliver(room.guest, update, room.inviter.keys) is ReadResult.DIFFERENT


def test_update_of_another_room_with_the_same_keys_is_a_strangers(room):
    signed = run(update_of(room.inviter, legal_move(room.inviter)).signed("", room.inviter.keys))
    with unchanged(room.guest):
        assert room.guest.do(lambda tab: tab.open_link(signed)) is ReadResult.STRANGER


def test_third_link_holder_can_neither_move_nor_confirm(room, third):
    room.play("c3-d4")
    with unchanged(room.inviter):
        deliver(room.inviter, update_of(room.guest, legal_move(room.guest)), third)
    room.guest.close()
    room.inviter.act(Act(Verb.SAY, "hello"))
    log = room.inviter.record.log
    deliver(room.inviter, update_of(room.guest, seen=len(log), seen_head=log.hashes[-1]), third)
    assert room.inviter.record.delivery is not Delivery.RECEIVED


@pytest.mark.parametrize("grounds", Grounds)
@pytest.mark.parametrize("proof", ["", "guess", "0 x", "1 x"])
def test_third_link_holder_gets_no_taken_seat(room, third, grounds, proof):
    update = update_of(room.guest, key=third.public, claim=SeatClaim(grounds, proof))
    with same_game(room.inviter):
        deliver(room.inviter, update, third)
    room.play("c3-d4", "f6-g5")


def test_third_link_holder_cannot_claim_with_anothers_key():
    world = World(relays=[])
    guest = world.visit("guest", world.inviter.links().invitation)
    with unchanged(world.inviter):
        deliver(world.inviter, update_of(guest), PaperKeys("third", world.invitation))


def test_third_link_holder_cannot_pose_as_the_inviter(room, third):
    newcomer = room.visit("newcomer")
    room.internet = False
    with unchanged(newcomer):
        opening = Log().extended(room.inviter.record.log.entries[:1])
        update = SignedUpdate(Role.INVITER, 0, opening.entries, opening.hashes[1], key=third.public)
        deliver(newcomer, update, third)
    with unchanged(room.guest):
        deliver(room.guest, update_of(room.inviter, to="somebody", key=third.public), third)


def test_recordings_do_not_pass_for_the_friend(room):
    room.play("c3-d4")
    room.inviter.close()
    room.guest.open()
    for frame in room.direct_frames[:]:
        for path in Path:
            room.guest.do(lambda tab, frame=frame, path=path: tab.receive(frame, path))
    room.wait(1)
    assert not room.guest.tab.connected


def test_flood_from_a_visitor_is_rationed_and_does_not_stop_play(room, monkeypatch):
    third, checked = room.browser("third"), []
    third.ask_for_seat(Role.GUEST)
    third.close()
    seat, read = Seat(third.record, third.keys), room.inviter.tab.seat.read
    monkeypatch.setattr(room.inviter.tab.seat, "read", lambda x: checked.append(x) or read(x))
    for _ in range(500):
        frame = run(seat.frame(seat.mail()[0], None))
        room.inviter.do(lambda tab, frame=frame: tab.receive(frame, Path.RELAY))
    assert 0 < len(checked) <= 30
    room.play("c3-d4")


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", "null", "[" * 7000 + "]" * 7000, "9" * 5000, " " * 10**6, '{"v":2}'],
    ids=lambda text: text[:9],
)
@pytest.mark.parametrize("lane", ["r", "p", "x"])
def test_malformed_or_oversized_message_changes_nothing(room, text, lane):
    with unchanged(room.guest):
        send(room.inviter.keys, room.guest, text, lane)
    assert room.guest.tab.connected


def test_update_that_inflates_without_end_is_refused():
    bomb = zlib.compress(b"\n" * 50_000_000, wbits=-15)
    with pytest.raises(ValueError, match="more than"):
        SignedUpdate.parse(encode_checked(b"\x01" + bomb, "letter"))


def test_any_value_in_any_field_of_a_heartbeat_leaves_the_record_alone(room):
    room.play("c3-d4")
    update = run(update_of(room.inviter).signed(room.invitation.room, room.inviter.keys))
    heartbeat = room.inviter.tab.presence.heartbeat(0, None, asks=True)
    body = json.loads(messages.write(messages.Sync(update, heartbeat)))

    @settings(max_examples=100)
    @given(st.sampled_from(sorted(body["beat"])), JSON | st.integers(0, 9))
    def check(name, value):
        room.now += 1
        with unchanged(room.guest):
            text = json.dumps(body | {"beat": body["beat"] | {name: value}})
            send(room.inviter.keys, room.guest, text)

    check()


def test_name_is_cut_to_one_short_printable_line(room):
    name = Act(Verb.NAME, "\u202e<img\tsrc=x>" + "w" * 150)
    deliver(room.guest, update_of(room.inviter, name), room.inviter.keys)
    assert room.guest.record.friend_name == "<img src=x>" + "w" * 13
