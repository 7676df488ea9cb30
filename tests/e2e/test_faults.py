"""A worker or a file that fails: the app recovers, or says what happened and what to do."""

import pytest
from playwright.sync_api import expect

NOT_DOWNLOADED = "A file could not be downloaded. Check the connection and try again."


def play_any_move(tab):
    """Returns once the computer has answered."""
    moves = tab.page.locator(".moves .move")
    before = moves.count()
    tab.play(str(tab.position().legal_moves[0]))
    expect(moves).to_have_count(before + 2)


def test_a_worker_that_cannot_load_can_be_tried_again_and_one_that_dies_is_replaced(tab, host):
    host.replaced = {"assets/engine-": None}
    tab.open("#/play/computer").play("c3-d4")
    expect(tab.status).to_contain_text("The computer has stopped")
    host.replaced = {}
    tab.press("Try again")
    expect(tab.status).to_contain_text("Your move")

    with tab.page.workers[-1].expect_event("close"):
        tab.page.workers[-1].evaluate("setTimeout(close)")
    play_any_move(tab)
    expect(tab.page.locator(".notice")).to_have_count(0)


def test_without_its_data_the_computer_plays_on_and_says_so(tab, host):
    host.replaced, host.cut = {"russian-weights": b"damaged"}, {"russian-tables"}
    play_any_move(tab.open("#/play/computer"))
    expect(tab.page.locator("[data-notice=data]")).to_contain_text("plays less well")

    tab.open("#/learn/main-road").play("a1-h8")
    expect(tab.status).to_contain_text(NOT_DOWNLOADED)
    host.replaced, host.cut = {}, set()
    tab.press("Try again")
    tab.page.wait_for_selector("#board.movable")


def test_a_screen_whose_file_is_missing_damaged_or_cut_short_opens_at_the_next_try(tab, host):
    tab.open("#/")
    host.replaced, host.cut = {"assets/rules-": None, "puzzles.json": b"{}"}, {"assets/learn-"}
    for route in ("#/rules", "#/puzzles", "#/learn"):
        expect(tab.open(route).page.locator("main")).to_contain_text(NOT_DOWNLOADED)
    host.replaced, host.cut = {}, set()
    with tab.page.expect_navigation():
        tab.press("Try again")
    expect(tab.ready().page.get_by_text("Start the course")).to_be_visible()


@pytest.mark.parametrize("fault", ["cut", "damaged"])
def test_a_first_download_that_is_not_whole_ends_in_a_message(tab, host, fault):
    if fault == "cut":
        host.cut = {".wasm"}
    else:
        host.replaced = {"assets/core-": b"damaged"}
    tab.page.goto(host.url)
    expect(tab.page.get_by_text("The game did not load")).to_be_visible()
    host.replaced, host.cut = {}, set()
    with tab.page.expect_navigation():
        tab.press("Try again")
    tab.ready().errors.clear()
    expect(tab.page.get_by_text("Against the computer")).to_be_visible()


def test_a_screen_that_arrives_after_the_player_has_left_changes_nothing(tab):
    tab.open("#/")
    with tab.page.expect_request("**/puzzles.json"):
        held = []
        tab.page.route("**/puzzles.json", lambda route: held.append(route))
        tab.page.evaluate("location.hash = '#/puzzles/nonesuch'")
    tab.open("#/settings")
    held[0].continue_()
    expect(tab.page.locator(".toast")).to_have_text("There is no such puzzle.")
    assert tab.page.url.endswith("#/settings")
