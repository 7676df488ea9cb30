"""Whole games on each path, and everything that needs the other's consent."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from shashki.rules import Color, Game, Reason
from tools.browser.tab import PHONE
from tools.rooms.friends import NO_WEBRTC, expect_state
from tools.rooms.games import first_game

SHORT_WIN = first_game(lambda game: game.ply < 30)
#: The page's steady clock runs `window.speed` times too fast.
FAST_FORWARD = """{
  const real = performance.now.bind(performance);
  let last = 0, shown = 0;
  performance.now = () => (shown += (window.speed ?? 1) * -(last - (last = real())));
}"""


def test_requests_a_reload_a_result_and_a_new_round(friends):
    inviter, guest = friends.inviter, friends.guest
    assert guest.centre("b8")[1] > guest.centre("a1")[1]
    expect(guest.page.locator(".far")).to_have_text("AigerimOnline")
    expect(inviter.page).to_have_title(re.compile("^Your move"))
    expect(guest.board).not_to_have_class(re.compile(r"\bmovable"))
    guest.page.evaluate("""() => {
      document.hasFocus = () => false;
      shashki.tone = (hertz) => (window.called ||= hertz === 780);
    }""")
    friends.play(SHORT_WIN.moves[0])
    guest.page.wait_for_function("() => window.called")
    expect(guest.page).to_have_title(re.compile("^Your move"))
    expect(inviter.page).not_to_have_title(re.compile("Your move"))
    guest.press("Previous move")
    inviter.press("Draw")
    expect(guest.page).to_have_title(re.compile("offers a draw"))
    guest.press("Decline")
    expect(inviter.status).to_contain_text("declines the draw")
    inviter.press("Draw")
    expect(guest.status).to_contain_text("offers a draw")
    inviter.press("Withdraw")
    inviter.press("Take back")
    expect(guest.status).to_contain_text("take a move back")
    guest.press("Accept")
    friends.game = Game()
    friends.play("c3-d4", "f6-g5")
    guest.reload().press("Resign", "Resign")
    expect(inviter.status).to_contain_text("You won!")
    for tab, side in ((inviter, Color.WHITE), (guest, Color.BLACK)):
        [saved] = tab.games()
        assert (saved.game.moves, saved.player) == (friends.game.moves, side)
        assert saved.tags == {"White": "Aigerim", "Black": "Борис"}

    guest.press("Say", "Thanks for the game")
    expect(inviter.page.locator(".far .said")).to_have_text("Thanks for the game")
    inviter.page.select_option("header select", "ru")
    expect(inviter.page.locator(".far .said")).to_have_text("Спасибо за игру")
    inviter.page.select_option("header select", "en")
    guest.press("New game", "Swap colours")
    inviter.press("Accept")
    friends.game = Game()
    friends.send(guest, "c3-d4")
    friends.expect_agreement()
    assert guest.centre("b8")[1] < guest.centre("a1")[1]

    inviter.open("#/")
    inviter.page.get_by_role("link", name="Борис Your move").click()
    friends.expect_both("direct")
    friends.send(inviter, "f6-g5")
    friends.expect_agreement()


def test_clocked_game_with_a_premove_is_lost_on_time_alike_on_both_boards(on_request, make_friends):
    def one_minute(page):
        page.get_by_label("Custom").check()
        page.get_by_label("Minutes", exact=True).fill("1")
        page.get_by_label("Seconds added").fill("0")

    friends = make_friends()
    devices = friends.device("Aigerim"), friends.device("Борис", **PHONE)
    for device in devices:
        device.add_init_script(FAST_FORWARD)
    friends.invite(devices[0], choose=one_minute)
    friends.join(devices[1])
    inviter, guest = tabs = friends.inviter, friends.guest
    friends.play("c3-d4")
    inviter.click("g3", "h4")
    guest.play("f6-g5")
    friends.note("f6-g5", "g3-h4")
    friends.expect_agreement()

    guest.open("#/settings")
    expect(inviter.status).to_contain_text("The clocks run all the same.")
    guest.page.go_back()
    friends.expect_both("direct")
    for tab in tabs:
        tab.page.evaluate("speed = 5")
    for tab in tabs:
        expect(tab.status).to_contain_text("Black ran out of time.")
    friends.expect_agreement()
    clocks = [tab.page.locator(".clock").all_inner_texts() for tab in tabs]
    assert clocks[0] == clocks[1][::-1]
    assert [tab.games()[0].result for tab in tabs] == ["1-0", "1-0"]


def test_whole_game_through_a_restarting_relay_that_reads_nothing(on_request, make_friends, rig):
    """With no WebRTC and a clock ten minutes slow, to a draw whose count outlives a reload."""
    game = first_game(lambda game: game.outcome.reason is Reason.SMALL_ENDING and game.ply < 65)
    friends, sent = make_friends(**NO_WEBRTC), []
    devices = friends.device("Aigerim", clock_ahead=-600), friends.device("Борис", **PHONE)
    for device in devices:
        device.on("page", lambda p: p.on("websocket", lambda s: s.on("framesent", note)))

    def note(frame):
        sent.append(frame)

    friends.invite(devices[0])
    friends.join(devices[1], "relayed")
    friends.play(*game.moves[:10])
    rig.relay.close()
    expect_state(friends.guest, "no-relay")
    expect(friends.guest.board).not_to_have_attribute("data-connected", "")
    friends.send(friends.inviter, str(game.moves[10]))
    expect(friends.inviter.status).to_contain_text("saved here, not sent yet.")
    rig.relay.start()
    friends.play(*game.moves[11:-4])
    friends.guest.reload()
    for tab in (friends.inviter, friends.guest):
        expect(tab.status).to_contain_text("Draw in 2 moves: small ending")
    friends.play(*game.moves[-4:])
    expect(friends.guest.status).to_contain_text("must be won within 5 moves")
    friends.expect_agreement()

    events = [json.loads(frame)[1] for frame in sent if frame.startswith('["EVENT"')]
    sealed = [event["content"].rpartition("~")[2][1:] for event in events]
    assert game.ply < len(sealed) < 3 * game.ply
    seen = "".join(sent).encode() + b"".join(base64.urlsafe_b64decode(s + "==") for s in sealed)
    secrets = ["Aigerim", "Борис", json.dumps("Борис"), friends.route[7:57], '"type"']
    secrets += [f" {move} " for move in game.moves]
    assert not [secret for secret in secrets if secret.encode() in seen]


def test_swapped_codes_connect_with_no_relay(on_request, make_friends, show_to_camera):
    friends = make_friends(relays=[])
    friends.invite()
    inviter = friends.inviter
    expect_state(inviter, "no-relay")
    inviter.press("Swap codes")
    offer = inviter.page.input_value("#own-code")
    inviter.press("Copy")
    expect(inviter.page.locator("dialog .toast")).to_have_text("Copied")
    guest = friends.guest = friends.tab(friends.device(**PHONE)).open("#/play/friend")
    show_to_camera(inviter.page.locator("svg.qr"))
    guest.press("Scan")
    reply = guest.page.input_value("#own-code")
    assert len(reply) < 200

    inviter.press("Close", "Swap codes")
    for wrong, complaint in ((offer, "not your friend's code"), (f"{reply[:-4]}0000", "old code")):
        inviter.page.fill("#pasted", wrong)
        inviter.press("Connect")
        expect(inviter.page.get_by_role("alert")).to_contain_text(complaint)
    inviter.page.fill("#pasted", f"Here is my code: {reply}. See you!")
    inviter.press("Connect")
    friends.expect_both("direct")
    friends.play(*SHORT_WIN.moves[:2])
    guest.open("#/settings").page.go_back()
    friends.expect_both("direct")
    inviter.press("More")
    inviter.page.get_by_text("If your friend cannot get in").click()
    inviter.press("Swap codes", "Close")
    friends.play(SHORT_WIN.moves[2])
    friends.expect_agreement()


@pytest.mark.parametrize("habit", ["sign_in", "private_mail"])
def test_hundred_squares_through_a_relay_that_demands_sign_in(on_request, make_friends, rig, habit):
    """The guest's clock is ten minutes fast."""
    friends = make_friends(relays=[rig.harsh_relay(habit)], **NO_WEBRTC)
    friends.invite(choose=lambda page: page.select_option("main select", "international"))
    friends.join(friends.device(clock_ahead=600), "relayed")
    friends.play("32-28", "19-23", "28x19", "14x23")
    friends.guest.press("Resign", "Resign")
    expect(friends.inviter.status).to_contain_text("You won!")
    friends.expect_agreement()


def test_whole_game_through_a_rationed_relay(on_request, make_friends, rig):
    """Ten events, then two every three minutes: a quarter of an hour."""
    friends = make_friends(relays=[rig.harsh_relay("rationed")], **NO_WEBRTC)
    friends.invite()
    friends.join(state="relayed")
    tabs = friends.inviter, friends.guest
    for ply, move in enumerate(SHORT_WIN.moves[:9]):
        tabs[ply % 2].page.wait_for_selector("#board.movable", timeout=400_000)
        friends.send(tabs[ply % 2], str(move))
    friends.guest.page.wait_for_selector("#board.movable", timeout=400_000)
    friends.guest.press("Resign", "Resign")
    expect(friends.inviter.status).to_contain_text("You won!", timeout=400_000)
