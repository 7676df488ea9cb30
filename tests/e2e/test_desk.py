"""The explorer, collections, the repertoire, ballots and drawing."""

import re

from playwright.sync_api import expect

from shashki.app.library.importing import SMALL_FILE

GAMES = """[White "Блиндер Б."][Black "Ким"][Date "1950"] 1. cd4 {[%eval 0.1] Центр} ba5 2. dc5 1-0
[White "Блиндер С."][Black "Миротин Б."][Date "1960"] 1. cd4 fg5 1/2-1/2
[White "Ким"][Black "Блиндер Б."][Date "1960"] 1. ab4 ba5 0-1
"""


def imported(tab, name, data):
    tab.open("#/games").press("Import")
    tab.page.set_input_files("#pdn-file", {"name": name, "mimeType": "text/plain", "buffer": data})
    return tab.page.locator("#report:not([data-running])")


def test_from_a_surname_to_the_players_moves_and_a_game(on_request, shared_tab):
    tab, page = shared_tab, shared_tab.page
    expect(imported(tab, "club.pdn", GAMES.encode())).to_contain_text("Games added3")
    page.fill("#search", "Блиндер Б.")
    expect(page.locator("#found")).to_have_text("2 games")
    page.get_by_role("link", name="Блиндер Б. · 2").click()
    expect(page.locator("section", has_text="With White")).to_contain_text(
        "The Stake (Kol)1+1 =0 −0100%"
    )
    page.get_by_role("link", name="Explore these games").first.click()
    moves = page.locator("#explored:not([aria-busy]) button.played")
    expect(moves).to_have_text([re.compile("^c3-d41White won 1")])
    page.locator(".filters summary").click()
    tab.press("Clear the filters")
    expect(moves).to_have_text([re.compile("^c3-d42"), re.compile("^a3-b41")])
    moves.first.click()
    expect(moves).to_have_text([re.compile("^b6-a51"), re.compile("^f6-g51")])
    page.locator("#explored-games a").first.click()
    tab.ready().press("Moves")
    expect(page.locator("#tree [aria-current]")).to_have_text("1.c3-d4")
    expect(page.locator("#tree .comment")).to_have_text("Центр")

    page.mouse.move(*tab.centre("b6"))
    page.mouse.down(button="right")
    page.mouse.move(*tab.centre("a5"))
    page.mouse.up(button="right")
    tab.press("Draw on the board", "Red")
    tab.click("d4", "d4")
    assert "{[%csl Rd4] [%cal Bb6a5] [%eval 0.1] Центр}" in tab.copied(
        "Done", "Share", "Copy the PDN"
    )
    tab.button("Show the whole line").first.click()
    page.locator("#lines .move").nth(1).click()
    expect(tab.board).to_have_attribute("data-fen", re.compile("^B"))


def test_a_worker_reads_a_large_file_into_a_collection_that_goes_as_one(shared_tab):
    tab, filler = shared_tab, "{" + "Примечание к партии. " * 100 + "}"
    text = "".join(f'[White "Семёнов"][Round "{n}"]\n1. cd4 {filler} *\n' for n in range(140))
    assert len(text) > SMALL_FILE
    with tab.page.expect_worker():
        report = imported(tab, "Кубок.pdn", text.encode("cp866"))
        tab.press("Add to Games")
    expect(report).to_contain_text("Games added140")
    expect(tab.page.locator("#games li").first).to_contain_text("Семёнов")
    tab.press("Collections")
    expect(tab.page.locator(".collections")).to_have_text("Кубок140 games")
    with tab.page.expect_download() as download:
        tab.press("Export")
    assert download.value.path().read_text("utf-8").count("Семёнов") == 140
    tab.press("Collections", "Delete", "Delete")
    expect(report).to_contain_text("Games deleted140")
    assert tab.games() == []


def test_a_line_is_added_drilled_and_compared_with_a_game_from_a_ballot(shared_tab):
    tab, page = shared_tab, shared_tab.page
    tab.open("#/analysis?variant=russian").play("c3-d4", "b6-a5", "d4-c5")
    tab.press("Openings", "For White")
    tab.open("#/play/computer?variant=russian").play("a3-b4")
    tab.open("#/learn/repertoire")
    expect(page.locator("#departures")).to_contain_text(
        "You played 1. a3-b4, and your line has c3-d4"
    )
    page.get_by_role("link", name="Repeat now: 1").click()
    tab.ready().play("c3-d4", "d4-c5")
    expect(tab.status).to_contain_text("You know this line!")
    tab.press("Next")
    expect(page.locator(".own-line")).to_contain_text("The Stake (Kol) · Again in 3 days")

    tab.open("#/play/ballot").page.get_by_role("link", name="Play Black").click()
    tab.press("Start the game")
    # A game with no move is not kept.
    page.wait_for_selector("#board.movable")
    tab.play(str(tab.position().legal_moves[0]))
    tab.press("Resign", "Resign", "Change colours", "Start the game")
    first, second = tab.games()[-2:]
    assert (first.player.value, second.player.value) == ("black", "white")
    assert first.game.start == second.game.start != tab.games()[0].game.start
