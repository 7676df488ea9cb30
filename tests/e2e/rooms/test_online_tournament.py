"""An online tournament, through a relay that others wrote."""

from playwright.sync_api import expect

from shashki.rules import Color, Position
from tools.browser.tab import PHONE

NAMES = "Аня", "Боря", "Вера", "Гоша"


def sent(tab):
    expect(tab.page.locator("[data-delivery]")).to_have_attribute("data-delivery", "sent")


def pair(organiser, number):
    organiser.page.click("#next-round")
    boards = organiser.page.locator(f'[data-round="{number}"]')
    expect(boards).to_have_count(2)
    sent(organiser)
    return [(b.get_attribute("data-white"), b.get_attribute("data-black")) for b in boards.all()]


def begin(white, black):
    """Each has been taken to the room, with no link and no tap."""
    white.play("c3-d4")
    black.play("b6-a5")
    expect(white.page.locator("[data-clock=white]")).to_be_visible()


def finish(loser, winner):
    loser.press("Resign", "Resign")
    expect(winner.status).to_contain_text("You won!")
    for tab in (loser, winner):
        tab.page.get_by_role("link", name="Back to the pairings").click()


def expect_points(tab, points):
    for name, each in zip(NAMES, points, strict=True):
        row = tab.page.locator(f'[data-player="{name}"]')
        expect(row).to_have_attribute("data-points", str(each))


def test_four_players_and_a_watcher(rig, device, on_request):
    site = rig.site()
    organiser, watcher = device(site).open("#/tournaments/new"), device(site)
    organiser.page.fill("#tournament-title", "Кубок")
    organiser.page.get_by_label("Online").check()
    organiser.page.get_by_label("15+10").check()
    organiser.press("Make the tournament")
    entry, watch = (organiser.page.input_value(f"#{n}-link") for n in ("tournament", "watch"))
    desk, players = organiser.page.url.removeprefix(site), {}
    for name in NAMES:
        tab = players[name] = device(site, PHONE).open(entry.removeprefix(site))
        tab.page.fill("#player-name", name)
        tab.page.press("#player-name", "Enter")
        expect(tab.page.locator(".message")).to_contain_text("You are in")
    watcher.open(watch.removeprefix(site))

    pairs = [[players[name] for name in each] for each in pair(organiser, 1)]
    organiser.page.goto("about:blank")
    for white, black in pairs:
        begin(white, black)
    for board in watcher.page.locator(".live-board").all():
        expect(board).to_have_attribute("data-fen", pairs[0][1].board.get_attribute("data-fen"))
    expect(watcher.page.locator(".live-board")).to_have_count(2)
    for white, black in pairs:
        finish(black, white)
    expect_points(watcher, (2, 2, 0, 0))
    expect_points(organiser.open(desk), (2, 2, 0, 0))

    for number in (2, 3):
        first, second = pair(organiser, number)
        begin(*(tabs := [players[name] for name in first]))
        finish(*tabs)
        if number == 2:
            organiser.page.click(f'[data-round="2"][data-white="{second[0]}"] [data-result="1-1"]')
            for name in second:
                players[name].page.get_by_role("link", name="Play", exact=True).click()
                players[name].page.locator(".today .card", has_text="Кубок").click()
        else:
            begin(*(tabs := [players[name] for name in second]))
            finish(*tabs)
    expect_points(organiser, (5, 3, 2, 2))
    organiser.page.click('[data-round="1"][data-white="Аня"] [data-result="0-2"]')
    for tab in (watcher, watcher.reload(), players["Вера"]):
        expect_points(tab, (3, 3, 2, 4))
    expect(watcher.page.locator(".message")).to_have_text("First place: Гоша")
    assert len(players["Вера"].games()) == 3


def test_the_organiser_plays_a_micro_match_with_a_ballot_by_turns(rig, device, on_request):
    site = rig.site()
    organiser, guest = device(site, PHONE).open("#/tournaments/new"), device(site, PHONE)
    for choice in ("Online", "A week by turns"):
        organiser.page.get_by_label(choice).check()
    organiser.page.get_by_label("Each pair plays").select_option("two-games")
    organiser.page.click("summary")
    organiser.page.get_by_label("Ballot for each round").select_option("russian")
    organiser.press("Make the tournament")
    entry = organiser.page.input_value("#tournament-link").removeprefix(site)
    for tab, name in zip((organiser, guest), NAMES, strict=False):
        tab.open(entry).page.fill("#player-name", name)
        tab.page.press("#player-name", "Enter")
        expect(organiser.page.locator(f'[data-player="{name}"]')).to_be_visible()
    guest.open("#/")
    organiser.page.click("#next-round")
    guest.page.click(".today .card.primary")
    for number, (white, black) in enumerate(((organiser, guest), (guest, organiser)), 1):
        for tab in (white, black):
            tab.page.locator(".own-game", has_text=f"Game {number}").click()
        position = white.position()
        assert position != Position.start()
        for tab in (white, black) if position.turn is Color.WHITE else (black, white):
            tab.expect_position(position)
            tab.play(str(move := position.legal_moves[0]))
            position = position.play(move)
        finish(guest, organiser)
    for tab in (organiser, guest):
        expect(tab.page.locator('[data-player="Аня"]')).to_have_attribute("data-points", "4")
