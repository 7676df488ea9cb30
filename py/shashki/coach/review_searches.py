"""Answers the questions of a review. Each starts with an empty hash table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shashki.coach.coach import Coach, Sliced
from shashki.coach.facts import Assessment
from shashki.coach.rating import BLUNDER, MISTAKE
from shashki.coach.review_plan import Answer, Judgement, OtherMoves, Question, ScoredLine
from shashki.engine import Engine, Limits, Line
from shashki.engine.lines import line_of
from shashki.engine.slices import quietly
from shashki.rules import Game, Move

#: The share of a move's nodes for a short check.
_CHECK = 0.12
_ROUGH_NODES = 400
#: A look ends at a third of its nodes if its score is this far from level, in hundredths of a man.
_HOPELESS = 250
#: The most by which a look's earlier scores count as differing from its last. More is a discovery.
_WAVERING = 40


def answer(engine: Engine, game: Game, question: Question) -> Sliced[Answer]:
    engine, before = engine.fork(), open_at(game, question.ply)
    if isinstance(question, OtherMoves):
        return ScoredLine.of((yield from _look(engine, before, question)))
    return replace((yield from _judge(engine, before, question)), ply=question.ply + 1)


def rough_scores(engine: Engine, game: Game) -> Sliced[tuple[int, ...]]:
    """For each position, a glance at the moves that were not played. 0 where there are none."""
    engine, scores = engine.fork(), []
    for ply in reversed(range(game.ply + 1)):
        before = open_at(game, ply)
        others = [m for m in before.position.legal_moves if m not in game.moves[ply : ply + 1]]
        scores.append(
            (yield from _best(engine, before, others, _ROUGH_NODES)).score if others else 0
        )
        if ply % 8 == 0:
            yield
    return tuple(reversed(scores))


def open_at(game: Game, ply: int) -> Game:
    """The game so far. Where play went on past a draw, the counts start afresh."""
    before = game.until(ply)
    return Game(before.position, draws=game.draws) if before.outcome else before


def _look(engine: Engine, game: Game, look: OtherMoves) -> Sliced[Line]:
    moves = [move for move in game.position.legal_moves if str(move) != look.but]
    search, earlier = engine.search(game, Limits(nodes=look.nodes), only=moves), list[int]()
    while True:
        try:
            report = next(search)
        except StopIteration as end:
            line: Line = end.value.lines[0]
            return line if engine.has_tables_for(game.position) else steadied(line, earlier)
        line = report.lines[0]
        hopeless = abs(line.score) >= _HOPELESS and line.plies_to_end is None
        if hopeless and 3 * report.nodes >= look.nodes and not game.variant.no_move_wins:
            return line
        earlier.append(line.score)
        yield


def steadied(line: Line, earlier: Sequence[int]) -> Line:
    """The line with the mean of its search's scores, which is nearer the truth than the last.

    >>> [steadied(line_of((), 20), earlier).score for earlier in ([], [0, 10], [-300])]
    [20, 10, 0]
    """
    if line.plies_to_end is not None:
        return line
    gaps = [max(-_WAVERING, min(score - line.score, _WAVERING)) for score in earlier]
    return line_of(line.moves, line.score + round(sum(gaps) / (len(gaps) + 1)))


def _judge(engine: Engine, game: Game, question: Judgement) -> Sliced[Assessment]:
    best = played = question.played.read(game.position)
    runner_up, check = None, round(_CHECK * question.nodes)
    if question.other and question.other.beats(question.played):
        best, runner_up = question.other.read(game.position), played
        rest = [m for m in game.position.legal_moves if m not in (best.moves[0], played.moves[0])]
        if rest and best.expected - played.expected >= MISTAKE:
            third = yield from _best(engine, game, rest, check)
            runner_up = max(played, third, key=lambda line: line.score)
    elif question.other:
        runner_up = question.other.read(game.position)
        if played.expected - runner_up.expected >= BLUNDER and not played.moves[0].captured:
            # The runner-up is raised by as much as hindsight raised the move, so praise is fair.
            unaided = yield from _best(engine, game, [played.moves[0]], check)
            raised = runner_up.expected + max(played.expected - unaided.expected, 0)
            runner_up = replace(runner_up, expected=raised)
    return Coach(engine).judge(game, best, played, runner_up)


def _best(engine: Engine, game: Game, moves: list[Move], nodes: int) -> Sliced[Line]:
    search = engine.search(game, Limits(nodes=max(nodes, 1)), only=moves)
    return (yield from quietly(search)).lines[0]
