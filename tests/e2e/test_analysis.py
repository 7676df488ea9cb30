import re
import struct

from playwright.sync_api import expect

from shashki.rules import BRAZILIAN
from shashki.store.core.ids import now
from shashki.store.records.room_rows import ROOM_ROWS, RoomRow

KOL = "B:Wa1,a3,b2,c1,c5,d2,e1,e3,f2,g1,g3,h2:Ba5,a7,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8"
ENDING = "B:WKa1,Kc1,Ke1:BKh4"


def test_a_game_is_analysed_annotated_resumed_and_shared(shared_tab):
    tab = shared_tab.open("#/play/local")
    page, tree = tab.page, tab.page.locator("#tree")
    tab.play("c3-d4", "b6-a5", "d4-c5")
    tab.press("Open in analysis")
    expect(tab.status).to_contain_text("The Stake (Kol)")
    tab.expect_position(KOL)

    tab.press("Previous move", "Previous move")
    expect(page.locator("#lines button.line")).to_have_count(3)
    depth = int(page.get_attribute("#depth", "data-depth"))
    page.wait_for_function(f"document.getElementById('depth').dataset.depth > {depth}")
    tab.press("Engine")
    expect(page.locator("#lines button.line")).to_have_count(0)
    tab.play("f6-g5")
    expect(tree.locator(".variation")).to_have_text("1…f6-g5")
    tab.press("Comment")
    page.fill("#comment", "<b>a plan</b>")
    page.get_by_label("!?", exact=True).check()
    tab.press("Done", "Delete from here")
    expect(tree).not_to_contain_text("a plan")
    tab.press("Bring back")
    notes, fen = "b6-a51…f6-g5!?<b>a plan</b>2.d4-c5", tab.board.get_attribute("data-fen")
    expect(tree).to_contain_text(notes)

    address = tab.copied("Share", "Copy a link to the game")
    position_address = tab.copied("Share", "Copy a link to the position")
    assert position_address.endswith(f"?fen={fen}&variant=russian")
    tab.press("Share")
    with page.expect_download() as download:
        tab.press("Save the diagram (PNG)")
    assert struct.unpack(">1x3s12xII", download.value.path().read_bytes()[:24]) == (
        b"PNG",
        800,
        856,
    )

    tab.open(f"#/analysis?fen={ENDING}&variant=russian")
    tab.play("h4-d8")
    moved, stored = tab.board.get_attribute("data-fen"), tab.records().keys()
    tab.reload().expect_position(moved)
    assert tab.records().keys() == stored
    page.go_back()
    expect(tree).to_contain_text(notes)
    tab.open("#/play/local").expect_position(KOL)

    tab.open(address[address.index("#") : -30])
    expect(page.locator("dialog")).to_contain_text("This link is damaged")
    tab.open("#/games").press("Delete all these", "Delete")
    expect(page.get_by_text("No games yet")).to_be_visible()
    tab.open(address[address.index("#") :]).expect_position(fen)
    expect(tree).to_contain_text(notes)


def test_positions_are_set_up_pasted_and_played_on_in_each_variant(shared_phone):
    tab = shared_phone.open("#/analysis")
    page = tab.page
    tab.press("Openings")
    page.locator("#book button", has_text="c3-d4").click()
    expect(tab.status).to_contain_text("Black to move")
    page.get_by_role("button", name=re.compile("^The Stake")).click()
    tab.expect_position(KOL)
    tab.press("Moves")

    expect(page.locator("#actions")).to_be_hidden()
    tab.press("Menu")
    page.get_by_role("link", name="Set up").click()
    tab.press("Clear")
    tab.touch("b8")
    expect(tab.status).to_contain_text("it must be a king")
    tab.touch("c1")
    tab.press("black man")
    tab.touch("a3")
    page.get_by_label("White to move").check()
    tab.press("Analyse")
    tab.expect_position("W:Wc1:Ba3")
    expect(tab.status).to_contain_text("Exact, by the endgame tables.")
    expect(tab.status).to_contain_text(re.compile(r"Black wins in \d+ moves?"))

    tab.press("Menu", "Open")
    page.fill("#pasted", "W:Wa2:Bh8")
    tab.press("Open")
    expect(page.locator("dialog")).to_contain_text("a2: this board has no such dark square")
    page.fill("#pasted", "W:WK4:B13,20,32,37")
    tab.press("Open")
    expect(page.locator("#lines button.line").first).to_contain_text("1. 4x")
    tab.press("Openings")
    expect(page.locator("#panel")).to_contain_text("for Russian draughts only")
    tab.press("Menu")
    page.get_by_role("link", name="Play from here").click()
    page.wait_for_url(re.compile("#/play/computer"))
    tab.ready().page.get_by_label("Snow leopard").check()
    tab.press("Start the game")
    expect(page.locator(".far")).to_contain_text("Snow leopard")
    tab.expect_position("W:WK4:B13,20,32,37")
    expect(tab.open("#/games").page.locator("#games")).to_contain_text("Position: 1 white, 4 black")

    room = RoomRow("i", BRAZILIAN, now(), met=True, friend="", my_move=True, fen=KOL)
    tab.write({"index/rooms/open/a": ROOM_ROWS.rows.encode(room)})
    tab.open(f"#/analysis?fen={KOL}&variant=brazilian")
    expect(page.locator("#panel")).to_contain_text("so the engine is off")
    tab.press("Menu")
    expect(tab.button("Play from here")).to_be_disabled()
    tab.press("Close")
    tab.play("d6xb4", "a3xc5")
    expect(page.locator("#lines button.line")).to_have_count(3)


def test_the_buttons_at_a_mistake_stay_in_one_row_after_a_visit_to_the_course(shared_tab):
    tab = shared_tab
    tab.open("#/learn").open("#/play/coach?fen=W:Wc5,e5,h6:Ba5,e7,g3").play("c5-b6")
    tab.page.wait_for_selector("#status .bad")
    tab.press("Open in analysis", "Review", "Review the game")
    tab.page.locator("#turns .entry").first.click()
    show, best = (tab.button(name).bounding_box() for name in ("Show me", "Best move"))
    assert show["y"] == best["y"]


def exported(tab):
    with tab.open("#/games").page.expect_download() as download:
        tab.press("Export all these")
    return download.value.path().read_text("utf-8")


def test_a_finished_game_stays_as_it_was_played(shared_tab):
    tab = shared_tab.open("#/play/local")
    tab.play("c3-d4", "b6-a5", "d4-c5", "d6:b4")
    tab.press("Resign", "Black resigns")
    tab.open("#/games").page.locator("#games a").click()
    tab.page.locator("#tree .move", has_text="d4-c5").click()
    tab.press("Delete from here")
    expect(tab.status).to_contain_text("The game's own moves stay.")
    tab.press("To the end")
    tab.play("a3:c5", "c7-b6")
    expect(tab.button("Move up")).to_be_disabled()
    assert "2. d4-c5 d6:b4 (2... d6:b4 3. a3:c5 c7-b6) *" in exported(tab)


def test_a_named_opening_leaves_a_pasted_game_alone(shared_tab):
    tab = shared_tab.open("#/analysis")
    tab.press("Open")
    tab.page.fill("#pasted", "1. ab4 ba5")
    tab.press("Open")
    expect(tab.page.locator("#tree .move")).to_have_count(2)
    tab.press("Openings")
    tab.page.get_by_role("button", name=re.compile("^The Stake")).click()
    tab.expect_position(KOL)
    assert [(len(saved.moves.texts), saved.notes) for saved in tab.games()] == [(2, "")]


def test_on_a_phone_an_entered_game_is_named_and_found_and_a_typo_is_not_lost(shared_tab):
    tab, page = shared_tab, shared_tab.page
    page.set_viewport_size({"width": 360, "height": 640})
    tab.open("#/analysis?variant=russian").play("c3-d4", "b6-a5")
    tab.press("Players and event")
    page.get_by_label("White", exact=True).fill("Kim")
    page.get_by_label("Date").fill("2026-03-01")
    page.get_by_label("½–½").check()
    tab.press("Done", "To the start", "Openings")
    expect(page.locator("button.played")).to_contain_text(["c3-d4"])
    page.wait_for_function("scrollY > 100")
    expect(tab.board).to_be_in_viewport(ratio=0.99)
    tab.click("a1", "b4")
    page.wait_for_function("""() => {
      const box = (id) => document.getElementById(id).getBoundingClientRect();
      return box("status").top >= box("board").bottom - 1;
    }""")

    typo = "1. c3-d4 b6-a5 2. e3-e4"
    tab.press("Menu", "Open")
    page.fill("#pasted", typo)
    tab.press("Open", "Edit")
    expect(page.locator("#pasted")).to_have_value(typo)

    tab.open("#/games").page.fill("#search", "kim draw 2026")
    expect(page.locator("#games li")).to_have_text([re.compile(r"Kim — \?.*2026-03-01")])
    tab.press("Import")
    page.fill("dialog textarea", typo)
    tab.press("Import the text", "Edit")
    expect(page.locator("dialog textarea")).to_have_value(typo)
