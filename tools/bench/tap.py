"""The time from a tap on the board to its paint on a slow phone."""

from __future__ import annotations

import math
import time
from contextlib import ExitStack, closing
from random import Random
from statistics import median

from shashki.rules import Game, Move
from tools.bench.rig import rig, show, side_by_side, versions
from tools.browser.host import Host
from tools.browser.tab import Tab

_SLOWDOWN = 4
#: Longer than a hop's animation, so that no tap waits for the one before.
_PAUSE_SECONDS = 0.45
# A message posted from an animation frame is handled once that frame has been painted.
# The listener captures, so that its message does not queue behind work that the app does after
# that paint.
_TIME_TAPS = """() => {
  window.taps = [];
  addEventListener("pointerdown", ({ timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push(performance.now() - timeStamp);
    port2.postMessage(0);
  }), { capture: true });
  window.reported = [];
  new PerformanceObserver((list) => {
    const downs = list.getEntries().filter(({ name }) => name === "pointerdown");
    reported.push(...downs.map(({ duration }) => duration));
  }).observe({ type: "event", durationThreshold: 16 });
}"""


class TapTimer:
    """Plays moves by touch, and keeps the milliseconds from each tap to its paint."""

    def __init__(self, tab: Tab, slowdown: int) -> None:
        self._tab, self._slowdown = tab, slowdown
        self._devtools = tab.page.context.new_cdp_session(tab.page)
        tab.page.evaluate(_TIME_TAPS)
        self.selecting: list[float] = []
        self.moving: list[float] = []

    def play(self, move: Move) -> None:
        after = self._tab.position().play(move)
        # A slowed tab keeps a core busy even when idle, so it is slowed only for its own turn.
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": self._slowdown})
        for square in move.route.squares:
            self._tab.touch(square)
            time.sleep(_PAUSE_SECONDS)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self._tab.expect_position(after)
        first, *others = self._tab.page.evaluate("taps.splice(0)")
        self.selecting.append(first)
        self.moving += others

    @property
    def taps(self) -> list[float]:
        return sorted(self.selecting + self.moving)

    def by_event_timing(self) -> float:
        """The browser's own median, in steps of 8 ms. It reports no tap quicker than 16 ms."""
        reported: list[float] = self._tab.page.evaluate("reported")
        return median(reported + [16] * (len(self.taps) - len(reported)))

    def __str__(self) -> str:
        taps = self.taps
        usual = taps[math.ceil(len(taps) * 0.95) - 1]
        return (
            f"median {median(taps):.0f} ms (selecting {median(self.selecting):.0f},"
            f" moving {median(self.moving):.0f}), 95% {usual:.0f} ms"
        )


def random_game(seed: int) -> tuple[Move, ...]:
    game, random = Game(), Random(seed)
    while not game.outcome:
        game.push(random.choice(game.position.legal_moves))
    return game.moves


def run() -> None:
    with rig() as bench, ExitStack() as stack:
        hosts = [stack.enter_context(closing(Host(site))) for site in versions().values()]
        tabs = [bench.tab(host.url, device_scale_factor=3).open("#/play/local") for host in hosts]
        timers = [TapTimer(tab, _SLOWDOWN) for tab in tabs]
        # Move by move in turn, so that each version meets the same load on the machine.
        for move in random_game(1):
            for timer in timers:
                timer.play(move)
        reported = [timer.by_event_timing() for timer in timers]
    show(f"tap to paint, CPU slowed {_SLOWDOWN} times, {len(timers[0].taps)} taps", str(timers[0]))
    show("the median", side_by_side([median(timer.taps) for timer in timers], "{:.0f} ms"))
    show("by the browser's Event Timing", side_by_side(reported, "{:.0f} ms"))
