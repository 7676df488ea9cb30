"""The status line answers the latest action, and an event stays with the screen that made it."""

import pytest
from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from tools.puzzles.collection import FILE

TAKE_TWO = "W:W31,33,45,46,47,48,49,50:B1,2,3,4,5,19,27,29,20"


def type_move(tab, text):
    tab.page.fill("#typed-move", text)
    tab.page.press("#typed-move", "Enter")


def tap_twice(tab, name, *, counted):
    """`counted` is whether the browser tells the page that it was a double click."""
    box = tab.button(name).bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if counted:
        tab.page.mouse.dblclick(*place)
    else:
        tab.page.mouse.click(*place)
        tab.page.mouse.click(*place)


def test_a_refusal_stays_until_an_action_does_something(shared_tab):
    tab = shared_tab.open(f"#/play/local?variant=international&fen={TAKE_TWO}")
    tab.click("31", "22")
    tab.press("Flip the board")
    expect(tab.status).to_contain_text("2 pieces")
    tab.click("33")
    expect(tab.status).to_contain_text("You must capture")


def test_the_coachs_answers_replace_a_refusal_and_a_new_game_forgets_it(shared_tab):
    tab = shared_tab.open("#/play/coach")
    for buttons, answer in (
        (["Hint"], "Press Hint again"),
        (["Threat?"], "I see no threat"),
        (["More", "Offer a draw"], "draw"),
    ):
        tab.click("a1")
        expect(tab.status).to_contain_text("no free square")
        tab.press(*buttons)
        expect(tab.status).to_contain_text(answer, ignore_case=True)
    tab.open("#/play/coach?variant=russian")
    type_move(tab, "zz")
    expect(tab.status).to_contain_text("is not a move")
    tab.press("More", "New game", "Start the game")
    expect(tab.status).to_have_text("Your move")


@pytest.mark.parametrize(
    ("route", "field", "text", "again"),
    [
        ("#/games", "#search", "Ким", ""),
        ("#/analysis/edit", "#fen", "W:Wc3,e4:Bh6", ""),
        ("#/settings", "[autocomplete=nickname]", "Айгүл Ким", ""),
        ("#/play/local?new", "[name=minutes]", "25", "New game"),
    ],
    ids=["search", "fen", "name", "minutes"],
)
def test_what_is_being_typed_outlasts_back(shared_tab, route, field, text, again):
    tab = shared_tab.open("#/play/local")
    tab.play("c3-d4")
    tab.open("#/").open(route)
    if again:
        tab.page.get_by_label("Custom").check()
    tab.page.locator(field).clear()
    tab.page.keyboard.type(text)
    tab.page.go_back()
    expect(tab.page.get_by_text("Against the computer")).to_be_visible()
    tab.page.go_forward()
    if again:
        tab.press(again)
    expect(tab.page.locator(field)).to_have_value(text)
    expect(tab.page.locator(".notice")).to_have_count(0)


def test_the_editor_analyses_what_was_typed_or_says_why_not(shared_tab):
    tab = shared_tab.open("#/analysis/edit")
    tab.page.fill("#fen", "W:Wc3,e4:Bh6")
    tab.press("Analyse")
    expect(tab.status).to_contain_text("e4: this board has no such dark square")
    tab.page.fill("#fen", "W:Wc3,e3:Bh6")
    tab.press("Analyse")
    expect(tab.page.locator("#tree")).to_be_visible()
    tab.expect_position("W:Wc3,e3:Bh6")


@pytest.mark.parametrize("counted", [True, False])
def test_a_double_tap_is_one_action(shared_tab, counted):
    first, second = PuzzleSet(FILE.read_bytes()).path[:2]
    tab = shared_tab.open("#/puzzles/next/path")
    tab.play(next(str(m) for m in first.position.legal_moves if str(m) != first.line[0]))
    tap_twice(tab, "Try again", counted=counted)
    tab.play(*first.line[::2])
    expect(tab.status).to_contain_text("Solved")
    tap_twice(tab, "Next", counted=counted)
    tab.records()
    tab.expect_position(second.fen)

    tab.open("#/learn/board" if counted else "#/learn/capture")
    tap_twice(tab, "Next", counted=counted)
    expect(tab.page.locator(".heading .hint")).to_contain_text("2 / ")


def test_two_taps_that_come_before_the_first_is_acted_on_turn_one_page(shared_tab):
    tab = shared_tab.open("#/learn/board")
    tab.button("Next").evaluate("(next) => [next.click(), next.click()]")
    tab.records()
    expect(tab.page.locator(".heading .hint")).to_contain_text("2 / ")


def test_a_fallen_flag_closes_the_draw_dialog_and_stands(shared_tab):
    tab = shared_tab.open("#/play/local?new")
    tab.page.get_by_label("3+2").check()
    tab.press("Start the game")
    tab.play("c3-d4")
    tab.open("#/settings")
    (saved,) = tab.games()
    text = tab.records()[f"games/{saved.id}"]
    spent = f'"spent":{saved.play.clock.spent}'
    tab.write({f"games/{saved.id}": text.replace(spent, '"spent":179')})
    tab.page.evaluate("""() => new MutationObserver((_, watcher) => {
      const draw = document.querySelector("[data-action=ask_draw]");
      if (draw) watcher.disconnect(), setTimeout(() => draw.click());
    }).observe(document.body, { subtree: true, childList: true })""")
    tab.open("#/play/local")
    expect(tab.status).to_contain_text("Black ran out of time.")
    expect(tab.page.locator("dialog")).to_have_count(0)
    expect(tab.button("Undo")).to_be_disabled()
