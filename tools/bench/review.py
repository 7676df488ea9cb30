"""How long the review of a 60-ply game takes in the browser, from the tap to the graph."""

from __future__ import annotations

import time
from pathlib import Path

from shashki.app.analysis.link import game_query
from shashki.engine import Engine, finish
from shashki.notation import PdnGame
from shashki.rules import INTERNATIONAL, RUSSIAN, Game, Position, Variant
from tools.bench.rig import rig, show, side_by_side, versions

_PLIES = 60
_AMATEUR = 1.0


def _game(variant: Variant) -> Game:
    """The first seeded game between amateurs that lasts long enough."""
    engine = Engine(variant)
    for seed in range(100):
        game = Game(Position.start(variant))
        while not game.outcome and game.ply < _PLIES:
            game.push(finish(engine.choose(game, _AMATEUR, seed=seed)))
        if game.ply == _PLIES:
            return game
    raise RuntimeError("no game lasted long enough")


def _seconds(game: Game, site: Path) -> float:
    with rig(site) as bench:
        tab = bench.tab().open(f"#/analysis{game_query(PdnGame.from_game(game), 0)}")
        tab.page.wait_for_selector("button.line")
        tab.press("Review")
        began = time.perf_counter()
        tab.press("Review the game")
        tab.page.wait_for_selector("#graph", timeout=600_000)
        return time.perf_counter() - began


def run() -> None:
    for variant in (RUSSIAN, INTERNATIONAL):
        game = _game(variant)
        seconds = [_seconds(game, site) for site in versions().values()]
        show(f"a review of {_PLIES} plies, {variant.name}", side_by_side(seconds, "{:.1f} s"))
