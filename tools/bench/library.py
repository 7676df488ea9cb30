"""Importing 1,000 and 10,000 games in the browser, and then opening and searching the list."""

from __future__ import annotations

import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from shashki.notation import PdnGame, write_pdn
from shashki.rules import Game
from tools.bench.rig import rig, show
from tools.browser.tab import Tab

_SMALL, _LARGE = 1000, 10_000
#: A timer that asks to run every 10 ms: how late it runs is how long a tap would wait.
_WATCH_PAUSES = """() => {
  window.pauses = [];
  let last = performance.now();
  window.watcher = setInterval(() => {
    pauses.push(performance.now() - last - 10);
    last = performance.now();
  }, 10);
}"""
_TIME_OPENING = """() => new Promise((done) => {
  const began = performance.now();
  location.hash = "#/games";
  const look = () => document.querySelector("html[data-ready] #games li")
    ? setTimeout(() => done(performance.now() - began))
    : requestAnimationFrame(look);
  look();
})"""


def _collection(count: int) -> bytes:
    """Random games, every one with its own round, in the code page of old Russian files."""
    random, texts = Random(1), []
    tags = {"Event": "Первенство клуба", "Round": "@", "White": "Иванов", "Black": "Петров"}
    for _ in range(_SMALL):
        game = Game()
        while not game.outcome:
            game.push(random.choice(game.position.legal_moves))
        texts.append(write_pdn(PdnGame.from_game(game, tags)))
    numbered = (texts[n % _SMALL].replace("@", f"r{n:05}") for n in range(count))
    return "\n".join(numbered).encode("cp866")


def _import(tab: Tab, count: int) -> float:
    data = _collection(count)
    tab.open("#/games").press("Import")
    with TemporaryDirectory() as folder:
        (file := Path(folder, "games.pdn")).write_bytes(data)
        tab.page.evaluate(_WATCH_PAUSES)
        began = time.perf_counter()
        tab.page.set_input_files("#pdn-file", file)
        tab.page.wait_for_selector("#report:not([data-running])", timeout=900_000)
    seconds = time.perf_counter() - began
    pauses = sorted(tab.page.evaluate("() => (clearInterval(watcher), pauses)"))
    if tab.page.inner_text("#report dd") != str(count):
        raise RuntimeError(tab.page.inner_text("#report"))
    show(f"importing {count:,} games, {len(data) / 1e6:.1f} MB", f"{seconds:.1f} s")
    late = f"99% under {pauses[len(pauses) * 99 // 100]:.0f} ms, longest {pauses[-1]:.0f} ms"
    show("  the page's pauses meanwhile", late)
    return seconds


def run() -> None:
    with rig() as bench:
        small = _import(bench.tab(), _SMALL)
        tab = bench.tab()
        show("ten times the games", f"{_import(tab, _LARGE) / small:.1f}× the time", "10×")
        first = []
        for _ in range(3):
            tab.open("#/settings").reload()
            first.append(tab.page.evaluate(_TIME_OPENING))
        again = [tab.open("#/settings").page.evaluate(_TIME_OPENING) for _ in range(5)]
        show("opening the list, with its code to load", f"{median(first):.0f} ms", "300 ms")
        show("opening the list again", f"{median(again):.0f} ms", "300 ms")
        began = time.perf_counter()
        tab.page.fill("#search", f"r{_LARGE - 1:05}")
        tab.page.wait_for_selector("#games:not([aria-busy]) li:only-child")
        show("finding the last game", f"{time.perf_counter() - began:.1f} s")
