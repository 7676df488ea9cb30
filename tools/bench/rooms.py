"""How quickly a room joins and carries a move, in the built site on loopback."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from tools.bench.rig import show
from tools.browser.tab import PHONE, Tab
from tools.rooms.friends import NO_WEBRTC, Friends
from tools.rooms.games import first_game
from tools.rooms.rig import Rig
from tools.site import ROOT

# Keeps when each thing last happened, by the clock that all pages and this script share.
STOPWATCH = """{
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


def when(event: str, *tabs: Tab) -> float:
    """When the last of these tabs saw the event."""
    return max(float(tab.page.evaluate("(event) => when[event]", event)) for tab in tabs)


def timed_rooms() -> Iterator[tuple[str, Friends]]:
    """On each path in turn, two friends who have just met."""
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as scratch,
        closing(Rig(playwright, ROOT / "dist", Path(scratch))) as rig,
    ):
        for path, config in _PATHS.items():
            friends = Friends(rig, **config)
            devices = [friends.device(**PHONE) for _ in range(2)]
            for device in devices:
                device.add_init_script(STOPWATCH)
            friends.invite(devices[0])
            friends.join(devices[1], path)
            yield path, friends
            friends.expect_agreement()
            friends.close()


def run() -> None:
    moves = first_game(lambda game: game.ply > _PLIES).moves[:_PLIES]
    for path, friends in timed_rooms():
        tabs, ready = (friends.inviter, friends.guest), when("data-ready", friends.guest)
        joined = when("data-connected", *tabs) - ready
        show(f"{path}: page ready to joined", f"{joined:.2f} s")
        if path == "direct":
            show("direct: page ready to data channel", f"{when('direct', *tabs) - ready:.2f} s")
        delays = []
        for ply, move in enumerate(moves):
            mover, other = tabs[ply % 2], tabs[1 - ply % 2]
            friends.send(mover, str(move))
            # Polling the pages meanwhile would take the processor from them.
            time.sleep(0.2)
            other.expect_position(friends.game.position)
            delays.append(1000 * (when("data-fen", other) - when("tap", mover)))
        figure = f"{median(delays):.0f} ms median, {max(delays):.0f} ms worst of {_PLIES}"
        show(f"{path}: tap to the other board", figure)
