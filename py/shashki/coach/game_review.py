"""The review of a whole game."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import replace

from shashki.coach.coach import RATING_NODES, Coach
from shashki.coach.facts import Assessment, Progress, Review
from shashki.coach.rating import accuracy
from shashki.engine import Limits, finish
from shashki.engine.slices import relay
from shashki.rules import Color, Draws, Game

_ONE_SLICE = 5_000
_WINNING = 0.75
_MOST_TURNING_POINTS = 5


def review(
    coach: Coach, game: Game, *, nodes: int = RATING_NODES
) -> Generator[Progress, None, Review]:
    """Rate every move, with `nodes` for each. The same game and nodes give the same review."""
    coach.reset()
    game, total = _as_played(game), game.ply
    moves: list[Assessment] = []
    # Backwards, so that the search knows what each move really led to.
    for ply in reversed(range(total)):
        before = game.until(ply)
        rating = coach.rate(
            _afresh(before) if before.outcome else before, game.moves[ply], nodes=nodes
        )
        yield Progress(len(moves), total)
        assessment = yield from relay(rating, lambda _step: Progress(len(moves), total))
        moves.append(replace(assessment, ply=ply + 1))
    moves.reverse()
    yield Progress(total, total)
    graph = [_for_white(move.before, move.side) for move in moves]
    if moves:
        graph.append(_for_white(moves[-1].after, moves[-1].side))
    else:
        lines = finish(coach.engine.search(game, Limits(nodes=min(nodes, _ONE_SLICE)))).lines
        graph.append(_for_white(lines[0].expected if lines else 0.0, game.position.turn))
    white, black = (accuracy([m for m in moves if m.side is side]) for side in Color)
    return Review(tuple(moves), tuple(graph), white, black, _turning_points(moves))


def _as_played(game: Game) -> Game:
    """Players who went on past an official draw were not bound by it, and are not judged by it."""
    if game.outcome and game.outcome.ply < game.ply:
        return Game(game.start, game.moves, draws=Draws.CASUAL, play_on=True)
    return game.until(game.ply)


def _afresh(game: Game) -> Game:
    return Game(game.position, draws=game.draws)


def _for_white(expected: float, side: Color) -> float:
    return expected if side is Color.WHITE else 1 - expected


def _turning_points(moves: Sequence[Assessment]) -> tuple[int, ...]:
    def standing(expected: float) -> int:
        return (expected >= _WINNING) - (expected <= 1 - _WINNING)

    turns = [m for m in moves if m.rating.is_error and standing(m.after) < standing(m.before)]
    largest = sorted(turns, key=lambda move: -move.loss)[:_MOST_TURNING_POINTS]
    return tuple(sorted(move.ply for move in largest))
