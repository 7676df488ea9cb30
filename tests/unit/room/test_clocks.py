"""Clocks run only while both players are there, and lag is charged to nobody."""

import pytest

from shashki.app.rooms.stopwatch import ALLOWANCE
from shashki.clock import Clock
from shashki.room.acts import Act, Role, Verb
from shashki.room.terms import Terms


@pytest.fixture(params=["direct", "relayed"])
def timed(request, make_room):
    """The guest's minute is running."""
    room = make_room(terms=Terms(clock=Clock(60, 0)))
    if request.param == "relayed":
        room.webrtc = False
        room.guest.open()
    room.wait(2)
    assert room.guest.tab.status.value == request.param
    room.inviter.act(Act(Verb.MOVE, "c3-d4"))
    room.wait(1)
    return room


def left(room, role=Role.GUEST):
    return [browser.tab.seconds_left(role) for browser in (room.inviter, room.guest)]


def test_both_boards_show_the_same_time_and_the_same_loss(timed):
    timed.wait(20)
    assert left(timed) == pytest.approx([39, 39], abs=1.5)
    timed.wait(42)
    timed.settle()
    assert timed.state.round.out_of_time is Role.GUEST
    assert (left(timed), left(timed, Role.INVITER)) == ([0, 0], [60, 60])


def test_move_is_charged_its_authors_own_time_however_late_it_arrives(timed):
    timed.wait(10)
    timed.guest.act(Act(Verb.MOVE, "f6-g5"))
    charged = timed.guest.tab.seconds_left(Role.GUEST)
    timed.inviter.close()
    timed.wait(50)
    timed.inviter.open()
    timed.settle()
    assert left(timed) == [charged, charged]
    assert left(timed, Role.INVITER) == pytest.approx([60, 60], abs=1)


@pytest.mark.parametrize("absent", ["inviter", "guest"])
def test_nobody_loses_on_time_while_one_is_away(timed, absent):
    timed.wait(5 + 5 * timed.webrtc)
    getattr(timed, absent).close()
    timed.wait(300)
    getattr(timed, absent).open()
    timed.wait(6)
    assert not timed.state.round.over
    # Through relays, the time since the last heartbeat is in doubt.
    most = 46 if timed.webrtc else 60
    assert all(seconds < most for seconds in left(timed))


def test_reload_does_not_give_the_turns_time_back(timed):
    timed.wait(20)
    timed.guest.tab.outbox.say_farewell(timed.guest.tab.clock())
    timed.wait(0.25)
    timed.guest.close()
    timed.wait(5)
    timed.guest.open()
    timed.wait(2)
    assert left(timed) == pytest.approx([37, 37], abs=2)


def test_frozen_page_is_not_charged(timed):
    timed.guest.frozen = True
    timed.wait(300)
    timed.guest.frozen = False
    timed.wait(10)
    assert not timed.state.round.over
    assert timed.guest.tab.seconds_left(Role.GUEST) > 30


def count_nothing(monkeypatch, browser):
    """As a changed app might."""
    watch = browser.tab.stopwatch
    monkeypatch.setattr(watch, "_since_tick", lambda _now: 0.0)


@pytest.mark.parametrize("timed", ["direct"], indirect=True)
def test_friend_who_counts_no_time_is_charged_what_was_waited(timed, monkeypatch):
    count_nothing(monkeypatch, timed.guest)
    timed.wait(30)
    timed.play("f6-g5")
    timed.wait(1)
    timed.settle()
    assert all(30 <= seconds <= 30 + ALLOWANCE + 10 for seconds in left(timed))


def test_friend_who_never_flags_loses_by_the_others_claim(timed, monkeypatch):
    count_nothing(monkeypatch, timed.guest)
    timed.wait(75 if timed.webrtc else 125)
    timed.settle()
    assert timed.state.round.out_of_time is Role.GUEST


def test_move_that_crossed_a_claim_stands_with_no_time_left(timed):
    timed.inviter.act(Act(Verb.CLAIM))
    timed.guest.act(Act(Verb.MOVE, "f6-g5"))
    timed.settle()
    assert (len(timed.moves), timed.state.round.over, left(timed)) == (2, False, [0, 0])


def test_no_time_can_be_claimed_without_a_clock(room):
    room.play("c3-d4")
    assert not room.inviter.record.allows(Act(Verb.CLAIM))
