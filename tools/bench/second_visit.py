"""A returning player's wait on a slow phone."""

from __future__ import annotations

from contextlib import ExitStack, closing
from statistics import median

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tools.bench.rig import TIME_READY, show, side_by_side, versions
from tools.browser import chromium
from tools.browser.host import Host
from tools.browser.tab import PHONE, Tab

_RUNS, _SLOWDOWN = 5, 4
_ROUTE = "#/play/local"


def _after_first_visit(playwright: Playwright, host: Host) -> BrowserContext:
    profile = chromium.launch(playwright).new_context(**PHONE, device_scale_factor=2, locale="ru")
    profile.add_init_script(TIME_READY)
    tab = Tab(profile.new_page(), host.url).open(_ROUTE).cached()
    tab.play("c3-d4")
    tab.records()
    _close(tab)
    return profile


def _close(tab: Tab) -> None:
    """A running service worker would keep the tab's process, and all that it compiled, alive."""
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    tab.page.close()


def _seconds(profile: BrowserContext, host: Host) -> tuple[float, float]:
    """Until input is taken in a new tab, and then after a reload of it."""
    tab = Tab(profile.new_page(), host.url)
    devtools = profile.new_cdp_session(tab.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    opened = tab.open(_ROUTE).page.evaluate("readyAt / 1000")
    reloaded = tab.reload().page.evaluate("readyAt / 1000")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    _close(tab)
    return opened, reloaded


def run() -> None:
    with sync_playwright() as playwright, ExitStack() as stack:
        hosts = [stack.enter_context(closing(Host(site))) for site in versions().values()]
        visitors = [(_after_first_visit(playwright, host), host) for host in hosts]
        runs = [[_seconds(*visitor) for visitor in visitors] for _ in range(_RUNS)]
    for index, way in enumerate(("a new tab", "a reload")):
        medians = [median(each[index] for each in times) for times in zip(*runs, strict=True)]
        show(
            f"{way}, CPU slowed {_SLOWDOWN}×, median of {_RUNS}", side_by_side(medians, "{:.2f} s")
        )
