import re

from playwright.sync_api import expect

from tools.browser.tab import PHONE

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker.state === "installing") await new Promise((next) => (worker.onstatechange = next));
  return worker.state;
}"""


def publish_new_version(host):
    """The same site with another index.html, which the service worker has to fetch again."""
    page = (host.folder / "index.html").read_text("utf-8").replace("<body>", "<body data-new>")
    script = (host.folder / "sw.js").read_text("utf-8")
    script, changed = re.subn(r'(url:"(?:index.html|licences.txt)",revision:")', r"\1new", script)
    assert changed == 2
    host.replaced = {"sw.js": script.encode(), "index.html": page.encode()}


def test_the_frame_shows_progress_and_a_failed_download_can_be_retried(new_tab, host):
    tab = new_tab(**PHONE, locale="ru")
    held = []
    tab.page.route("**/*.wasm", lambda route: held.append(route))
    tab.page.goto(host.url + "#/play/local", wait_until="commit")
    expect(tab.page.locator(".diagram")).to_be_visible()
    expect(tab.page.locator("#loading")).to_contain_text("Расставляем шашки")
    tab.page.wait_for_function("document.getElementById('progress').value > 0.2")
    assert tab.page.evaluate("document.getElementById('progress').value") < 0.3
    held[0].abort()
    expect(tab.page.get_by_text("Не удалось скачать файл")).to_be_visible()
    expect(tab.page.locator("#failure")).to_contain_text("pyodide.asm.wasm")

    tab.page.unroute("**/*.wasm")
    with tab.page.expect_navigation():
        tab.press("Ещё раз")
    tab.errors.clear()
    expect(tab.ready().status).to_have_text("Ход белых")


def test_an_update_waits_for_the_game_and_one_cut_short_changes_nothing(new_tab, host):
    tab = new_tab(service_workers="allow").open("#/play/local").cached()
    offer, is_new = tab.page.locator("[data-notice=update]"), tab.page.locator("body[data-new]")
    tab.play("c3-d4")
    position = tab.position()

    publish_new_version(host)
    host.replaced["licences.txt"] = b"cut short"
    assert tab.page.evaluate(UPDATE) == "redundant"
    host.down = True
    tab.reload().expect_position(position)
    assert is_new.count() == 0

    host.down = False
    publish_new_version(host)
    assert tab.page.evaluate(UPDATE) == "installed"
    tab.press("Flip the board")
    assert offer.count() == 0
    tab.open("#/")
    expect(offer).to_be_visible()

    other = tab.page.context.new_page()
    other.goto(host.url + "licences.txt")
    tab.press("Update")
    expect(tab.page.locator("[data-notice=crowded]")).to_be_visible()
    other.close()
    with tab.page.expect_navigation():
        tab.press("Update")
    expect(is_new).to_have_count(1)
    tab.ready().open("#/play/local").expect_position(position)


def test_the_site_can_be_installed(new_tab):
    tab = new_tab(service_workers="allow").open().cached()
    devtools = tab.page.context.new_cdp_session(tab.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert devtools.send("Page.getAppManifest")["errors"] == []
