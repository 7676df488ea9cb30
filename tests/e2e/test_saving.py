from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from tools.puzzles.collection import FILE

PATH = PuzzleSet(FILE.read_bytes()).path
CLOSE_UNANNOUNCED = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...options) {
    IDBDatabase.prototype.transaction = transaction;
    window.closedOne = true;
    this.close();
    return this.transaction(...options);
  };
}"""
#: A transaction that never ends, so that every later write waits behind it.
HOLD_STORAGE = """() => new Promise((held) => {
  indexedDB.open("shashki").onsuccess = ({ target }) => {
    const store = target.result.transaction("records", "readwrite").objectStore("records");
    const again = () => (store.get("").onsuccess = again);
    again();
    held();
  };
})"""
UNDER_THE_NOTICE = """() => {
  const notice = document.querySelector(".notice").getBoundingClientRect();
  return [".top", ".places", "#board", "#status", "#actions"].filter((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const across = box.left < notice.right && notice.left < box.right;
    return across && box.top < notice.bottom && notice.top < box.bottom;
  });
}"""
COUNT_PERSIST = "navigator.storage.persist = async () => (window.askedToPersist = true);"


def test_a_closed_tab_resumes_with_its_counts_and_a_linked_game_loses_no_other(new_tab):
    first = new_tab()
    first.page.add_init_script(COUNT_PERSIST)
    first.open("#/play/local").play("c3-d4")
    earlier = first.position()
    first.open("#/play/local?fen=W:WKc1:BKh2").play("c1-d2", "h2-g1", "d2-e1", "g1-h2")
    expect(first.status).to_contain_text("Draw in 3 moves: small ending")
    assert first.page.evaluate("askedToPersist")
    expect(first.reload().status).to_contain_text("Draw in 3 moves")

    second = new_tab(beside=first).open("#/play/local")
    second.play("e1-a5", "h2-g1")
    first.expect_position("W:WKa5:BKg1")
    first.page.close()
    second.play("a5-d8", "g1-h2", "d8-h4", "h2-b8")
    expect(second.status).to_contain_text("must be won within 5 moves")
    second.open("#/").page.get_by_text("Continue").click()
    second.expect_position(earlier)


def test_moves_that_a_reload_overtakes_are_not_lost(tab):
    tab.open("#/play/local").play("c3-d4")
    before = tab.records()
    tab.page.evaluate(HOLD_STORAGE)
    tab.play("b6-a5", "d4-c5")
    position = tab.position()
    tab.page.reload()
    tab.ready().expect_position(position)
    assert tab.records().keys() == before.keys()
    assert not [key for key in tab.page.evaluate("Object.keys(localStorage)") if "unsaved" in key]


def test_full_storage_warns_and_a_damaged_record_is_set_aside(tab, host):
    devtools, origin = tab.page.context.new_cdp_session(tab.page), host.url.split("/some")[0]
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.open("#/play/local").play("c3-d4")
    expect(tab.page.locator(".notice")).to_contain_text("storage is full")
    for width, height in ((320, 568), (360, 740), (390, 844), (844, 390), (1440, 900)):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate(UNDER_THE_NOTICE) == []
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.play("b6-a5")
    expect(tab.page.locator(".notice")).to_have_count(0)
    (key,) = (key for key in tab.records() if key.startswith("games/"))
    tab.open("#/settings")
    tab.write({key: "{cut"})

    tab.open("#/play/local").play("a3-b4")
    expect(tab.page.locator("[data-notice=DAMAGED]")).to_contain_text("set aside")
    with tab.open("#/settings").page.expect_download() as download:
        tab.press("Download the damaged records")
    assert "{cut" in download.value.path().read_text()


def test_what_is_done_in_full_storage_is_in_the_backup_and_is_saved_later(tab, host):
    devtools, origin = tab.page.context.new_cdp_session(tab.page), host.url.split("/some")[0]
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.open("#/play/local").play("c3-d4")
    for puzzle in PATH[:2]:
        tab.open(f"#/puzzles/{puzzle.id}").play(*puzzle.line[::2])
        expect(tab.status).to_contain_text("Solved!")
    expect(tab.page.locator(".notice")).to_contain_text("storage is full")
    with tab.open("#/games?backup").page.expect_download() as download:
        tab.press("Save a backup")
    assert all(part in download.value.path().read_text() for part in ("c3-d4", PATH[1].id))

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.open(f"#/puzzles/{PATH[2].id}").play(*PATH[2].line[::2])
    expect(tab.page.locator(".notice")).to_have_count(0)
    expect(tab.open("#/puzzles").reload().page.locator(".page-head")).to_contain_text("3 of")
    assert len(tab.games()) == 1


def test_a_connection_that_has_died_without_an_event_is_opened_again(shared_tab):
    tab = shared_tab.open("#/play/local")
    tab.page.evaluate(CLOSE_UNANNOUNCED)
    tab.play("c3-d4")
    assert [saved.moves.texts for saved in tab.games()] == [("c3-d4",)]
    assert tab.page.evaluate("window.closedOne")
    expect(tab.page.locator(".notice")).to_have_count(0)
