import pytest

from players import Player, played
from shashki.app.device.browser import Browser
from shashki.app.device.tips import INSTALL, KEEP_COPY, REAL_BROWSER, next_tip
from shashki.store.records.games.record import Stop

WEBKIT = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
SAFARI = f"{WEBKIT} Version/18.3 Safari/604.1"
CHROME = "Mozilla/5.0 (Linux; Android 11; K) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"


@pytest.mark.parametrize(
    ("browser", "ios", "in_app"),
    [
        (Browser(SAFARI), True, False),
        (Browser(WEBKIT), True, True),
        (Browser(WEBKIT, installed=True), True, False),
        (Browser(SAFARI, telegram=True), True, True),
        (Browser(f"{SAFARI} Instagram 300.0"), True, True),
        (Browser(CHROME, touch=True), False, False),
        (Browser(CHROME.replace("K)", "K; wv)")), False, True),
        (Browser(MAC), False, False),
        (Browser(MAC, touch=True), True, False),
    ],
)
def test_browsers_are_told_apart(browser, ios, in_app):
    assert (browser.ios, browser.in_app) == (ios, in_app)


async def tip(tab, browser, *, at_home=True, installable=False):
    return await next_tip(tab.store, browser, at_home=at_home, installable=installable)


async def test_a_real_browser_is_suggested_once():
    assert await tip(tab := Player(), Browser(WEBKIT), at_home=False) == REAL_BROWSER
    assert await tip(tab.another(), Browser(WEBKIT)) is None


async def test_installing_is_offered_once_at_home_after_a_finished_game():
    await (tab := Player()).keep(played("1. cd4"))
    assert await tip(tab, Browser(SAFARI)) is None
    await tab.keep(played("1. cd4", stopped=Stop.AGREEMENT))
    assert await tip(tab, Browser(SAFARI), at_home=False) is None
    assert await tip(tab, Browser(SAFARI, installed=True)) is None
    assert await tip(tab, Browser(CHROME)) is None
    assert await tip(tab, Browser(CHROME), installable=True) == INSTALL
    assert await tip(tab, Browser(CHROME), installable=True) is None


@pytest.mark.parametrize("browser", [Browser(SAFARI), Browser(MAC)])
async def test_a_browser_that_forgets_offers_a_copy_once_there_is_something_to_lose(browser):
    tab = Player()
    assert await tip(tab, browser) is None
    tab.texts["progress/lesson/board"] = '{"version":1,"exercises":["one"]}'
    assert await tip(tab, browser, at_home=False) is None
    tab.texts["devices/link"] = "{}"
    assert await tip(tab, browser) is None
    del tab.texts["devices/link"]
    assert [await tip(tab, browser) for _ in range(2)] == [KEEP_COPY, None]
