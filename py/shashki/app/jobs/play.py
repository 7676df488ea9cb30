"""The computer as an opponent. The page imports this before it has the engine."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING

from shashki.app.jobs.job import job
from shashki.rules import Color, Game
from shashki.store.records.games.record import Computer

if TYPE_CHECKING:
    from shashki.engine import Engine


@job("engine")
def wake(_engine: Engine, _game: Game) -> Generator[None, None, None]:
    """Does nothing, so that the worker and its engine are ready by the first real request."""
    yield None


@job("engine")
def choose(
    engine: Engine,
    game: Game,
    computer: Computer,
    seed: int,
    seconds: float | None,
    increment: int,
    *,
    may_resign: bool,
) -> Generator[None, None, str | None]:
    """Its move, or None if it resigns."""
    from shashki.engine.opponent import opponent_move

    level, strength = computer.level, computer.strength
    if may_resign and (yield from engine.resigns(game, strength)):
        return None
    clock = None if seconds is None else (seconds, increment)
    return str((yield from opponent_move(engine, game, level, strength, seed=seed, clock=clock)))


@job("engine")
def ponder(engine: Engine, game: Game) -> Generator[None, None, None]:
    yield from engine.ponder(game)


@job("engine")
def accepts_draw(engine: Engine, game: Game, color: Color) -> Generator[None, None, bool]:
    return (yield from engine.accepts_draw(game, color))
