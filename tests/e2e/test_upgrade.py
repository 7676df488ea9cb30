"""The released site is used, and then today's is served at the same address."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from tools.bench.released import released_site
from tools.browser.host import Host
from tools.browser.tab import DESKTOP, Tab
from tools.puzzles.collection import FILE
from tools.site import ROOT

PUZZLE = PuzzleSet(FILE.read_bytes()).path[0]
BLUNDER = "W:Wc5,e5,h6:Ba5,e7,g3"
CLUB = '[White "Семёнов"] [Result "1-0"] 1. cd4 ba5 *\n[White "Ким"] 1. ab4 {Фланг} ba5 *'
MANY = 10_000


@pytest.fixture
def site(on_request, browser):
    """A host with the released site, and a function that opens a tab on it."""
    with closing(Host(released_site())) as host:
        context, tabs = browser.new_context(**DESKTOP, locale="en", service_workers="block"), []
        # Routing turns the browser's cache off, so a reload gets whichever site is served.
        context.route("**/index.html", lambda route: route.continue_())

        def open_tab():
            tabs.append(Tab(context.new_page(), host.url))
            return tabs[-1]

        yield host, open_tab
        context.close()
    assert not [error for tab in tabs for error in tab.errors]


def import_text(tab, text):
    tab.open("#/games").press("Import")
    tab.page.set_input_files(
        "#pdn-file", {"name": "a", "mimeType": "text/plain", "buffer": text.encode()}
    )
    tab.page.wait_for_selector("#report:not([data-running])", timeout=600_000)
    return tab.page.inner_text("#report")


def use_every_screen(tab):
    """Returns a backup."""
    page = tab.page
    tab.open("#/settings").page.get_by_label("Dark").check()
    page.get_by_label("Your name").fill("Айгүл")
    page.keyboard.press("Tab")
    tab.open("#/rules").open("#/learn/board").press("Next", "Next")
    tab.click("a1", "d4", "g5")
    tab.open(f"#/puzzles/{PUZZLE.id}").play(*PUZZLE.line[::2])
    tab.open(f"#/play/coach?fen={BLUNDER}").play("c5-b6")
    expect(tab.status).to_contain_text("Blunder")
    tab.open("#/play/computer").play("c3-d4")
    expect(page.locator(".moves .move")).to_have_count(2)
    tab.press("Resign", "Resign")
    tab.open("#/play/local").play("c3-d4", "b6-a5", "d4-c5")
    tab.press("Open in analysis", "Delete from here")
    tab.play("g3-h4")
    tab.open("#/play/friend").press("Invite a friend")
    page.wait_for_selector("#invitation")
    tab.open("#/analysis/edit?fen=W:WKa1,c3:Bh8").press("Analyse")
    page.wait_for_selector("#tree")
    import_text(tab, CLUB)
    page.locator("#games a", has_text="Семёнов").click()
    tab.press("Review", "Review the game")
    page.wait_for_selector("#graph")
    tab.press("To the end")
    tab.play("d4-c5")
    with tab.open("#/games?backup").page.expect_download() as download:
        tab.press("Save a backup")
    return download.value.path().read_bytes()


def listed(tab):
    rows = tab.open("#/games").page.locator("#games li a")
    expect(rows).to_have_count(6)
    return {row.locator("strong").inner_text(): row.get_attribute("href") for row in rows.all()}


def expect_progress_and_settings(tab):
    expect(tab.open("#/learn").page.locator(".boards").first).to_contain_text("1 of 2")
    expect(tab.open("#/puzzles").page.locator(".page-head")).to_contain_text("1 of")
    expect(tab.page.locator("main")).to_contain_text(re.compile(r"Your rating: 8[1-9]\d"))
    tab.open("#/puzzles/next/mistakes").expect_position(BLUNDER)
    expect(tab.open("#/settings").page.get_by_label("Your name")).to_have_value("Айгүл")
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_all_that_the_released_site_stored_opens_whole_beside_an_old_tab(site, new_tab):
    host, open_tab = site
    backup = use_every_screen(old := open_tab())
    before = listed(old)
    room = old.open("#/").page.get_attribute("a[href^='#/room/']", "href")
    going = old.open("#/play/local").position()

    host.folder = ROOT / "dist"
    tab = open_tab().open("#/play/local")
    tab.expect_position(going)
    assert list(listed(tab)) == list(before)
    expect(tab.page.locator("#results")).to_contain_text("Novice001")
    expect_progress_and_settings(tab)
    tab.open(before["Семёнов — ?"]).page.wait_for_selector("#graph")
    tab.press("Moves")
    expect(tab.page.locator("#tree .variation")).to_have_text("1…b6-a52.d4-c5")
    assert "Already here\n2" in import_text(tab, CLUB)
    expect(tab.open("#/").page.locator(f"a[href='{room}']")).to_be_visible()
    tab.open(room).page.wait_for_selector("#invitation")

    old.play("d6:b4", "a3:c5")
    old.records()
    assert list(listed(tab.open("#/settings").reload())) == list(before)
    tab.open("#/play/local").expect_position(old.position())
    tab.press("Open in analysis")
    expect(tab.page.locator("#tree .variation")).to_have_text("2.g3-h4")
    folders = {key.partition("/")[0] for key in tab.records()}
    assert folders - {"collections"} == {
        "games",
        "index",
        "aliases",
        "reviews",
        "analysis",
        "progress",
        "rooms",
    }
    expect(tab.page.locator(".notice")).to_have_count(0)

    fresh = new_tab().open("#/games?backup")
    fresh.page.set_input_files(
        "#backup-file", {"name": "a", "mimeType": "text/plain", "buffer": backup}
    )
    expect(fresh.page.locator("#report")).to_contain_text("Backup restored")
    assert list(listed(fresh)) == list(before)
    expect_progress_and_settings(fresh)


def test_a_large_library_shows_its_progress_and_survives_a_reload(site):
    host, open_tab = site
    games = "".join(f'[White "P{number}"]\n1. cd4 ba5 *\n' for number in range(MANY))
    tab = open_tab()
    assert str(MANY) in import_text(tab, games)
    host.folder = ROOT / "dist"
    for share in (0.2, 0.5):
        tab.page.reload()
        tab.page.wait_for_function(f"document.getElementById('opening')?.value > {share}")
        expect(tab.page.locator("main")).to_contain_text("Updating your games")
    tab.page.wait_for_selector("html[data-ready]", state="attached", timeout=600_000)
    expect(tab.page.locator("#games li strong").first).to_have_text("P0 — ?")
    for prefix, count in (
        ("games/", MANY),
        ("index/games/", MANY),
        ("studies/", 0),
        ("entries/", 0),
    ):
        assert len(json.loads(tab.page.evaluate("(p) => shashki.listKeys(p)", prefix))) == count
