"""Rates a game's moves from last to first, each by the score of the position after it.

A played move is worth what the position after it is worth. Only the other moves are searched, and
a position is worth the better of the two. So a move's loss is exactly the fall of the graph.
"""

from __future__ import annotations

from dataclasses import replace

from shashki.coach.coach import Coach, Sliced
from shashki.coach.facts import Assessment
from shashki.coach.rating import INACCURACY, MISTAKE, is_as_good
from shashki.engine import Limits, Line
from shashki.engine.lines import line_of
from shashki.engine.score import no_move_score, one_ply_earlier
from shashki.engine.slices import quietly
from shashki.rules import Game, Move, Position

#: In shares of a move's nodes: the first search of the other moves, and a short check.
_FIRST_LOOK, _CHECK = 0.55, 0.12
#: What each choice adds to the reserve for second looks, and what one of those takes at most.
_RESERVE, _SECOND_LOOK = 0.35, 1.5
#: The reserve is shared as if one choice in so many will need it.
_CHOICES_PER_JUMP = 4
_LONGEST_LINE = 40


class Hindsight:
    """Spends about `nodes` for each of the game's `choices`: the moves that were not forced."""

    def __init__(self, coach: Coach, nodes: int, choices: int) -> None:
        self._coach, self._nodes, self._choices = coach, nodes, choices
        self._reserve = _RESERVE * nodes * choices
        #: Best play from the position after the next move to be rated.
        self._ahead = line_of((), 0)
        #: The later positions of the game, so that a move that transposes is judged like the game.
        self._known: dict[Position, int] = {}

    def begin(self, end: Game) -> Sliced[float]:
        """Weigh the last position. Returns its mover's expected result."""
        if end.outcome:
            self._ahead = line_of((), no_move_score(end.variant) if end.outcome.winner else 0)
        else:
            self._ahead = yield from self._best(end, list(end.position.legal_moves), 1)
        return self._ahead.expected

    def rate(self, game: Game, move: Move) -> Sliced[Assessment]:
        """Rate the move before the one last rated, which is played at the end of `game`."""
        moves = (move, *self._ahead.moves[:_LONGEST_LINE])
        best = played = line_of(moves, one_ply_earlier(self._ahead.score))
        runner_up = None
        if others := [each for each in game.position.legal_moves if each != move]:
            other = yield from self._best_other(game, others, played)
            if is_as_good(other, played):
                runner_up = yield from self._as_seen_then(game, played, other)
            else:
                best, runner_up = other, played
                others.remove(other.moves[0])
                if others and best.expected - played.expected >= MISTAKE:
                    third = yield from self._best(game, others, 2 * _CHECK)
                    runner_up = max(played, third, key=lambda line: line.score)
        self._ahead, self._known[game.position] = best, best.score
        return self._coach.judge(game, best, played, runner_up)

    def _best_other(self, game: Game, others: list[Move], played: Line) -> Sliced[Line]:
        """The best other move. If it would make the graph jump, it is searched again for longer."""
        other = yield from self._best(game, others, _FIRST_LOOK)
        if other.expected - played.expected >= INACCURACY and other.plies_to_end is None:
            jumps_left = 1 + self._choices // _CHOICES_PER_JUMP
            share = min(_SECOND_LOOK, self._reserve / self._nodes / jumps_left)
            self._reserve -= share * self._nodes
            other = yield from self._best(game, others, share)
        self._choices -= 1
        return other

    def _as_seen_then(self, game: Game, played: Line, other: Line) -> Sliced[Line]:
        """The runner-up, raised by as much as hindsight raised the move, so that praise is fair."""
        if played.expected - other.expected < MISTAKE:
            return other
        unaided = yield from self._best(game, [played.moves[0]], _CHECK, aided=False)
        return replace(other, expected=other.expected + max(played.expected - unaided.expected, 0))

    def _best(
        self, game: Game, moves: list[Move], share: float, *, aided: bool = True
    ) -> Sliced[Line]:
        limits = Limits(nodes=max(round(share * self._nodes), 1))
        known = self._known if aided else None
        report = yield from quietly(
            self._coach.engine.search(game, limits, only=moves, known=known)
        )
        return report.lines[0]
