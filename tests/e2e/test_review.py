"""The coach's lines on the board, the review beside it, and Guess the move."""

import re

from playwright.sync_api import expect

from shashki.app.analysis.link import game_query
from shashki.notation import read_pdn

MISSES_A_SHOT = "W:Wa1,a5,c1,d2,e1,e3,g1,h4:Bb8,c5,c7,d8,e5,e7,g7,h8"
MOVES = "c3-d4 b6-a5 d4-c5 d6:b4 a3:c5 a5-b4 c5:a3 f6-g5 g3-f4 g7-f6"
REVIEW_IS_STORED = """() => {
  shashki.listKeys("reviews/").then((keys) => (window.reviews = JSON.parse(keys)));
  return window.reviews?.length;
}"""


def test_show_me_plays_the_missed_shot_and_blunders_that_were_taken_back_count(shared_phone):
    tab = shared_phone.open(f"#/play/coach?fen={MISSES_A_SHOT}")
    tab.play("d2-c3")
    expect(tab.status).to_contain_text("White gives one man, takes four men")
    tab.press("Show me")
    expect(tab.square("h6")).to_have_attribute("aria-label", "h6, white king")
    for _ in range(2):
        tab.press("Try again")
        tab.play("d2-c3")
    tab.press("Try again")
    expect(tab.open("#/puzzles/weaknesses").page.locator("main")).to_contain_text("3A missed shot")


def test_a_game_is_reviewed_as_it_ends_and_its_mistakes_are_under_the_thumb(shared_phone):
    tab, page = shared_phone.open("#/play/local"), shared_phone.page
    tab.play(*MOVES.split())
    tab.press("Resign", "Black resigns")
    page.wait_for_function(REVIEW_IS_STORED, polling=100)
    tab.press("Analyse")
    expect(tab.status).to_contain_text(re.compile("The Stake.*decided by 3… a5-b4.*For Black"))
    onward = page.locator("#actions .primary")
    expect(onward).to_have_text("First mistake")
    place = onward.bounding_box()
    onward.click()
    expect(tab.status).to_contain_text("After a5-b4 White takes one man. Better was")
    expect(tab.status).to_be_in_viewport(ratio=0.99)
    assert onward.bounding_box() == place
    tab.press("Show me")
    expect(tab.status).not_to_contain_text("Better was")
    expect(tab.square("a3")).to_have_attribute("aria-label", "a3, white man")


def test_moves_are_guessed_and_a_reload_keeps_the_score(shared_phone):
    (game,) = read_pdn(MOVES)
    tab, page = shared_phone.open(f"#/analysis{game_query(game, 0)}"), shared_phone.page
    tab.press("Review")
    page.get_by_role("link", name="Guess the move").click()
    page.get_by_role("link", name="White").click()
    tab.play("c3-d4")
    expect(tab.status).to_contain_text("Yes, c3-d4 was played")
    tab.play("b2-c3")
    expect(tab.status).to_contain_text("A sound move tooIn the game: d4-c5.")
    tab.reload().expect_position(game.game().positions[8])
    expect(page.locator("#tally")).to_contain_text("Points: 6 of 6")
    tab.press("Skip")
    expect(tab.status).to_contain_text("Points: 6 of 9")
