"""Watch links, through relays that others wrote."""

import re

from playwright.sync_api import expect

from shashki.notation import write_fen

#: Whether an element's lower edge is on the screen, with nothing over it, before any scrolling.
IS_UNCOVERED = """(element) => {
  scrollTo(0, 0);
  const { x, bottom } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + 20, bottom - 2));
}"""


def watch_route(tab):
    return tab.page.input_value("#watch-link").removeprefix(tab.site)


def test_room_is_watched_until_its_link_is_stopped(on_request, make_friends):
    friends = make_friends()
    friends.invite(query="?clock=180-2")
    friends.join()
    inviter, guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    route = watch_route(guest.open(guest.page.url.removeprefix(friends.site) + "?watch"))
    guest.press("Close")
    expect(inviter.status).to_contain_text("Your friend has made a link to watch this game.")

    parent = friends.tab().open(route)
    parent.expect_position(friends.game.position)
    expect(parent.page).to_have_title(re.compile("^Aigerim . Борис"))
    guest.reload()
    friends.play("f6-g5", "b2-c3")
    parent.expect_position(friends.game.position)
    clocks = [tab.page.locator("[data-clock=black]") for tab in (parent, inviter)]
    seen, true = (int(clock.get_attribute("data-seconds")) for clock in clocks)
    assert abs(seen - true) <= 2
    parent.click("g5", "h4")
    expect(parent.page.locator(".moves .move")).to_have_count(3)
    expect(parent.page.get_by_role("button", name=re.compile("nalys"))).to_have_count(0)
    assert parent.records() == {}

    guest.press("More", "Ask to stop the clocks")
    inviter.press("Accept")
    for tab in (inviter, guest, parent):
        expect(tab.status.locator("strong")).to_have_text("The clocks are stopped")
        expect(tab.page.locator(".paused .clock")).to_have_count(2)
    guest.page.set_viewport_size({"width": 360, "height": 740})
    expect(guest.button("Ask to start the clocks")).to_be_visible()
    assert guest.page.locator("#actions").evaluate(IS_UNCOVERED)
    guest.press("Ask to start the clocks")
    inviter.press("Accept")
    expect(parent.status).to_contain_text("You are watching.")

    guest.press("Resign", "Resign")
    expect(parent.status).to_contain_text("Black resigned")
    expect(guest.status).to_contain_text("Your friend won")
    assert guest.page.locator("#actions").evaluate(IS_UNCOVERED)
    parent.press("Analyse")
    expect(parent.page).to_have_url(re.compile("#/analysis"))
    parent.expect_position(friends.game.position)
    guest.press("More", "Watch link", "Stop showing")
    expect(parent.open(route).page.locator("main")).to_contain_text("no longer shown")
    expect(inviter.status).not_to_contain_text("watch")
    expect(parent.open(route[:-3]).page.locator("main")).to_contain_text("This link is damaged")


def test_two_real_boards_are_shown_on_one_page(make_friends, second_relay):
    friends = make_friends(relays=[second_relay])
    first, hall = friends.tab().open("#/play/local"), friends.tab()
    first.play("c3-d4")
    first.press("Go live", "Make the link")
    route = watch_route(first)
    first.page.get_by_role("textbox", name="White", exact=True).fill("Ким")
    first.press("Close")
    other = hall.open("#/play/local?watch").page.input_value("#watch-link")

    hall.open(route).expect_position(first.position())
    hall.press("Several boards")
    hall.page.fill("#pasted", f"Board two: {other}.")
    hall.press("Add")
    boards = hall.page.locator(".live-board")
    expect(boards).to_have_count(2)
    expect(boards.first).to_contain_text("Ким")
    first.reload().play("f6-g5")
    expect(first.page.locator(".moves .move")).to_have_count(2)
    expect(boards.first).to_have_attribute("data-fen", write_fen(first.position()))
    first.press("On air", "Stop showing")
    expect(boards.first).to_have_attribute("data-watch", "stopped")
