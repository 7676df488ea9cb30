"""Home's question and Today, the ladder, the styles, and what the coach and the puzzles add."""

import re

from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from shashki.notation import parse_fen, write_fen
from shashki.rules import Color
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import Mode
from shashki.store.records.setup import Setup
from tools.puzzles.collection import FILE
from tools.rooms.games import first_game

PUZZLES = PuzzleSet(FILE.read_bytes())
WIN = first_game(lambda game: game.ply < 40 and game.outcome.winner is Color.WHITE)
PIXEL = """() => [...document.querySelector("#board canvas").getContext("2d")
  .getImageData(30, 30, 1, 1).data].every((level) => level === 255)"""


def almost_won():
    saved = Setup(level="rung-1").new_game(Mode.COMPUTER, 0)
    return saved.with_game(WIN.until(WIN.ply - 1))


def on_board(tab):
    return next(p for p in PUZZLES.by_id.values() if parse_fen(p.fen) == tab.position())


def test_newcomer_answers_solves_the_days_puzzles_and_has_a_streak(on_request, shared_tab):
    tab, page = shared_tab, shared_tab.page
    tab.open("#/").press("I have never played")
    page.wait_for_url(re.compile("#/learn/"))
    tab.open("#/").page.get_by_role("link", name="Puzzles 0 of 3").click()
    for number in (1, 2, 3):
        expect(tab.status).to_contain_text("Find the one move")
        puzzle = on_board(tab)
        tab.play(*puzzle.line[::2])
        expect(page.locator(".heading")).to_contain_text(f"{number} of 3")
        if number < 3:
            tab.press("Next")
    expect(tab.status).to_contain_text("Today's puzzles are done!")
    tab.press("To the start")
    tab.expect_position(puzzle.position)
    expect(tab.open("#/").page.locator(".today")).to_contain_text(
        re.compile("1 day in a row.*3 of 3")
    )

    tab.open("#/puzzles/next/streak")
    puzzle = on_board(tab)
    tab.play(next(str(m) for m in puzzle.position.legal_moves if str(m) != puzzle.line[0]))
    expect(tab.status).to_contain_text("The streak ends at 0")
    tab.press("New streak")
    expect(tab.status).to_contain_text("Find the one move")


def test_win_earns_a_star_and_leads_to_the_next_opponent(shared_tab):
    tab, page = shared_tab, shared_tab.page
    saved = almost_won()
    tab.write({GAMES.prefix + saved.id: GAMES.format.encode(saved)})
    tab.open(f"#/play/computer?game={saved.id}")
    expect(page.locator(".far")).to_have_text("Suslik")
    tab.play(str(WIN.moves[-1]))
    expect(tab.status.get_by_role("img")).to_have_accessible_name("Stars: 1 of 3")
    tab.press("Next opponent")
    expect(page.get_by_role("radio", name="Hedgehog")).to_be_checked()
    tab.press("Start the game")
    expect(page.locator(".far")).to_have_text("Hedgehog")


def test_demonstration_is_marked_and_stepping_back_ends_it(shared_tab):
    tab = shared_tab.open("#/play/coach?fen=W:Wc5,e5,h6:Ba5,e7,g3")
    tab.play("c5-b6")
    expect(tab.status).to_contain_text("Blunder")
    game = tab.position()
    tab.press("Show me")
    expect(tab.status).to_contain_text("This is not the game")
    expect(tab.board).not_to_have_attribute("data-fen", write_fen(game))
    tab.press("Previous move", "Back to the game")
    tab.expect_position(game)
    expect(tab.status).to_contain_text("Blunder")


def test_high_contrast_reaches_the_canvas(shared_tab):
    page = shared_tab.open("#/settings").page
    page.get_by_role("group", name="Squares").get_by_label("High contrast").check()
    shared_tab.open("#/play/local")
    page.wait_for_function(PIXEL)
