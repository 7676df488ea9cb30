"""How soon the review of a 60-ply game is ready in the browser, and the memory that it takes."""

from __future__ import annotations

import time
from pathlib import Path
from typing import NamedTuple

from shashki.engine import Engine, finish
from shashki.rules import Game
from tools.bench.memory import renderer_megabytes
from tools.bench.rig import Rig, rig, show, side_by_side, versions
from tools.browser.tab import Tab

_PLIES = 60
_AMATEUR = 1.0
#: For a move that is not forced. People play slower, which leaves the review more idle time.
_SECONDS_A_MOVE = 1.5
_MANY_CORES = """for (const name of ["hardwareConcurrency", "deviceMemory"])
  Object.defineProperty(navigator, name, { value: 8 });"""
#: The second is the rough graph. A version that has none shows its first whole graph at the end.
_ANY_GRAPH = "#graph, #rough-graph"


class ReviewTimes(NamedTuple):
    graph: float
    whole: float
    megabytes: float


def _game() -> Game:
    """The first seeded game between amateurs that is still going after so many plies."""
    engine = Engine()
    for seed in range(100):
        game = Game()
        while not game.outcome and game.ply < _PLIES:
            game.push(finish(engine.choose(game, _AMATEUR, seed=seed)))
        if not game.outcome:
            return game
    raise RuntimeError("no game lasted long enough")


def _enter(tab: Tab, game: Game, seconds_a_move: float = 0) -> None:
    for position, move in zip(game.positions, game.moves, strict=False):
        tab.page.wait_for_timeout(1000 * seconds_a_move * (len(position.legal_moves) > 1))
        tab.page.fill("#typed-move", str(move))
        tab.page.press("#typed-move", "Enter")
        tab.expect_position(position.play(move))


def _timed(bench: Rig, tab: Tab, began: float) -> ReviewTimes:
    tab.page.wait_for_selector(_ANY_GRAPH, timeout=600_000)
    graph = time.perf_counter() - began
    tab.page.wait_for_selector("#graph", timeout=600_000)
    # WebAssembly's memory never shrinks and the workers are still there, so this is the peak.
    return ReviewTimes(graph, time.perf_counter() - began, renderer_megabytes(bench))


def _opened(game: Game, site: Path, *, many_cores: bool = False) -> ReviewTimes:
    """From the tap on a game that was not played here."""
    with rig(site) as bench:
        tab = bench.tab(reduced_motion="reduce")
        if many_cores:
            tab.page.add_init_script(_MANY_CORES)
        # Typed, since an earlier version cannot open this one's links.
        tab.open("#/analysis").press("Engine")
        _enter(tab, game)
        tab.press("Engine")
        tab.page.wait_for_selector("button.line")
        tab.press("Review")
        began = time.perf_counter()
        tab.press("Review the game")
        return _timed(bench, tab, began)


def _just_played(game: Game, site: Path, seconds_a_move: float) -> ReviewTimes:
    """From the resignation in a game on one device, with every tap that leads to the review."""
    with rig(site) as bench:
        tab = bench.tab(reduced_motion="reduce").open("#/play/local")
        _enter(tab, game, seconds_a_move)
        tab.press("Resign")
        began = time.perf_counter()
        tab.press("Black resigns", "Analyse")
        tab.page.wait_for_selector(".tabs")
        if tab.page.locator("#tree").count():
            tab.press("Review", "Review the game")
        return _timed(bench, tab, began)


def run() -> None:
    game, (now, *earlier) = _game(), versions().values()
    # No earlier version uses the time between moves.
    played = [_just_played(game, now, _SECONDS_A_MOVE)]
    played += [_just_played(game, site, 0) for site in earlier]
    show("a game just played, from its end", side_by_side([t.whole for t in played], "{:.1f} s"))
    opened = [_opened(game, site) for site in (now, *earlier)]
    show("any other, to a whole graph", side_by_side([t.graph for t in opened], "{:.1f} s"))
    show("to the finished review", side_by_side([t.whole for t in opened], "{:.1f} s"))
    show("page and workers", side_by_side([t.megabytes for t in opened], "{:.0f} MB"))
    most = _opened(game, now, many_cores=True).megabytes
    show("the same, on a device that reports 8 cores and 8 GB", f"{most:.0f} MB")
