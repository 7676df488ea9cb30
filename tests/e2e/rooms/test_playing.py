"""Whole games on each path, and everything that needs the other's consent."""

import base64
import json
import re

from playwright.sync_api import expect

from shashki.room.state import Role
from shashki.rules import INTERNATIONAL, Color, Game, Reason
from tools.browser.tab import PHONE
from tools.rooms.friends import NO_WEBRTC, expect_state
from tools.rooms.games import first_game

SHORT_WIN = first_game(lambda game: game.ply < 30)


def test_whole_game_from_invitation_to_result_then_a_new_round(friends):
    inviter, guest = friends.inviter, friends.guest
    assert guest.centre("b8")[1] > guest.centre("a1")[1]
    expect(guest.page.locator(".far")).to_have_text("AigerimConnected directly")
    expect(inviter.page).to_have_title(re.compile("^Your move"))
    expect(guest.board).not_to_have_class(re.compile("movable"))
    guest.page.evaluate("""() => {
      document.hasFocus = () => false;
      shashki.tone = (hertz) => (window.called ||= hertz === 780);
    }""")
    friends.play(SHORT_WIN.moves[0])
    guest.page.wait_for_function("() => window.called")
    expect(guest.page).to_have_title(re.compile("^Your move"))
    expect(inviter.page).not_to_have_title(re.compile("Your move"))
    friends.play(*SHORT_WIN.moves[1:])
    expect((inviter if SHORT_WIN.outcome.winner is Color.WHITE else guest).status).to_contain_text(
        "You won!"
    )
    friends.expect_agreement()
    for tab, side in ((inviter, Color.WHITE), (guest, Color.BLACK)):
        [saved] = tab.games()
        assert (saved.game.moves, saved.player) == (SHORT_WIN.moves, side)
        assert saved.tags == {"White": "Aigerim", "Black": "Борис"}

    guest.press("New round", "Keep the colours")
    inviter.press("Decline")
    expect(guest.status).to_contain_text("declines a new round")
    guest.press("New round", "Swap colours")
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


def test_requests_declined_granted_and_crossed(friends, hold_after_storing):
    inviter, guest = friends.inviter, friends.guest

    def cross(by_guest, by_inviter):
        """The inviter acts while the guest's act is still on its way."""
        release = hold_after_storing(guest)
        by_guest()
        expect(guest.status).to_contain_text("Sending")
        by_inviter()
        release()

    def new_round():
        cross(*(lambda t=t: t.press("New round", "Keep the colours") for t in (guest, inviter)))
        friends.game = Game()
        friends.play("c3-d4", "f6-g5")

    friends.play("c3-d4", "f6-g5")
    guest.press("Previous move")
    inviter.press("Draw")
    expect(guest.page).to_have_title(re.compile("offers a draw"))
    guest.press("Decline")
    expect(inviter.status).to_contain_text("declines the draw")
    guest.press("Take back")
    inviter.press("Decline")
    expect(guest.status).to_contain_text("declines the take-back")
    friends.expect_agreement()

    cross(lambda: guest.press("Take back"), lambda: inviter.press("Take back"))
    guest.press("Accept")
    friends.game = Game()
    friends.expect_agreement()

    friends.play("a3-b4")
    cross(lambda: guest.press("Draw"), lambda: inviter.press("Draw"))
    for tab in (inviter, guest):
        expect(tab.status).to_contain_text("The players agreed to a draw.")

    new_round()
    inviter.press("Resign")
    cross(lambda: guest.press("Resign", "Resign"), lambda: inviter.press("Resign"))
    expect(guest.status).to_contain_text("White resigned.")
    friends.expect_agreement()

    new_round()
    cross(lambda: guest.press("Resign", "Resign"), lambda: friends.send(inviter, "b2-c3"))
    expect(inviter.status).to_contain_text("Black resigned.")
    friends.expect_agreement()
    assert friends.record(guest).state.round.resigned is Role.GUEST

    new_round()
    guest.press("Draw")
    inviter.press("Accept")
    expect(guest.status).to_contain_text("The players agreed to a draw.")
    friends.expect_agreement()
    for tab in (inviter, guest):
        assert [g.result for g in tab.games()] == ["1/2-1/2", "0-1", "1-0", "1/2-1/2"]


def test_whole_game_through_a_restarting_relay_that_reads_nothing(make_friends, rig):
    """With no WebRTC and clocks five minutes apart, to a draw whose count outlives a reload."""
    game = first_game(lambda game: game.outcome.reason is Reason.SMALL_ENDING and game.ply < 65)
    friends, sent = make_friends(**NO_WEBRTC), []
    devices = friends.device("Aigerim", clock_ahead=300), friends.device("Борис", **PHONE)
    for device in devices:
        device.on("page", lambda p: p.on("websocket", lambda s: s.on("framesent", note)))

    def note(frame):
        sent.append(frame)

    friends.invite(devices[0])
    friends.join(devices[1], "relayed")
    friends.play(*game.moves[:10])
    rig.relay.stop()
    expect_state(friends.guest, "no-relay")
    expect(friends.guest.board).not_to_have_attribute("data-connected", "")
    rig.relay.start()
    friends.play(*game.moves[10:-4])
    friends.guest.reload()
    for tab in (friends.inviter, friends.guest):
        expect(tab.status).to_contain_text("Draw in 2 moves: small ending")
    friends.play(*game.moves[-4:])
    expect(friends.guest.status).to_contain_text("must be won within 5 moves")
    friends.expect_agreement()

    events = [json.loads(frame)[1] for frame in sent if frame.startswith('["EVENT"')]
    sealed = [event["content"][1:] for event in events if event["content"][0] in "rp"]
    assert len(sealed) > 2 * game.ply
    seen = "".join(sent).encode() + b"".join(base64.urlsafe_b64decode(s + "==") for s in sealed)
    secrets = ["Aigerim", "Борис", json.dumps("Борис"), friends.route[7:], '"type"']
    secrets += [f" {move} " for move in game.moves]
    assert not [secret for secret in secrets if secret.encode() in seen]


def test_whole_game_by_swapped_codes_with_no_relay(make_friends, show_to_camera):
    friends = make_friends(relays=[])
    friends.invite()
    inviter = friends.inviter
    expect_state(inviter, "no-relay")
    inviter.press("Swap codes")
    offer = inviter.page.input_value("#own-code")
    guest = friends.guest = friends.tab(friends.device(**PHONE)).open("#/play/friend")
    guest.page.fill("#pasted", f"Play with me: {offer} !")
    guest.press("Open")
    assert len(guest.page.input_value("#own-code")) < 200

    inviter.page.fill("#pasted", offer)
    inviter.press("Connect")
    expect(inviter.page.get_by_role("alert")).to_contain_text("not your friend's code")
    show_to_camera(guest.page.locator("svg.qr"))
    inviter.press("Scan")
    friends.expect_both("direct")
    friends.play(*SHORT_WIN.moves)
    expect(inviter.status).to_contain_text("won")
    friends.expect_agreement()


def test_invitation_carries_the_hundred_square_game(make_friends):
    friends = make_friends()
    friends.invite(variant=INTERNATIONAL)
    friends.join(friends.device(clock_ahead=-300))
    friends.play("32-28", "19-23", "28x19", "14x23")
    friends.expect_agreement()
