"""A player's records as they come again, are deleted elsewhere, or turn out to be another's."""

from playwright.sync_api import expect

from shashki.store.records.homework import RESULTS, PupilWork
from tools.browser.tab import PHONE

GAME = '[White "Иваноф"]\n[Black "Ким"]\n\n'
GAME += "1. ed4 fg5 2. de3 gh4 3. de5 {Old} d:b4 4. a:c5 b:d4 0-1\n\n"
OTHER = '[White "Ахметова"]\n\n1. ab4 ba5 *\n\n'


def choose(tab, picker, text):
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": text.encode()}
    tab.page.set_input_files(picker, file)


def expect_report(tab, text):
    expect(tab.page.locator("#report:not([data-running])")).to_contain_text(text)


def take(tab, text, report):
    tab.open("#/games").press("Import")
    choose(tab, "#pdn-file", text)
    expect_report(tab, report)


def backup_of(tab):
    tab.open("#/games").press("Backup")
    with tab.page.expect_download() as download:
        tab.press("Save a backup")
    return download.value.path().read_text()


def restore(tab, backup):
    tab.open("#/games").press("Backup")
    choose(tab, "#backup-file", backup)


def test_an_annotated_game_outlasts_its_old_copies_and_its_collection(shared_tab):
    tab, page = shared_tab, shared_tab.page
    take(tab, GAME + OTHER, "Games added2")
    backup, (game,) = backup_of(tab), [each for each in tab.games() if each.notes]
    address = f"#/analysis?game={game.id}&ply=5"
    tab.open(address).press("Comment")
    page.fill("#comment", "New")
    page.locator("dialog label", has_text="?!").click()
    tab.press("Done")
    page.locator("#tree summary").click()
    tab.press("Players and event")
    page.get_by_label("White", exact=True).fill("Иванов")
    tab.press("Done")
    exported = tab.copied("Share", "Copy the PDN")
    tab.press("Review", "Review the game")
    expect(page.locator("#accuracy")).to_be_visible()
    restore(tab, backup)
    expect_report(tab, "Games already here2")
    take(tab, exported, "Already here1")
    take(tab, GAME + OTHER, "Already here2")

    tab.press("Collections", "Delete")
    tab.press("Delete")
    expect_report(tab, "Games deleted1Kept, since they are yours or may have your notes1")
    tab.press("Delete those too")
    expect_report(tab, "Games deleted2")
    tab.press("Bring back")
    expect_report(tab, "Brought back")
    expect(page.locator("#games li")).to_have_count(2)
    tab.open(address).press("Moves")
    expect(page.locator("#tree [aria-current]")).to_have_text("3.d4-e5?!")
    expect(page.locator("#tree .comment")).to_have_text("New")
    expect(page.locator("#tree summary")).to_have_text("Иванов — Ким")

    tab.open("#/analysis?variant=russian").press("Openings")
    page.locator("#explored:not([aria-busy]) button.played", has_text="a3-b4").click()
    page.locator("#explored:not([aria-busy]) button.played", has_text="b6-a5").click()
    tab.press("For Black")
    looked_at = tab.position()
    tab.open("#/learn/repertoire")
    page.go_back()
    tab.expect_position(looked_at)
    tab.open("#/learn/repertoire").press("Open in analysis")
    tab.expect_position(looked_at)
    assert len(tab.games()) == 2
    tab.play("c3-d4")
    link = tab.copied("Share", "Copy a link to the game")
    tab.open(link[link.index("#") :])
    assert [each.mode.value for each in tab.games()] == ["imported", "imported", "analysed"]


def test_deletions_reach_other_tabs_and_anothers_backup_gets_a_player(on_request, new_tab):
    first = new_tab(**PHONE).open("#/sets/new")
    first.page.fill("#set-title", "Shots")
    address = first.page.evaluate("location.hash")
    work = PupilWork(address.rpartition("/")[2], name="Бота")
    first.records()
    second = new_tab(beside=first).open(f"{address}/results")
    first.write({RESULTS.prefix + work.key: RESULTS.format.encode(work)})
    second.press("Бота", "Remove this result")
    second.press("Bring back")
    expect(second.button("Бота")).to_be_visible()
    second.open(address).page.fill("#set-title", "Week 1")
    expect(first.page.locator("#set-title")).to_have_value("Week 1")
    second.press("Delete the set", "Delete")
    expect(first.page.get_by_text("The set that was open here has been deleted.")).to_be_visible()
    second.press("Bring back")
    expect(first.page.locator("#sets")).to_contain_text("Week 1")

    first.open("#/play/local").play("c3-d4")
    backup = backup_of(first)
    first.open("#/play/local")
    second.open("#/games").press("Delete all these", "Delete")
    expect(first.page.get_by_text("The game that was open here has been deleted.")).to_be_visible()
    assert first.games() == []

    second.open(address).press("Delete the set", "Delete")
    first.open("#/play/local").play("a3-b4")
    restore(first, backup)
    expect(first.page.locator("#whose-backup")).to_contain_text("Whose backup is this?")
    first.page.fill("#new-player", "Әлия")
    first.press("Add a player and restore")
    expect_report(first, "Games added1")
    assert [each.moves.texts for each in first.games()] == [("a3-b4",)]
    with first.page.expect_event("load"):
        first.press("Switch to this player: Әлия")
    assert [each.moves.texts for each in first.ready().games()] == [("c3-d4",)]
