"""A puzzle's rating, estimated from which rungs of the ladder solve it."""

from __future__ import annotations

from collections.abc import Sequence

from shashki.coach.played_line import PlayedLine
from shashki.engine import Engine, Level, finish
from shashki.ladder import LADDER
from shashki.rules import Game, Move, Position

_TRIES = 3
#: Master's time differs from one machine to the next, so it is taken to solve them all.
_RUNGS = [strength for strength in LADDER.values() if strength < Level.MASTER.strength]


def rungs_that_fail(engine: Engine, position: Position, line: Sequence[Move]) -> float:
    """Each counts by the share of its tries that fail. Those above one that never does pass."""
    games = [Game(position, line[:ply]) for ply in range(0, len(line), 2)]
    failures = 0
    for strength in _RUNGS:
        failed = sum(
            any(
                finish(engine.choose(game, strength, seed=seed)) != line[game.ply] for game in games
            )
            for seed in range(_TRIES)
        )
        if not failed and strength > Level.NOVICE.strength:
            break
        failures += failed
    return failures / _TRIES


def rating(engine: Engine, position: Position, line: Sequence[Move]) -> int:
    """Giving pieces away and a crowded board trouble people, and no engine."""
    given = 0 if position.variant.no_move_wins else PlayedLine.of(position, line).given.total
    pieces = (position.white | position.black).bit_count()
    crowding = pieces / (2 * position.variant.men)
    estimate = 200 + 230 * rungs_that_fail(engine, position, line) + 155 * given + 360 * crowding
    return round(min(max(round(estimate), 400), 2800), -1)
