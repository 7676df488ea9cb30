"""How quickly a room joins, carries a move and heals, in the built site on loopback.

PYTHONPATH=py python3 -m tools.rooms.bench
"""

from __future__ import annotations

import argparse
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright

from tools.browser.tab import Tab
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
_PATHS: dict[str, dict[str, Any]] = {"direct": {}, "relayed": NO_WEBRTC}


def _when(tab: Tab, event: str) -> float:
    return float(tab.page.evaluate("(event) => when[event]", event))


def _timed_device(friends: Friends) -> BrowserContext:
    device = friends.device()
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=3, help="rooms on each path")
    parser.add_argument("--outage", type=float, default=45, help="seconds; at least 20")
    arguments = parser.parse_args()
    seconds: dict[str, list[float]] = defaultdict(list)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        rig = Rig(playwright, ROOT / "dist", Path(scratch))
        try:
            for path in _PATHS:
                for number in range(arguments.rooms):
                    # Outages of different lengths end at different points of the retry cycle.
                    _measure(rig, path, arguments.outage + number, seconds)
        finally:
            rig.close()
    print(f"{'':40}{'median':>8}{'worst':>8}  (ms)")
    for name, found in seconds.items():
        print(f"{name:40}{1000 * median(found):8.0f}{1000 * max(found):8.0f}  of {len(found)}")


if __name__ == "__main__":
    main()
