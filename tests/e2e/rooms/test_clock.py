"""A clock runs whatever its player does, and both boards show it alike."""

import time

import pytest
from playwright.sync_api import expect

from tools.browser.tab import PHONE
from tools.rooms.friends import NO_WEBRTC, expect_state

#: When a clock's digits next change, by the machine's time, plus what they then show.
FLAG_FALL = """(side) => new Promise((done) => {
  const seconds = () => document.querySelector(`[data-clock=${side}]`).dataset.seconds;
  const before = seconds();
  const timer = setInterval(() => {
    if (seconds() === before) return;
    clearInterval(timer);
    done((performance.timeOrigin + performance.now()) / 1000 + Number(seconds()));
  }, 20);
})"""


def seconds(tab, side):
    return int(tab.page.locator(f"[data-clock={side}]").get_attribute("data-seconds"))


def expect_flag_fall(friends, side, when, within=1.5):
    """Both boards count down to the same moment, and that is the true one."""
    friends.expect_both("relayed")
    falls = [tab.page.evaluate(FLAG_FALL, side) for tab in (friends.inviter, friends.guest)]
    print(f"boards {abs(falls[0] - falls[1]):.2f} s apart, {falls[0] - when:+.2f} s off")
    assert falls[0] == pytest.approx(falls[1], abs=1)
    assert falls[0] == pytest.approx(when, abs=within)


def test_three_plus_two_across_reloads_a_closed_tab_and_a_cut_network(
    on_request, make_friends, rig
):
    """The guest's date is ten minutes fast."""
    friends = make_friends(**NO_WEBRTC)
    friends.invite(choose=lambda page: page.get_by_label("3+2").check())
    friends.join(friends.device("Борис", clock_ahead=600, **PHONE), "relayed")
    friends.play("c3-d4")
    fall = time.time() + 180
    expect_flag_fall(friends, "black", fall)
    for tab in (friends.guest, friends.inviter):
        tab.reload()
    expect_flag_fall(friends, "black", fall)

    friends.guest.page.close()
    expect(friends.inviter.status).to_contain_text("The clocks run all the same.", timeout=60_000)
    friends.guest = friends.reopened(friends.guest)
    expect_flag_fall(friends, "black", fall)
    friends.play("f6-g5")
    fall = time.time() + 180

    with rig.outage():
        friends.send(friends.inviter, "b2-c3")
        left = fall - time.time() + 2
        expect(friends.inviter.status).to_contain_text("Both clocks stand until your move has left")
        black = seconds(friends.inviter, "black")
        expect(friends.guest.status).to_contain_text("You have no connection.", timeout=60_000)
        assert seconds(friends.inviter, "black") == black
    friends.guest.expect_position(friends.game.position)
    friends.expect_both("relayed")
    for tab in (friends.inviter, friends.guest):
        assert seconds(tab, "white") == pytest.approx(left, abs=2)
    assert black - 12 < seconds(friends.guest, "black") <= black

    friends.guest.press("More", "Ask to stop the clocks")
    friends.inviter.press("Accept")
    expect(friends.guest.status).to_contain_text("The clocks are stopped")
    assert seconds(friends.guest.reload(), "black") == seconds(friends.inviter, "black")
    friends.inviter.press("Ask to start the clocks")
    stopped = seconds(friends.guest, "black")
    friends.guest.press("Accept")
    expect_flag_fall(friends, "black", time.time() + stopped, within=2)
    friends.play("g5-h4")
    friends.expect_agreement()


def test_closing_the_app_is_no_escape(on_request, make_friends):
    friends = make_friends()
    friends.invite(query="?clock=8-0")
    friends.join()
    friends.play("c3-d4")
    friends.guest.page.close()
    friends.inviter.press("Claim the win")
    expect(friends.inviter.status).to_contain_text("Black ran out of time.")
    guest = friends.reopened(friends.guest)
    expect(guest.status).to_contain_text("Black ran out of time.")
    expect_state(guest, "direct")
    assert [tab.games()[0].result for tab in (friends.inviter, guest)] == ["1-0", "1-0"]
