"""A messenger's built-in browser, and installing on an iPhone."""

from playwright.sync_api import expect

from tools.browser.tab import PHONE

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"
SHARE_SHEET = """() => {
  navigator.canShare = ({ files: [file] }) => file.type === "text/plain";
  navigator.share = async ({ files: [file] }) => {
    if (!window.tries++) throw new DOMException("Closed", "AbortError");
    window.shared = [file.name, await file.text()];
  };
  window.tries = 0;
}"""


def test_where_downloads_are_dropped_a_file_is_copied_or_shared(new_tab):
    tab, downloads = new_tab(**PHONE, permissions=["clipboard-read", "clipboard-write"]), []
    tab.page.on("download", lambda download: downloads.append(download))
    tab.page.add_init_script("window.TelegramWebview = {}")
    tab.open("#/play/local").play("c3-d4")
    expect(tab.page.locator(".notice")).to_contain_text("Open in browser")
    tab.reload().open("#/games?backup").press("Save a backup")
    expect(tab.page.locator("#report h2")).to_have_text("The file is ready")
    expect(tab.page.locator(".notice")).to_have_count(0)
    assert "c3-d4" in tab.copied("Get the file", "Copy it as text")

    tab.page.evaluate(SHARE_SHEET)
    tab.press("Get the file", "Share the file", "Share the file")
    expect(tab.page.locator("dialog")).to_have_count(0)
    name, text = tab.page.evaluate("shared")
    assert (name.endswith(".jsonl.txt"), "c3-d4" in text) == (True, True)
    tab.open("#/analysis").press("Menu", "Share", "Save the diagram (PNG)")
    expect(tab.page.locator("dialog")).to_contain_text("Take a screenshot")
    assert downloads == []


def test_after_a_game_an_iphone_is_offered_a_copy_and_then_shown_how_to_install(new_tab):
    tab = new_tab(**PHONE, user_agent=IPHONE).open("#/play/local")
    tab.play("c3-d4")
    tab.press("Draw", "We agree")
    expect(tab.open("#/").page.locator(".notice")).to_contain_text("may erase your games")
    tab.open("#/rules").open("#/").page.get_by_role("link", name="How", exact=True).click()
    expect(tab.page.locator("#install")).to_contain_text("Add to Home Screen")
    expect(tab.page.locator(".notice")).to_have_count(0)
