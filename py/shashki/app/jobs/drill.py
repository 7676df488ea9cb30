"""Short searches that answer a move in a task at once."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

from shashki.app.jobs.job import job
from shashki.coach import Combination, explain
from shashki.engine import Engine, Limits, Line, Verdict
from shashki.engine.slices import quietly
from shashki.rules import Game

_LIMITS = Limits(nodes=20_000)


@dataclass(frozen=True)
class PerfectMove:
    move: str
    #: For the side that makes it; None where the tables do not settle it.
    verdict: Verdict | None


def _best_line(engine: Engine, game: Game) -> Generator[None, None, Line]:
    return (yield from quietly(engine.search(game, _LIMITS))).lines[0]


@job("drill")
def refutation(engine: Engine, game: Game) -> Generator[None, None, Combination]:
    line = yield from _best_line(engine, game)
    return explain(game.position, line.moves, line.score)


@job("tables")
def perfect_move(engine: Engine, game: Game) -> Generator[None, None, PerfectMove]:
    verdict = engine.verdict(game)
    return PerfectMove(str((yield from _best_line(engine, game)).moves[0]), verdict)
