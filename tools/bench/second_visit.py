"""A returning player's wait on a slow phone, beside the released version's."""

from __future__ import annotations

from contextlib import closing
from statistics import median

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tools.bench.released import RELEASE, released_site
from tools.bench.rig import TIME_READY, show
from tools.browser import chromium
from tools.browser.host import Host
from tools.browser.tab import PHONE, Tab
from tools.site import ROOT

_RUNS, _SLOWDOWN = 7, 4
_ROUTE = "#/play/local"


def _after_first_visit(playwright: Playwright, host: Host) -> BrowserContext:
    profile = chromium.launch(playwright).new_context(**PHONE, device_scale_factor=2, locale="ru")
    profile.add_init_script(TIME_READY)
    tab = Tab(profile.new_page(), host.url).open(_ROUTE).cached()
    tab.play("c3-d4")
    tab.records()
    tab.page.close()
    return profile


def _seconds(profile: BrowserContext, host: Host) -> float:
    """In a new tab, so that nothing compiled for the last visit is still in memory."""
    tab = Tab(profile.new_page(), host.url)
    devtools = profile.new_cdp_session(tab.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    seconds: float = tab.open(_ROUTE).page.evaluate("readyAt / 1000")
    tab.page.close()
    return seconds


def run() -> None:
    with (
        closing(Host(ROOT / "dist")) as host,
        closing(Host(released_site())) as released,
        sync_playwright() as playwright,
    ):
        visitors = [(_after_first_visit(playwright, each), each) for each in (host, released)]
        pairs = [[_seconds(*visitor) for visitor in visitors] for _ in range(_RUNS)]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    show(f"ready to move, CPU slowed {_SLOWDOWN}×, median of {_RUNS}", f"{ours:.2f} s")
    show(f"the same at {RELEASE}", f"{theirs:.2f} s")
    show("ratio, median of the pairs", f"{median(a / b for a, b in pairs):.2f}", "0.7 or less")
