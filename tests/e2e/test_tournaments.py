"""Tournaments over the board."""

import csv
import re

import pytest
from playwright.sync_api import expect

from shashki.club.tournament import TournamentRules
from shashki.store.records.tournaments import TOURNAMENTS
from tools.club.samples import played_tournament

MARKUP = "=<img src=x>"
TOO_WIDE = """() => [...document.querySelectorAll(".printout table")]
  .filter((table) => table.offsetWidth > table.parentElement.offsetWidth + 1).length"""


def points(tab):
    rows = tab.page.locator("[data-player]").all()
    return {row.get_attribute("data-player"): row.get_attribute("data-points") for row in rows}


def play_round(tab, number, result="2-0"):
    tab.page.click("#next-round")
    boards = tab.page.locator(f'[data-round="{number}"]')
    expect(boards.first).to_be_visible()
    for board in boards.all():
        board.locator(f'[data-result="{result}"]').click()


def test_a_round_robin_with_a_wrong_result_a_late_entry_and_a_game(shared_phone):
    tab = shared_phone.open(f"#/tournaments/new?system=round-robin&players=Ан,Бо,{MARKUP}")
    for number in (1, 2, 3):
        play_round(tab, number)
    assert points(tab) == {"Ан": "2", "Бо": "2", MARKUP: "2"}
    tab.page.click('[data-round="1"] [data-result="0-2"]')
    expect(tab.page.locator(".message")).to_have_text(f"First place: {MARKUP}")
    tab.open("#/tournaments").page.click(".card")
    tab.press("Undo", "Add players")
    tab.page.fill("#names", "1. Ви - Школа 5")
    tab.press("Add")
    play_round(tab, 4, "1-1")
    assert points(tab)["Ви"] == "1"
    with tab.page.expect_download() as download:
        tab.press("Save for a spreadsheet")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row[1] for row in rows[1:]} == {"Ан", "Бо", "Ви", f"'{MARKUP}"}
    assert not tab.page.locator("main img").count()

    tab.page.locator('[data-round="4"] .square').click()
    tab.press("Enter the moves")
    tab.play("c3-d4")
    tab.page.go_back()
    tab.page.locator('[data-round="4"] .square').click()
    tab.press("Open the game")
    tab.page.wait_for_selector("#board")
    (game,) = tab.games()
    assert (game.tags["Round"], game.result, game.moves.texts) == ("4", "1/2-1/2", ("c3-d4",))

    tab.page.go_back()
    tab.page.locator('[data-player="Бо"] button').click()
    tab.press("Withdraw from the tournament")
    tab.page.get_by_role("link", name="Projector").click()
    marks = tab.page.locator(".hall [data-player]").get_by_text("Not playing").filter(visible=True)
    expect(marks).to_have_count(1)
    expect(tab.page.locator('.hall [data-player="Бо"] .gone')).to_be_visible()


def test_a_swiss_is_paired_in_the_worker(shared_tab):
    tab = shared_tab.open("#/tournaments/new?system=swiss&rounds=2&players=A,B,C,D,E")
    play_round(tab, 1)
    assert points(tab) == {"A": "2", "D": "2", "E": "2", "B": "0", "C": "0"}
    play_round(tab, 2, "1-1")
    expect(tab.page.locator("#next-round")).to_have_count(0)


def test_the_pairing_program_is_kept_for_a_hall_with_no_connection(new_tab, host, on_request):
    tab = new_tab(service_workers="allow").open("#/").cached()
    with tab.page.expect_response(re.compile("gacrux")):
        tab.open("#/club")
    tab.page.wait_for_function(
        "shashki.isKept(JSON.parse(document.getElementById('site').textContent).wheels.gacrux)"
    )
    host.down = True
    tab.page.context.set_offline(True)
    tab.reload().open("#/tournaments/new?system=swiss&players=A,B,C,D")
    tab.press("Rules")
    tab.page.get_by_text("More", exact=True).click()
    tab.page.get_by_label("Ballot for each round").select_option("russian")
    tab.press("Save")
    play_round(tab, 1)
    expect(tab.page.locator(".round-ballot")).to_contain_text("2.")


@pytest.mark.parametrize("language", ["ru", "kk"])
@pytest.mark.parametrize(
    ("system", "players", "rounds"),
    [("round-robin", 14, 13), ("round-robin", 40, 39), ("swiss", 40, 9)],
)
def test_a_cross_table_fits_its_paper(
    shared_tab, on_request, tmp_path, language, system, players, rounds
):
    log = played_tournament(TournamentRules("Кубок", system, rounds % 10), players, rounds)
    tab = shared_tab.open("#/club")
    tab.write({TOURNAMENTS.prefix + log.key: TOURNAMENTS.format.encode(log)})
    tab.page.select_option(".language select", language)
    tab.reload().open(f"#/tournaments/{log.key}/print")
    assert tab.page.evaluate(TOO_WIDE) == 0
    pdf = tab.page.pdf(path=tmp_path / "table.pdf", prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) <= 1 + (players > 14)
