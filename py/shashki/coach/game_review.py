"""The review of a whole game."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from dataclasses import replace

from shashki.coach.coach import RATING_NODES, Coach
from shashki.coach.facts import Assessment, Progress, Review
from shashki.coach.hindsight import Hindsight
from shashki.coach.rating import accuracy
from shashki.engine.slices import relay
from shashki.rules import Color, Draws, Game

_WINNING = 0.75
#: A side that expects this much has not begun to lose.
_LEVEL = 0.45
_MOST_TURNING_POINTS = 5


def review(
    coach: Coach, game: Game, *, nodes: int = RATING_NODES
) -> Generator[Progress, None, Review]:
    """Rate every move, with `nodes` for each on average. The same input gives the same review."""
    coach.reset()
    game, total = _as_played(game), game.ply
    choices = sum(len(position.legal_moves) > 1 for position in game.positions[:-1])
    hindsight, progress = Hindsight(coach, nodes, choices), Progress(0, total)

    def report(_slice: None) -> Progress:
        return progress

    yield progress
    ended = game.outcome and game.outcome.ply == total
    last = yield from relay(hindsight.begin(game if ended else _open(game)), report)
    moves: list[Assessment] = []
    for ply in reversed(range(total)):
        rated = yield from relay(hindsight.rate(_open(game.until(ply)), game.moves[ply]), report)
        moves.append(replace(rated, ply=ply + 1))
        progress = Progress(len(moves), total, moves[-1])
        yield progress
    moves.reverse()
    graph = (*(for_white(m.before, m.side) for m in moves), for_white(last, game.position.turn))
    white, black = (accuracy([m for m in moves if m.side is side]) for side in Color)
    return Review(tuple(moves), graph, white, black, _turning_points(moves))


def _as_played(game: Game) -> Game:
    """The game, under casual draws if it was played on past an official draw."""
    if game.outcome and game.outcome.ply < game.ply:
        return Game(game.start, game.moves, draws=Draws.CASUAL, play_on=True)
    return game.until(game.ply)


def _open(game: Game) -> Game:
    """Where play went on past a draw, the counts start afresh."""
    return Game(game.position, draws=game.draws) if game.outcome else game


def for_white(expected: float, side: Color) -> float:
    return expected if side is Color.WHITE else 1 - expected


def _turning_points(moves: Sequence[Assessment]) -> tuple[int, ...]:
    def standing(expected: float) -> int:
        return (expected >= _WINNING) - (expected <= 1 - _WINNING)

    turns = [m for m in moves if m.rating.is_error and standing(m.after) < standing(m.before)]
    turns.sort(key=lambda move: -move.loss)
    decline = _decline(moves)
    if decline and not any(move in decline for move in turns[:_MOST_TURNING_POINTS]):
        turns.insert(0, max(decline, key=lambda move: move.loss))
    return tuple(sorted(move.ply for move in turns[:_MOST_TURNING_POINTS]))


def _decline(moves: Sequence[Assessment]) -> list[Assessment]:
    """If a side is losing at the end, its moves since it last stood level."""
    if not moves or 1 - _WINNING < moves[-1].after < _WINNING:
        return []
    loser = moves[-1].side if moves[-1].after < _WINNING else moves[-1].side.other
    own = [move for move in moves if move.side is loser]
    level = [index for index, move in enumerate(own) if move.before >= _LEVEL]
    return own[level[-1] :] if level else []
