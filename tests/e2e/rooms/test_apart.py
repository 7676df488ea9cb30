"""Two players who are never there together."""

import re

import pytest
from playwright.sync_api import expect

from tools.browser.tab import PHONE
from tools.rooms.friends import expect_state
from tools.rooms.games import first_game

SHORT_WIN = first_game(lambda game: game.ply < 30)
BADGE = "navigator.setAppBadge = async (count) => (window.badge = count)"


@pytest.fixture(params=["resigned", "played out"])
def moves(request):
    """Each turn starts the app anew, so the whole game is a long test."""
    if request.param == "resigned":
        return SHORT_WIN.moves[:2]
    request.getfixturevalue("on_request")
    return SHORT_WIN.moves


def take_turns(friends, moves, arrive, depart):
    """One tab is open at a time. The loser's last turn ends the game, if the moves do not."""
    devices = friends.device("Aigerim"), friends.device("Борис", **PHONE)
    for device in devices:
        device.add_init_script(BADGE)
    friends.invite(devices[0])
    tab, ply = friends.inviter, 0
    while True:
        if ply < len(moves):
            friends.send(tab, str(moves[ply]))
        else:
            tab.press("Resign", "Resign")
        carried = depart(tab)
        results = [game.result for game in tab.games()]
        tab.page.close()
        ply += 1
        tab = arrive(friends.tab(devices[ply % 2]), carried)
        tab.expect_position(friends.game.position)
        if results:
            assert [(game.result, game.game.moves) for game in tab.games()] == [(*results, moves)]
            return tab


def test_whole_game_through_a_second_relay(make_friends, second_relay, moves):
    friends = make_friends(relays=[second_relay])

    def depart(tab):
        if friends.game.ply == 1:
            expect(tab.status).to_contain_text("You need not stay here.")
        else:
            expect(tab.status).to_contain_text(re.compile(r"is sent\.|Sent\."))
        return bool(tab.games())

    def arrive(tab, over):
        if over:
            expect(tab.open(friends.route).status).to_contain_text("won")
        if over or friends.game.ply == 1:
            return tab.open(friends.route)
        card = tab.open("#/").page.locator("main a.card").first
        expect(card).to_have_text(re.compile("(Aigerim|Борис) ?Your move"))
        tab.page.wait_for_function("() => window.badge === 1")
        card.click()
        return tab

    tab = take_turns(friends, moves, arrive, depart)
    expect_state(tab, "friend-away")


def test_whole_game_by_links_alone(on_request, make_friends):
    friends, sent = make_friends(relays=[]), []

    def depart(tab):
        expect(tab.status).to_contain_text(
            re.compile("saved here|not been told|not sent this link")
        )
        sent.append(friends.move_link(tab))
        assert len(friends.site + sent[-1]) < 700
        return sent[-1]

    tab = take_turns(friends, SHORT_WIN.moves, lambda tab, route: tab.open(route), depart)
    before, toast = tab.records(), tab.page.locator(".toast")
    tab.open(sent[-3])
    expect(toast).to_contain_text("That is an older link.")
    tab.open(sent[-2])
    expect(toast).to_contain_text("It is for your friend.")
    tab.open(sent[-1]).expect_position(friends.game.position)
    assert tab.records() == before
    for device in {each.page.context for each in friends.tabs}:
        card = friends.tab(device).open("#/").page.locator("a[href^='#/room/']")
        expect(card).to_contain_text("won")


def test_page_frozen_while_the_link_is_shared(on_request, make_friends):
    """As a phone does on the way to a messenger: no timer runs, and no socket is read."""
    friends = make_friends()
    phone = friends.device("Aigerim", **PHONE)
    phone.add_init_script("navigator.share = async ({ url }) => (window.shared = url)")
    friends.invite(phone)
    inviter = friends.inviter
    friends.send(inviter, "c3-d4")
    inviter.page.wait_for_selector("#move-link", state="attached")
    inviter.press("Share")
    route = inviter.page.evaluate("shared").removeprefix(friends.site)
    debugger = phone.new_cdp_session(inviter.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")

    guest = friends.guest = friends.tab(friends.device(**PHONE)).open(route)
    guest.page.get_by_label("What is your name?").fill("Борис")
    friends.send(guest, "f6-g5")
    expect(guest.status).to_contain_text("Your move is sent.")
    expect_state(guest, "friend-away")

    debugger.send("Debugger.disable")
    expect(guest.status).to_contain_text("Your friend has received your move.")
    expect(inviter.page.locator(".far .name")).to_have_text("Борис")
    friends.play("b2-c3")
    friends.expect_agreement()

    guest.page.close()
    inviter.press("Resign", "Resign")
    expect(inviter.status).to_contain_text(re.compile("White resigned.*Sent", re.S))
    assert [game.result for game in inviter.games()] == ["0-1"]
    inviter.press("New game", "Swap colours")
    expect(inviter.status).to_contain_text(re.compile("asked for a new game.*Sent", re.S))
    inviter.page.close()
    expect(friends.reopened(guest).status).to_contain_text(re.compile("You won!.*new game", re.S))


def test_say_tells_why_it_is_greyed_out(on_request, make_friends):
    friends = make_friends(relays=[])
    friends.invite()
    guest = friends.tab().open(friends.route)
    for _ in range(6):
        guest.press("Say", "Hello!")
    guest.press("Say")
    expect(guest.button("Hello!")).to_be_disabled()
    expect(guest.page.locator("dialog")).to_contain_text("once your friend has received")
