import re

from playwright.sync_api import expect

from players import played
from shashki.app.repertoire.lines import line_of
from shashki.rules import Color
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import Mode
from shashki.store.records.repertoire import REPERTOIRE
from shashki.store.records.setup import Setup
from tools.bench.rig import python_value
from tools.rooms.games import first_game

ROUT = "W:Wa1,b2,c1,e1,g1,h2,a3:Bb4,d6,f6,a7,b8"


def test_the_wolf_resigns_and_the_game_is_played_out_as_one_win(shared_phone):
    tab = shared_phone.open(f"#/play/computer?level=strong&fen={ROUT}")
    page, remark = tab.page, tab.page.locator(".far .remark")
    expect(page.locator(".far .name")).to_have_text("Wolf")
    tab.play("a3:c5:e7:g5")
    expect(tab.status).to_contain_text("Black resigned.")
    expect(remark).to_have_text("I resign. Well played!")
    tab.press("Play it out")
    expect(tab.status).to_contain_text("The win is yours, however this ends.")
    tab.open("#/settings").page.get_by_role("group", name="remarks").get_by_label("No").check()
    page.go_back()
    expect(page.locator(".far .face")).to_have_attribute("data-mood", "surprised")
    expect(remark).to_have_count(0)
    tab.press("Stop here", "Stop here")
    expect(tab.status).to_contain_text("You won!")
    tab.open("#/games")
    expect(page.locator("#games li")).to_have_text([re.compile("You — Wolf.*Win")])


def test_one_dialog_starts_a_game_with_the_coach_or_without(shared_tab):
    tab = shared_tab.open("#/play/computer?new&level=rung-2")
    for mode in (Mode.COACH, Mode.COMPUTER):
        tab.page.get_by_role("switch", name="With a coach").set_checked(mode is Mode.COACH)
        tab.press("Start the game")
        expect(tab.page).to_have_url(re.compile(f"#/play/{mode.value}$"))
        expect(tab.page.locator(".far .name")).to_have_text("Hedgehog")
        assert [saved.mode for saved in tab.games()] == [mode]
        tab.open("#/play/coach?new")


def test_a_win_that_is_undone_and_resigned_has_no_star(on_request, shared_tab):
    win = first_game(lambda game: game.ply < 40 and game.outcome.winner is Color.WHITE)
    saved = Setup(level="rung-1").new_game(Mode.COMPUTER, 0).with_game(win)
    shared_tab.write({GAMES.prefix + saved.id: GAMES.format.encode(saved)})
    tab = shared_tab.open(f"#/play/computer?game={saved.id}")
    expect(tab.status.get_by_role("img")).to_have_accessible_name("Stars: 1 of 3")
    tab.press("Undo", "Undo", "Resign", "Resign", "New game")
    expect(tab.page.locator("label[title=Suslik] .stars")).to_have_accessible_name("Stars: 0 of 3")


def test_sparring_in_the_repertoire_and_in_a_players_openings(on_request, tab):
    line = line_of(played("1. gh4 hg5 2. cd4 ba5 3. bc3").game, Color.WHITE)
    theirs = played("1. ab4 ba5 2. ba3", Mode.IMPORTED, tags={"White": "Иванов Б."}, id="i1")
    tab.open("#/settings").write(
        {
            REPERTOIRE.prefix + line.key: REPERTOIRE.format.encode(line),
            GAMES.prefix + theirs.id: GAMES.format.encode(theirs),
        }
    )
    page, dialog = tab.open("#/learn/repertoire").page, tab.page.locator("dialog")
    page.get_by_role("link", name="Spar", exact=True).click()
    expect(dialog).to_contain_text("Sparring: My repertoire")
    dialog.get_by_role("radio", name="Black").check()
    expect(dialog).to_contain_text("No openings to spar in: an ordinary game")
    tab.open("#/").open("#/play/computer?new&side=white")
    page.get_by_text("Sparring, giveaway").click()
    page.get_by_label("Openings").select_option(label="My repertoire")
    expect(dialog).to_contain_text("1 line to follow.")
    tab.press("Start the game")
    tab.play("g3-h4")
    expect(tab.status).to_contain_text("As in your repertoire.")
    tab.reload().play("a3-b4")
    expect(tab.status).to_contain_text("Your repertoire had c3-d4.")

    tab.press("New game")
    page.get_by_label("Openings").select_option(label="Those of a player in Games")
    page.get_by_role("textbox", name="Player").fill("ива")
    tab.press("Иванов Б.")
    expect(dialog).to_contain_text("Games has no game of this player against your colour.")
    tab.open("#/games/player?name=Иванов")
    page.get_by_role("link", name="Spar in these openings").click()
    expect(dialog).to_contain_text("1 game to follow.")
    tab.press("Start the game")
    expect(tab.status).to_contain_text("As Иванов plays")
    tab.play("f6-g5")
    expect(tab.status).to_contain_text("The prepared moves end here.")
    assert {saved.play.sparring for saved in tab.games() if saved.mode.played} == {"", "Иванов"}


NOTE_JOBS = """from shashki.app.jobs.client import WorkerClient
js.window.jobs = js.Array.new()
def noting(self, call, *rest, run=WorkerClient._run):
    js.jobs.push(call.job.name)
    return run(self, call, *rest)
WorkerClient._run = noting"""


def test_master_thinks_on_the_players_time_and_still_answers(on_request, tab):
    opening = played("1. ab4 hg5 2. gh4 gh6 3. ba5 fg7 4. hg3 bc5 5. ba3 ab6").game
    saved = Setup(level="master").new_game(Mode.COMPUTER, 0).with_game(opening)
    tab.open("#/settings").write({GAMES.prefix + saved.id: GAMES.format.encode(saved)})
    python_value(tab.open(f"#/play/computer?game={saved.id}"), NOTE_JOBS, "None")
    tab.play("a1-b2")
    tab.page.wait_for_function("jobs.includes('play.choose') && jobs.at(-1) === 'play.ponder'")
    tab.page.evaluate("jobs.length = 0")
    tab.play(str(tab.position().legal_moves[0]))
    tab.page.wait_for_function("jobs.includes('play.choose')")
    tab.page.wait_for_selector("#board.movable")
    assert tab.games()[0].game.ply == opening.ply + 4
