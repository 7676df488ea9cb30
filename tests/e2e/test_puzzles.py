"""Puzzles and My mistakes."""

import re

from playwright.sync_api import expect

from shashki.learn.lines import read_line
from shashki.learn.puzzles import PuzzleSet
from shashki.rules import Game
from tools.puzzles.collection import FILE

PUZZLES = PuzzleSet(FILE.read_bytes())


def test_solving_and_failing_puzzles(shared_phone):
    tab, (first, second, third) = shared_phone, PUZZLES.path[:3]
    tab.open("#/").page.get_by_role("link", name="Puzzles").click()
    tab.page.get_by_role("link", name="Starter path").click()
    tab.expect_position(first.fen)
    tab.play(*first.line[::2])
    expect(tab.status).to_contain_text("Solved!")

    tab.press("Next")
    tab.expect_position(second.fen)
    start = second.position
    wrong = next(move for move in start.legal_moves if str(move) != second.line[0])
    tab.play(str(wrong))
    expect(tab.status).to_contain_text(f"After {wrong}")
    expect(tab.board).to_have_attribute("data-fen", re.compile(f"^{second.fen[0]}"))
    assert tab.position() != start
    tab.press("Try again")
    tab.expect_position(second.fen)
    tab.press("Hint")
    expect(tab.status).to_contain_text(f"Move the piece on {second.line[0][:2]}")
    tab.press("Solution")
    tab.expect_position(Game(start, read_line(start, second.line)).position)
    tab.page.get_by_role("link", name="Analyse").click()
    expect(tab.page).to_have_url(re.compile("#/analysis"))
    tab.ready().expect_position(second.fen)

    long = next(puzzle for puzzle in PUZZLES.by_id.values() if len(puzzle.line) == 5)
    tab.open(f"#/puzzles/{long.id}").play(*long.line[::2])
    expect(tab.page.locator(".heading")).to_contain_text(re.compile(r"Your rating: \d+ \(\+\d+\)"))
    tab.open("#/puzzles/next/path").expect_position(third.fen)
    tab.open("#/puzzles/mistakes")
    expect(tab.page.get_by_role("link", name="From the puzzles")).to_contain_text("Again in 1 day")
    tab.open("#/puzzles/nonesuch")
    expect(tab.page.get_by_text("There is no such puzzle.")).to_be_visible()
    expect(tab.page.locator(".page-head")).to_contain_text(re.compile(r"2 of \d{4}"))


def test_a_blunder_with_the_coach_and_one_in_a_review_come_back_under_my_mistakes(shared_tab):
    tab = shared_tab
    coached, reviewed = "W:Wc5,e5,h6:Ba5,e7,g3", "W:Wd4,f2,g1,h2:Bc7,f4,f6,h4"
    tab.open(f"#/play/coach?fen={coached}").play("c5-b6")
    expect(tab.status).to_contain_text("Blunder")
    tab.open("#/puzzles")
    tab.page.get_by_role("link", name="1 position to repeat").click()
    tab.page.get_by_role("link", name="Repeat now: 1").click()
    tab.expect_position(coached)
    expect(tab.status).to_contain_text("c5-b6 was played here")
    tab.play("e5-f6")
    expect(tab.status).to_contain_text("White gives one man and takes two men")
    tab.press("Next")
    expect(tab.page.get_by_role("link", name="From a game")).to_contain_text("Again in 3 days")

    tab.open(f"#/analysis?fen={reviewed}").play("d4-e5")
    tab.page.get_by_text("Review", exact=True).click()
    tab.press("Review the game")
    expect(tab.page.locator("#accuracy")).to_be_visible()
    tab.records()
    tab.open("#/puzzles/next/mistakes").expect_position(reviewed)


def test_a_pasted_game_gives_mistakes_only_when_the_player_claims_a_side(shared_tab):
    tab = shared_tab
    fen = "W:Wd4,f2,g1,h2:Bc7,f4,f6,h4"
    tab.open("#/analysis").press("Open")
    tab.page.fill("#pasted", f'[White "Ким"] [FEN "{fen}"] 1. d4-e5 *')
    tab.press("Open")
    tab.expect_position(fen)
    tab.press("Review", "Review the game")
    expect(tab.page.get_by_label("Neither")).to_be_checked()
    assert not [key for key in tab.records() if key.startswith("progress/")]
    tab.page.get_by_role("radio", name="Ким").check()
    expect(tab.page.locator(".sides")).to_contain_text("in My mistakes: 1")
    expect(tab.open("#/games").page.locator("#games")).to_contain_text("accuracy")
    tab.open("#/puzzles/next/mistakes").expect_position(fen)
