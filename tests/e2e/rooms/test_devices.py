"""Linked devices, through relays that others wrote."""

from playwright.sync_api import expect

from shashki.learn.puzzles import PuzzleSet
from tools.browser.tab import PHONE
from tools.puzzles.collection import FILE

PUZZLE = PuzzleSet(FILE.read_bytes()).path[0]
CLUB = '[White "Семёнов"] 1. cd4 ba5 *\n\n[White "Ким"] 1. ab4 {Фланг} ba5 *\n'
SENT = "Your changes are on a relay"


def send_and_leave(tab):
    expect(tab.open("#/settings/devices").page.locator(".sync-state")).to_have_text(SENT)
    tab.page.goto("about:blank")


def join(tab, link):
    tab.open(link.removeprefix(tab.site)).page.click("#confirm")
    expect(tab.page.locator(".sync-state")).to_have_text(SENT)
    assert tab.page.url.endswith("#/settings/devices")


def test_two_devices_that_are_never_open_together_share_a_game(rig, device, second_relay):
    site = rig.site(relays=[second_relay])
    phone, laptop = device(site, PHONE), device(site)
    phone.open("#/settings").page.get_by_label("Your name").fill("Айгүл")
    phone.page.get_by_label("Dark").check()
    phone.open("#/play/local").play("c3-d4", "b6-a5")
    going = phone.position()
    phone.open("#/settings/devices").page.click("#link-device")
    link = phone.page.input_value("#device-link")
    send_and_leave(phone)

    laptop.open(f"#/puzzles/{PUZZLE.id}").play(*PUZZLE.line[::2])
    join(laptop, link)
    expect(laptop.page.locator(".device-list")).to_contain_text("Last heard today")
    expect(laptop.open("#/settings").page.get_by_label("Your name")).to_have_value("Айгүл")
    expect(laptop.page.locator("html")).to_have_attribute("data-theme", "auto")
    laptop.open("#/play/local").expect_position(going)
    laptop.play("d4-c5", "d6:b4")
    going = laptop.position()
    send_and_leave(laptop)

    expect(phone.open("#/").page.locator("a.card", has_text="Continue")).to_contain_text("move 3")
    phone.open("#/play/local").expect_position(going)
    expect(phone.open("#/puzzles").page.locator(".page-head")).to_contain_text("1 of")


def test_an_empty_browser_recovers_takes_a_collection_and_removes_the_lost_device(
    on_request, rig, device
):
    site = rig.site()
    lost, empty = device(site), device(site, PHONE)
    lost.open("#/play/local").play("c3-d4")
    going = lost.position()
    lost.open("#/games").press("Import")
    lost.page.set_input_files(
        "#pdn-file", {"name": "a", "mimeType": "text/plain", "buffer": CLUB.encode()}
    )
    lost.page.wait_for_selector("#report:not([data-running])")
    lost.open("#/settings/devices").press("Keep a recovery copy")
    with lost.page.expect_download() as download:
        lost.press("Save as a file")
    saved = download.value.path().read_text("utf-8-sig")
    link = lost.page.input_value("#device-link")
    send_and_leave(lost)

    empty.open(link.removeprefix(site)[:-5])
    expect(empty.page.locator("main")).to_contain_text("cut short")
    empty.open("#/settings/devices").page.fill("#pasted-link", saved)
    empty.press("Open the link")
    join(empty, link)
    expect(empty.page.locator(".device-list")).to_contain_text("when both devices are open")
    empty.open("#/play/local").expect_position(going)
    lost.open("#/settings/devices")
    expect(empty.open("#/games").page.locator("#games li")).to_have_count(3)

    empty.open("#/settings/devices").page.locator(".device-list button").click()
    notice = lost.open("#/games").page.locator("[data-notice=removed]")
    empty.press("Remove")
    expect(notice).to_contain_text("no longer syncs")
    lost.open("#/play/local").reload()
    notice.get_by_role("button", name="My devices").click()
    expect(lost.page.locator("main")).to_contain_text("This device has been removed")
    lost.reload().open("#/").records()
    expect(notice).to_have_count(0)
    lost.open(link.removeprefix(site)).page.click("#confirm")
    expect(lost.page.locator("main")).to_contain_text("This link has been withdrawn")
    assert len(lost.games()) == 3
