"""Text from a book or a score sheet: the preview, corrections, and entering a game by hand."""

from playwright.sync_api import expect

LISTS = "Белые: a3, c3; чёрные: b6, d6"
SHEET = "1. cd4 ba5 2. dc3 fg5 3. gh4 gf6 4. ab2"


def paste(tab, text):
    tab.open("#/analysis").press("Open")
    tab.page.fill("#pasted", text)
    tab.page.click("dialog form button")


def test_the_preview_shows_what_was_assumed_and_left_out_and_takes_changes(shared_tab):
    tab, page = shared_tab, shared_tab.page
    paste(tab, f"{LISTS}\nКак <b>взять</b> d6?")
    expect(page.locator("#preview")).to_contain_text("White's is assumed")
    expect(page.locator(".left-out li")).to_have_text("Line 2. Как <b>взять</b> d6?")
    page.get_by_label("Black to move").check()
    page.get_by_label("Giveaway").check()
    expect(page.locator("#preview")).not_to_contain_text("assumed")
    page.click("#take")
    tab.expect_position("B:Wa3,c3:Bb6,d6")

    # The position has a comment and no move, and its link carries both.
    link = tab.copied("Share", "Copy the link")
    tab.open("#/analysis?variant=russian").open(link.removeprefix(tab.site))
    expect(page.locator("#tree")).to_contain_text("Как <b>взять</b> d6?")

    tab.open("#/games").press("Import")
    data = f'[White "Әлиев"] [Black "Қасымов"] {SHEET}'.encode("kz1048")
    page.set_input_files("#pdn-file", {"name": "a.pdn", "mimeType": "text/plain", "buffer": data})
    page.select_option("#encoding", "cp1251")
    expect(page.locator("#preview strong")).to_contain_text("Јлиев")
    page.select_option("#encoding", "kz1048")
    expect(page.locator("#preview strong")).to_contain_text("Әлиев")
    expect(page.locator("#take")).to_have_text("Open")
    tab.press("2. b2-c3 in place of dc3", "Add to Games")
    expect(page.locator("#games li").first).to_contain_text("Әлиев — Қасымов")
    stored = {(game.moves.variant.name, game.game.ply) for game in tab.games()}
    assert stored == {("giveaway", 0), ("russian", 7)}


def test_a_game_is_entered_corrected_and_an_imported_one_continued(shared_tab):
    tab, page = shared_tab, shared_tab.page
    page.set_viewport_size({"width": 360, "height": 640})
    tab.open("#/games").press("Import")
    page.get_by_role("link", name="Enter a game from a score sheet").click()
    page.locator("dialog").get_by_label("White").fill("Аня")
    tab.press("Enter the moves")
    tab.play("c3-d4", "b6-a5", "g3-h4", "a7-b6")
    tab.press("b6-a5")
    tab.play("f6-g5")
    expect(tab.status).to_contain_text("a7-b6 does not fit here")
    tab.play("g7-f6")
    tab.press("c3-d4")
    tab.play("a3-b4")
    expect(tab.status).to_contain_text("The later moves were kept")
    for part in (tab.board, page.locator(".sheet-moves"), page.locator("#actions")):
        expect(part).to_be_in_viewport(ratio=0.99)
    (saved,) = tab.games()
    assert (saved.moves.texts, saved.notes) == (("a3-b4", "f6-g5", "g3-h4", "g7-f6"), "")
    assert saved.tags == {"White": "Аня"}

    page.set_viewport_size({"width": 1280, "height": 800})
    paste(tab, "1. cd4 ba5")
    tab.press("b6-a5")
    page.get_by_role("link", name="Continue on the score sheet").click()
    expect(page.locator(".sheet-moves")).to_be_visible()
    tab.play("b2-c3")
    assert tab.games()[1].moves.texts == ("c3-d4", "b6-a5", "b2-c3")

    tab.open("#/games").press("Import")
    page.fill("dialog textarea", SHEET)
    tab.press("Import the text", "Open")
    expect(tab.status).to_contain_text("ab2 does not fit here")
    row = tab.open("#/games").page.locator("#games li a", has_text="Some moves do not fit yet")
    row.click()
    tab.press("Delete from here")
    expect(tab.open("#/games").page.locator("#games li")).to_have_count(3)
    expect(row).to_have_count(0)


def test_back_keeps_pasted_text_and_a_failing_game_among_files_is_said_to_be_left(shared_tab):
    tab, page = shared_tab, shared_tab.page
    tab.open("#/games").press("Import")
    page.fill("#pasted", LISTS)
    for leave_from in (None, "Import the text"):
        if leave_from:
            tab.press(leave_from)
            expect(page.locator("#preview")).to_be_visible()
        page.go_back()
        expect(page.locator("dialog")).to_have_count(0)
        page.go_forward()
        tab.press("Import")
        expect(page.locator("#pasted")).to_have_value(LISTS)
    tab.press("Import the text", "Add to Games")
    expect(page.locator("#games li")).to_have_count(1)
    tab.open("#/settings").open("#/games").press("Import")
    expect(page.locator("#pasted")).to_have_value("")

    texts = {"a.pdn": SHEET, "b.pdn": "1. ab4 ba5 *"}
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    page.set_input_files("#pdn-file", files)
    expect(page.locator("#preview")).to_contain_text("it will not be added.")
    tab.press("Add to Games")
    expect(page.locator("#games li")).to_have_count(2)

    tab.open("#/analysis").press("Open")
    page.set_input_files("#pdn-file", files)
    expect(page.locator("#preview")).to_contain_text("it will not be added.")
    expect(tab.button("Add to Games")).to_be_visible()
