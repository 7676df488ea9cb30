"""The benchmark's judge: the trainer's compiled search, with the shipped weights and tables."""

from __future__ import annotations

from shashki.engine.score import expected_result
from shashki.rules import RUSSIAN, Position, Variant
from tools.coach.cases import Verdict
from tools.engine.training.board import captures, from_movers_side, moves, play
from tools.engine.training.player import think
from tools.engine.training.shipped import shipped_player

#: A move's cost in pieces is read off after so many plies of play, with so many nodes for each.
_PLAY_OUT_PLIES, _PLAY_OUT_NODES = 14, 8_000

#: A position as the compiled search takes it: the mover's pieces, the opponent's, the kings.
_Turned = tuple[int, int, int]


class Judge:
    def __init__(self, variant: Variant = RUSSIAN) -> None:
        self._player, self._board, self._network = shipped_player(variant)

    def weigh(self, before: Position, after: Position, nodes: int) -> tuple[Verdict, Verdict]:
        """Verdicts on the best move and the played one.

        All the nodes go to finding the best. If that is another move, each gets a third more.
        """
        self._player["salt"] += 1
        start, played = (from_movers_side(self._board, each) for each in (before, after))
        score, favourite = self._think(start, nodes)
        if favourite == played:
            verdict = self._verdict(start, played, score)
            return verdict, verdict
        rival, own = (
            self._verdict(start, child, -self._think(child, nodes // 3)[0])
            for child in (favourite, played)
        )
        return max(own, rival, key=lambda verdict: verdict.score), own

    def score(self, position: Position, nodes: int) -> int:
        """For the side to move."""
        self._player["salt"] += 1
        return self._think(from_movers_side(self._board, position), nodes)[0]

    def _verdict(self, start: _Turned, position: _Turned, score: int) -> Verdict:
        ply = 1
        while moves(self._board, *position, 0) and (
            ply < _PLAY_OUT_PLIES or captures(self._board, *position, 0)
        ):
            position, ply = self._think(position, _PLAY_OUT_NODES)[1], ply + 1
        pieces = _lead(position) * (-1) ** ply - _lead(start)
        return Verdict(score, expected_result(score), pieces)

    def _think(self, position: _Turned, nodes: int) -> tuple[int, _Turned]:
        """The position's score, and the position after its best move."""
        score = think(self._player, self._board, self._network, *position, nodes)
        if not moves(self._board, *position, 0):
            return score, position
        return score, play(self._board, *position, 0, self._player["choice"])


def _lead(position: _Turned) -> int:
    return position[0].bit_count() - position[1].bit_count()
