"""Who holds a seat, and what everyone else is told."""

from playwright.sync_api import expect

from shashki.store.core.ids import now
from tools.browser.tab import PHONE
from tools.rooms.friends import expect_state

DAY = 24 * 60 * 60


def test_second_tab_takes_the_seat_over_and_the_first_takes_it_back(friends):
    friends.play("c3-d4")
    first = friends.guest
    friends.join(first.page.context)
    expect(first.page.locator("main")).to_contain_text("Another tab has taken your seat")
    friends.play("f6-g5", "b2-c3")
    first.press("Play here")
    expect_state(friends.guest, "elsewhere")
    friends.guest = first
    friends.play("g5-h4")
    friends.expect_agreement()


def test_third_visitor_is_turned_away_until_the_seat_is_offered_again(friends):
    inviter, old_guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    third = friends.tab().open(friends.route)
    expect(third.page.locator("main")).to_contain_text("This room is full")

    hint = third.page.get_by_role("link", name="Change the player")
    expect(hint).to_have_count(0)
    third.open("#/settings/players").page.fill("#new-player", "Dana")
    third.press("Add a player")
    third.open(friends.route)
    expect(hint).to_be_visible()

    third.press("It is my own game", "I was invited")
    expect(inviter.status).to_contain_text("it may be somebody else")
    third.press("Cancel the request")
    expect(inviter.status).not_to_contain_text("asks for your friend's seat")
    third.page.wait_for_selector(".home")

    def offer():
        inviter.press("More")
        inviter.page.get_by_text("If your friend cannot get in").click()
        inviter.press("New link for my friend", "New link")
        expect(inviter.status).to_contain_text("A new link is open")
        return inviter.page.input_value("#invitation").removeprefix(friends.site)

    cancelled = offer()
    inviter.reload().press("Cancel")
    expect(inviter.status).not_to_contain_text("A new link is open")
    expect_state(third.open(cancelled), "seat-refused")
    friends.play("f6-g5")

    friends.guest = third.open(offer())
    friends.play("b2-c3", "g5-h4")
    friends.expect_agreement()
    expect_state(old_guest, "seat-lost")


def test_move_link_without_the_seat_shows_the_game_and_the_seat_comes_back(friends):
    old, guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    old.page.close()
    friends.send(guest, "f6-g5")
    new = friends.inviter = friends.tab(friends.device("Aigerim")).open(friends.move_link(guest))
    expect_state(new, "no-seat")
    new.expect_position(friends.game.position)
    assert new.centre("a1")[1] > new.centre("b8")[1]
    assert (new.records(), new.page.locator("main").get_by_text("analysis").count()) == ({}, 0)

    new.press("Ask for my seat back")
    number = new.page.locator(".outside > strong").inner_text()[-4:]
    expect(guest.status).to_contain_text(f"shows the number {number}.")
    guest.press("Give the seat")
    friends.play("b2-c3")

    new.press("More", "Play on from another device")
    route = new.page.input_value("#seat-link").removeprefix(friends.site)
    friends.inviter = friends.tab(old.page.context).open(route)
    friends.expect_both("direct")
    friends.play("g5-h4", "a1-b2")
    friends.expect_agreement()
    expect_state(new, "seat-lost")


def test_leaving_before_being_seated_and_then_for_good(make_friends):
    friends = make_friends()
    friends.invite()
    inviter = friends.inviter
    inviter.page.close()
    guest = friends.guest = friends.tab(friends.device(**PHONE)).open(friends.route)
    guest.press("More", "Leave", "Leave")
    expect_state(guest, "left")
    inviter = friends.inviter = friends.reopened(inviter)
    expect_state(inviter, "waiting")
    guest.open(friends.route)
    friends.expect_both("direct")
    friends.play("c3-d4")

    guest.press("More", "Leave", "Leave")
    expect(inviter.status).to_contain_text("Your friend has left the room")
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_have_count(0)
    assert [game.moves.texts for tab in (inviter, guest) for game in tab.games()] == [
        ("c3-d4",)
    ] * 2
    inviter.page.get_by_role("link", name="Make a new room").click()
    inviter.page.wait_for_selector("#invite")


def test_of_two_guests_who_moved_while_the_inviter_was_away_one_is_seated(on_request, make_friends):
    friends = make_friends()
    friends.invite()
    friends.send(friends.inviter, "c3-d4")
    route = friends.move_link(friends.inviter)
    friends.inviter.page.close()
    visitors = [friends.tab().open(route) for _ in range(2)]
    for visitor in visitors:
        visitor.play("f6-g5")
    friends.note("f6-g5")
    friends.inviter = friends.reopened(friends.inviter)
    for visitor in visitors:
        expect_state(visitor, "(direct|relayed|full)")
    [friends.guest] = [visitor for visitor in visitors if visitor.board.count()]
    visitors.remove(friends.guest)
    expect(visitors[0].page.locator("main")).to_contain_text("your move does not count")
    friends.play("b2-c3")
    friends.expect_agreement()


def test_room_expires_after_thirty_idle_days_and_its_game_stays(on_request, friends):
    inviter, guest = friends.inviter, friends.guest
    friends.play("c3-d4")
    guest.open("#/")
    guest.page.evaluate(f"clockAhead = {30 * DAY - 600}")
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_have_count(1)
    guest.page.evaluate(f"clockAhead = {30 * DAY}")
    expect(guest.open("#/").page.locator("a[href^='#/room/']")).to_have_count(0)
    guest.open(friends.route)
    inviter.page.evaluate(f"clockAhead = {30 * DAY}")
    for tab in (inviter, guest):
        expect(tab.page.locator("main")).to_contain_text("This room has expired")
        expect(tab.open("#/").open("#/games").page.locator("#games li")).to_have_count(1)
        [game] = tab.games()
        assert game.moves.texts == ("c3-d4",)
        assert game.created < now() + 1000 * DAY


def test_damaged_link_and_lost_key_each_have_their_sentence(make_friends):
    friends = make_friends()
    friends.invite()
    tab, main = friends.inviter, friends.inviter.page.locator("main")
    expect(tab.status).to_contain_text("Waiting for a friend")
    tab.press("Copy")
    expect(tab.page.locator(".toast")).to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == friends.link

    tab.open("#/play/friend").page.click("summary")
    for choice in ("Black", "3+2"):
        tab.page.get_by_label(choice, exact=True).check()
    tab.page.get_by_role("link", name="Set up a starting position").click()
    tab.page.wait_for_selector("#board")
    tab.click("d4")
    tab.press("Play from here")
    for choice in ("Black", "3+2"):
        expect(tab.page.get_by_label(choice, exact=True)).to_be_checked()

    tab.open(friends.route[:-1])
    expect(main).to_contain_text("This link is damaged")
    tab.reload().page.evaluate(
        "new Promise((r) => (indexedDB.deleteDatabase('shashki-seats').onsuccess = r))"
    )
    tab.open(friends.route)
    expect(main).to_contain_text("Your seat is no longer here")

    tab.press("Ask for my seat back", "I sent the invitation", "Cancel the request")
    expect(tab.page.locator("a[href='#/play/friend']")).to_be_visible()
    expect(tab.page.locator("a[href^='#/room/']")).to_have_count(0)
