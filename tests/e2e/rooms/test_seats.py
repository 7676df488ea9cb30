"""Who holds a seat, and what everyone else is told."""

from playwright.sync_api import expect

from shashki.store.ids import now
from tools.rooms.friends import expect_state

DAY = 24 * 60 * 60


def test_second_tab_takes_the_seat_over_and_the_first_takes_it_back(friends):
    friends.play("c3-d4")
    first = friends.guest
    friends.join(first.page.context)
    expect(first.page.locator("main")).to_contain_text("Your seat is open in another tab")
    friends.play("f6-g5", "b2-c3")
    first.press("Play here")
    expect_state(friends.guest, "elsewhere")
    friends.guest = first
    friends.play("g5-h4")
    friends.expect_agreement()


def test_third_visitor_is_turned_away_until_the_seat_is_offered_again(friends):
    inviter, old_guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    before = inviter.records()
    third = friends.tab().open(friends.route)
    expect(third.page.locator("main")).to_contain_text("This room is full")
    assert (inviter.records(), third.records()) == (before, {})
    friends.play("f6-g5")

    old_guest.open("#/")
    inviter.press("New link", "New link")
    new_route = inviter.page.input_value("#invitation").removeprefix(friends.site)
    friends.guest = third.open(new_route)
    friends.play("b2-c3", "g5-h4")
    friends.expect_agreement()
    old_guest.open(friends.route)
    expect(old_guest.page.locator("main")).to_contain_text("Your seat is lost")


def test_of_two_guests_arriving_together_exactly_one_is_seated(on_request, make_friends):
    friends = make_friends()
    friends.invite()
    friends.inviter.open("#/")
    visitors = [friends.tab().open(friends.route) for _ in range(2)]
    # Both are at the door, and both knock when the inviter comes back and calls.
    friends.inviter.open(friends.route)
    for visitor in visitors:
        expect_state(visitor, "(direct|relayed|full)")
    [friends.guest] = [visitor for visitor in visitors if visitor.board.count()]
    friends.play("c3-d4", "f6-g5")
    friends.expect_agreement()


def test_room_expires_after_seven_idle_days_and_its_game_stays(friends):
    inviter, guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    guest.open("#/")
    guest.page.evaluate(f"clockAhead = {7 * DAY - 600}")
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_have_count(1)
    guest.page.evaluate(f"clockAhead = {7 * DAY}")
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_have_count(0)
    guest.open(friends.route)
    inviter.page.evaluate(f"clockAhead = {7 * DAY}")
    for tab in (inviter, guest):
        expect(tab.page.locator("main")).to_contain_text("This room has expired")
        [game] = tab.games()
        assert game.moves.texts == ("c3-d4",)
        assert game.created < now() + 1000 * DAY


def test_damaged_link_lost_key_and_leaving_each_have_their_sentence(make_friends):
    friends = make_friends()
    friends.invite()
    tab, main = friends.inviter, friends.inviter.page.locator("main")
    expect(tab.status).to_contain_text("Waiting for a friend")
    tab.press("Copy")
    expect(tab.page.locator(".toast")).to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == friends.link

    tab.open(friends.route[:-1])
    expect(main).to_contain_text("This invitation is damaged")
    tab.page.evaluate(
        "new Promise((r) => (indexedDB.deleteDatabase('shashki-seats').onsuccess = r))"
    )
    tab.open(friends.route)
    expect(main).to_contain_text("Your seat is lost")

    tab.page.get_by_role("link", name="Make a new room").click()
    tab.page.click("#invite")
    tab.page.wait_for_selector("#invitation")
    tab.press("More", "Leave", "Leave")
    expect(main).to_contain_text("You have left this room")
    expect(tab.open("#/").page.locator("a[href^='#/room/']")).to_have_count(0)
