"""The second visit and the one offline, on servers and in browsers that others wrote."""

import pytest
from playwright.sync_api import expect

from tools.browser.chromium import blocking_site_data
from tools.browser.tab import Tab
from tools.browser.webdriver_tab import WebDriverTab
from tools.site.earlier import RELEASES

TWO_MOVES = "() => document.querySelectorAll('.moves .move').length === 2"
BLOCK_SITE_DATA = {"network.cookie.cookieBehavior": 2}
NOT_SAVED = "does not let Shashki save"


def test_it_opens_twice_and_then_offline(stock_host, new_tab):
    first = new_tab(site=stock_host.url, service_workers="allow").open("#/play/local").cached()
    first.play("c3-d4")
    position = first.position()
    first.records()
    first.page.goto("about:blank")
    second = new_tab(beside=first).open("#/play/local")
    second.expect_position(position)

    stock_host.close()
    second.reload().expect_position(position)
    second.open("#/play/computer").play("c3-d4")
    second.page.wait_for_function(TWO_MOVES)
    expect(second.open("#/play/friend").page.locator("#invite")).to_be_visible()
    expect(second.page.locator(".notice")).to_have_count(0)
    second.page.goto(stock_host.url + "rules-ru.html")
    expect(second.page.locator("h1")).to_have_text("Правила русских шашек")


def test_firefox_opens_it_twice_and_plays_offline(stock_host, other_browser):
    tab = WebDriverTab(other_browser("firefox"), stock_host.url)
    tab.open("#/play/local")
    tab.play("c3-d4")
    tab.find("html[data-offline-ready]")
    position = tab.position()
    tab.reload()
    assert tab.position() == position

    stock_host.close()
    tab.reload()
    tab.open("#/play/computer")
    tab.play("c3-d4")
    tab.wait_for(TWO_MOVES)
    assert not tab.errors


# Firefox takes the Brotli copies, to which Python's server happens to give the right type.
@pytest.mark.parametrize("stock_host", ["nginx"], indirect=True)
def test_a_firefox_that_is_stuck_comes_back(on_request, stock_host, other_browser, released_site):
    today = stock_host.site
    stock_host.publish(released_site(RELEASES[1]))
    tab = WebDriverTab(driver := other_browser("firefox"), stock_host.url)
    tab.open("#/play/local")
    tab.play("c3-d4")
    tab.find("html[data-offline-ready]")
    position = tab.position()
    driver.navigate("about:blank")
    driver.navigate(stock_host.url + "#/play/local")
    tab.find("#loading[data-failed]")

    stock_host.publish(today)
    tab.press("Try again")
    assert tab.position() == position


def test_firefox_with_site_data_blocked_plays_on_with_a_warning(host, other_browser):
    tab = WebDriverTab(other_browser("firefox", BLOCK_SITE_DATA), host.url)
    tab.open("#/play/computer")
    tab.play("c3-d4")
    tab.wait_for(TWO_MOVES)
    tab.find(".notice", NOT_SAVED)
    tab.open("#/settings")
    tab.find("main h1", "Settings")
    assert not tab.errors


def test_chromium_with_site_data_blocked_plays_on_with_a_warning(host, playwright, tmp_path):
    with blocking_site_data(playwright, tmp_path) as profile:
        tab = Tab(profile.new_page(), host.url).open("#/play/computer")
        tab.play("c3-d4")
        expect(tab.page.locator(".notice")).to_contain_text(NOT_SAVED)
        tab.page.wait_for_function(TWO_MOVES)
        position = tab.position()
        tab.open("#/settings").open("#/play/computer").expect_position(position)
    assert not tab.errors
