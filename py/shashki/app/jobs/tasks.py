"""The engine finds or checks the solution of a trainer's task."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal

from shashki.app.jobs.job import job
from shashki.coach import explain
from shashki.engine import Engine, Limits, Line
from shashki.engine.slices import quietly
from shashki.learn.lines import read_line
from shashki.rules import Game, Move
from shashki.store.records.task_sets import LONGEST_LINE, MOST_ANSWERS

_FIRST_NODES, _LATER_NODES, _GLANCE_NODES, _LINES = 60_000, 15_000, 5_000, 4
#: Expected results: a move that wins, one that holds, and the least by which an only move leads.
_WINS, _HOLDS, _LEAD = 0.8, 0.2, 0.25
#: A move that expects less than this at a glance is not searched further.
_HOPELESS = 0.3


@dataclass(frozen=True)
class Checked:
    line: tuple[str, ...]
    also: tuple[tuple[str, ...], ...]
    soundness: Literal["sound", "second", "none", "wrong"]
    better: str = ""


def _right_moves(lines: Sequence[Line]) -> list[Move]:
    """Those that win; or else the one that is far better than all others; or none."""
    if winning := [line.moves[0] for line in lines if line.expected >= _WINS]:
        return winning
    saves = lines[1:] and lines[0].expected >= max(_HOLDS, lines[1].expected + _LEAD)
    return [lines[0].moves[0]] if saves else []


def _search(
    engine: Engine, game: Game, only: Move | None = None
) -> Generator[None, None, Sequence[Line]]:
    limits = Limits(nodes=_LATER_NODES if game.ply else _FIRST_NODES)
    searching = engine.search(game, limits, lines=_LINES, only=[only] if only else None)
    return (yield from quietly(searching)).lines


@job("tables")
def solve_task(
    engine: Engine, game: Game, given: tuple[str, ...]
) -> Generator[None, None, Checked]:
    """A given line is kept whatever the engine makes of it: the trainer may see further."""
    engine.reset()
    lines = yield from _search(engine, game)
    right, line = _right_moves(lines), read_line(game.position, given)
    if not line and right:
        found = explain(game.position, lines[0].moves, lines[0].score)
        plies = min(len(found.moves), LONGEST_LINE) if found.motifs else 1
        line = read_line(game.position, found.moves[:plies])
    texts = tuple(map(str, line))
    if not line:
        return Checked((), (), "none")
    won, also = lines[0].expected >= _WINS, list[tuple[str, ...]]()
    for ply in range(0, len(line), 2):
        at = Game(game.position, line[:ply], play_on=True)
        if ply and (len(at.position.legal_moves) == 1 or not won):
            continue
        if ply:
            right = _right_moves((yield from _search(engine, at)))
        if (
            line[ply] not in right
            and (yield from _search(engine, at, line[ply]))[0].expected < _WINS
        ):
            if right:
                return Checked(texts, (), "wrong", str(right[0]))
            if given:
                return Checked(texts, (), "none")
        also += [(*texts[:ply], str(move)) for move in right if move != line[ply]]
    # Once the point is made, many moves may win. Only another first move is another solution.
    second = any(len(each) == 1 for each in also)
    return Checked(texts, tuple(also[:MOST_ANSWERS]), "second" if second else "sound")


@job("tables")
def move_wins(engine: Engine, game: Game, text: str) -> Generator[None, None, bool]:
    """By the measure that `solve_task` applies to the moves that it weighs."""
    engine.reset()
    (move,) = read_line(game.position, [text])
    glance = yield from quietly(engine.search(game, Limits(nodes=_GLANCE_NODES), only=[move]))
    if glance.lines[0].expected < _HOPELESS:
        return False
    return (yield from _search(engine, game, move))[0].expected >= _WINS
