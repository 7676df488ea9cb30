"""A worker or a file that fails: the app recovers, or says what happened and what to do."""

import pytest
from playwright.sync_api import expect

from tools.bench.rig import python_value
from tools.browser.faults import BROWSER_FAULTS

NOT_DOWNLOADED = "A file could not be downloaded. Check the connection and try again."
INSTALL_EXTRA = """from shashki.web.platform import bundles
try:
    result = (await bundles.extra("chardet")).__name__
except Exception as error:
    result = repr(error).partition("('assets/")[0]"""
PUZZLES_ARRIVE = """import asyncio
from shashki.web.platform.puzzles import site_puzzles
while not site_puzzles()._parts:
    await asyncio.sleep(0.02)"""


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


def test_without_its_data_the_computer_plays_on_and_says_so(on_request, tab, host):
    host.replaced, host.cut = {"russian-weights": b"damaged"}, {"russian-tables"}
    play_any_move(tab.open("#/play/computer"))
    expect(tab.page.locator("[data-notice=data]")).to_contain_text("plays less well")

    tab.open("#/learn/main-road").press("Exercise 6")
    tab.play("a1-h8")
    expect(tab.status).to_contain_text(NOT_DOWNLOADED)
    host.replaced, host.cut = {}, set()
    tab.press("Try again")
    tab.page.wait_for_selector("#board.movable")


def test_a_screen_whose_file_is_missing_damaged_or_cut_short_opens_at_the_next_try(tab, host):
    tab.open("#/")
    host.replaced, host.cut = (
        {"assets/rules-": None, "assets/puzzle-part-": b"{}"},
        {"assets/learn-"},
    )
    for route in ("#/rules", "#/puzzles", "#/learn"):
        expect(tab.open(route).page.locator("main")).to_contain_text(NOT_DOWNLOADED)
    host.replaced, host.cut = {}, set()
    tab.press("Try again")
    expect(tab.page.get_by_text("Start the course")).to_be_visible()


def test_a_stalled_bundle_holds_up_no_other_screen_and_ends_in_a_message(tab, host):
    tab.page.clock.install()
    tab.open("#/")
    host.stalled = {"assets/rules-"}
    with tab.page.expect_response("**/assets/rules-*"):
        tab.page.evaluate("location.hash = '#/rules'")
    expect(tab.open("#/settings").page.locator("h1")).to_have_text("Settings")
    tab.page.evaluate("location.hash = '#/rules'")
    tab.page.wait_for_selector("html:not([data-ready])", state="attached")
    tab.page.clock.run_for(25_000)
    expect(tab.page.locator("main")).to_contain_text(NOT_DOWNLOADED)
    host.stalled = set()
    expect(tab.open("#/rules").page.locator("h1")).to_have_text("The rules of Russian draughts")


def test_a_style_sheet_a_script_and_a_wheel_that_failed_load_without_a_reload(tab, host):
    tab.open("#/")
    for name in ("rooms-style", "rooms-script"):
        host.replaced = {name: None}
        expect(tab.open("#/play/friend").page.locator("main")).to_contain_text(NOT_DOWNLOADED)
    host.replaced = {"chardet": b"damaged"}
    expect(tab.open("#/play/friend").page.locator("#invite")).to_be_visible()
    expect(tab.page.locator("link[href*=rooms-style]")).to_have_count(1)

    assert python_value(tab, INSTALL_EXTRA, "result") == "DownloadError"
    host.replaced = {}
    assert python_value(tab, INSTALL_EXTRA, "result") == "chardet"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("no memory", "ran out of memory"),
        ("WebAssembly turned off", "WebAssembly is turned off"),
        ("an old browser", "Chrome 112, Firefox 115, Safari 16.4"),
    ],
)
def test_a_browser_that_cannot_start_python_is_told_why(tab, host, fault, words):
    tab.page.add_init_script(BROWSER_FAULTS[fault])
    tab.page.goto(host.url)
    expect(tab.page.locator("#loading[data-failed]").get_by_text(words)).to_be_visible()
    tab.page.close()
    tab.errors.clear()


def test_a_script_of_the_wrong_type_is_named(tab, host):
    host.types = {"assets/interpreter-": "text/plain"}
    tab.page.goto(host.url)
    expect(tab.page.get_by_text("under the wrong type")).to_be_visible()
    expect(tab.page.locator("#failure")).to_contain_text("assets/interpreter-")


def test_without_scripts_the_page_says_what_it_needs_and_leads_to_the_rules(new_tab, host):
    page = new_tab(java_script_enabled=False, reduced_motion="reduce").page
    page.goto(host.url)
    expect(page.get_by_text("Нужен Chrome 112")).to_be_visible()
    page.get_by_role("link", name="Читать правила").click()
    expect(page.locator("h1")).to_have_text("Правила русских шашек")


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
    with tab.page.expect_request("**/puzzle-part-*"):
        held = []
        tab.page.route("**/puzzle-part-*", lambda route: held.append(route))
        tab.page.evaluate("location.hash = '#/puzzles/next/path'")
    tab.open("#/settings")
    held[0].continue_()
    assert python_value(tab, PUZZLES_ARRIVE, "True")
    tab.records()
    assert (tab.page.locator(".toast").count(), tab.page.inner_text("h1")) == (0, "Settings")
    assert tab.page.url.endswith("#/settings")
