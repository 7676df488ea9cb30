"""How quickly a room joins, carries a move and heals, in the built site on loopback."""

from __future__ import annotations

import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright

from tools.bench.rig import show
from tools.browser.tab import PHONE, Tab
from tools.rooms.friends import NO_WEBRTC, Friends
from tools.rooms.games import first_game
from tools.rooms.rig import Rig
from tools.site import ROOT

# Keeps when each thing last happened, by the clock that all pages and this script share.
_STOPWATCH = """{
  const note = (name) => (window.when[name] = (performance.timeOrigin + performance.now()) / 1000);
  window.when = {};
  addEventListener("pointerdown", () => note("tap"), true);
  new MutationObserver((changes) => {
    for (const { target, attributeName: name, oldValue } of changes) {
      const value = target.getAttribute(name);
      if (value !== null && value !== oldValue) note(name === "data-room" ? value : name);
    }
  }).observe(document, {
    subtree: true,
    attributeOldValue: true,
    attributeFilter: ["data-ready", "data-connected", "data-fen", "data-room"],
  });
}"""
_PLIES = 20
#: One room on each path for each. Different lengths end at different points of the retry cycle.
_OUTAGES = (45, 46, 47)
_PATHS: dict[str, dict[str, Any]] = {"direct": {}, "relayed": NO_WEBRTC}


def _when(tab: Tab, event: str) -> float:
    return float(tab.page.evaluate("(event) => when[event]", event))


def _timed_device(friends: Friends) -> BrowserContext:
    device = friends.device(**PHONE)
    device.add_init_script(_STOPWATCH)
    return device


def _measure(rig: Rig, path: str, outage: float, seconds: dict[str, list[float]]) -> None:
    friends = Friends(rig, **_PATHS[path])
    friends.invite(_timed_device(friends))
    friends.join(_timed_device(friends), path)
    tabs = friends.inviter, friends.guest
    ready = _when(friends.guest, "data-ready")
    seconds[f"{path}: page ready to joined"].append(
        max(_when(tab, "data-connected") for tab in tabs) - ready
    )
    if path == "direct":
        upgraded = max(_when(tab, "direct") for tab in tabs)
        seconds["direct: page ready to data channel"].append(upgraded - ready)

    moves = first_game(lambda game: game.ply > _PLIES + 1).moves
    for ply, move in enumerate(moves[:_PLIES]):
        mover, other = tabs[ply % 2], tabs[1 - ply % 2]
        friends.send(mover, str(move))
        # Polling the pages meanwhile would take the processor from them.
        time.sleep(0.4)
        other.expect_position(friends.game.position)
        delay = _when(other, "data-fen") - _when(mover, "tap")
        seconds[f"{path}: tap to the other board"].append(delay)

    if rig.isolated:
        with rig.outage():
            time.sleep(outage)
        back = time.time()
        friends.expect_both("(direct|relayed)")
        healed = max(_when(tab, "data-connected") for tab in tabs)
        seconds[f"{path}: network back to playing"].append(healed - back)
        friends.play(moves[_PLIES])
    friends.expect_agreement()
    friends.close()


def run() -> None:
    seconds: dict[str, list[float]] = defaultdict(list)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        rig = Rig(playwright, ROOT / "dist", Path(scratch))
        try:
            for path, outage in product(_PATHS, _OUTAGES):
                _measure(rig, path, outage, seconds)
        finally:
            rig.close()
    for name, found in seconds.items():
        middle, worst = 1000 * median(found), 1000 * max(found)
        show(name, f"{middle:.0f} ms median, {worst:.0f} ms worst of {len(found)}")
