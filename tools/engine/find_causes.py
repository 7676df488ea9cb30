"""Sort a player's lost and let-go games by cause: python -m tools.engine.find_causes GAMES.pdn NAME

A deep search finds the move that cost the most. Shorter searches then show what would have helped.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections import Counter
from enum import Enum
from itertools import pairwise
from pathlib import Path

from shashki.engine.score import INFINITE, expected_result
from shashki.engine.selectivity import PLY, TUNED
from shashki.notation import read_pdn
from shashki.rules import Color, Game, Position, Variant
from tools.engine.compare_weights import chosen_move
from tools.engine.training.board import from_movers_side
from tools.engine.training.player import search, think
from tools.engine.training.shipped import shipped_player

_NO_PRUNING = TUNED._replace(
    step_cost=PLY,
    king_step_cost=PLY,
    doubt_cost=0,
    king_doubt_cost=0,
    root_doubt_cost=0,
    unknown_cost=0,
    futility_depth=0,
    probcut_depth=100 * PLY,
)
#: Expected results: of a won game, of one still held, and the least that a mistake costs.
_WON, _HELD, _MISTAKE = 0.85, 0.42, 0.15
_ENDING_PIECES = 8
_DEEPER = 25


class Cause(Enum):
    ENDING = "an ending: eight pieces or fewer, or a king"
    EVALUATION = "the evaluation: the deep search finds no single mistake"
    PRUNED = "pruning: the same depth without it avoids the move"
    CLOCK = "the clock: four times the nodes avoid the move"
    DEPTH = "depth: only the deep search avoids the move"


class Examiner:
    def __init__(self, variant: Variant, nodes: int) -> None:
        self._player, self._board, self._network = shipped_player(variant)
        self._nodes = nodes

    def cause(self, game: Game, color: Color, points: float) -> Cause | None:
        """None for a draw that was never won."""
        plies = [
            ply
            for ply, position in enumerate(game.positions[:-1])
            if position.turn is color and len(position.legal_moves) > 1
        ]
        if points and all(self._worth(game.positions[ply], 2) < _WON for ply in plies):
            return None
        worths = {game.ply: points}
        for ply in reversed(plies):
            worths[ply] = self._worth(game.positions[ply], _DEEPER)
            if worths[ply] > (_WON if points else _HELD):
                break
        if points and max(worths.values()) < _WON:
            return None
        ply, _ = max(pairwise(sorted(worths)), key=lambda pair: worths[pair[0]] - worths[pair[1]])
        return self._explain(game.positions[ply], game.positions[ply + 1], worths[ply])

    def _explain(self, position: Position, after: Position, worth: float) -> Cause:
        if position.kings or (position.white | position.black).bit_count() <= _ENDING_PIECES:
            return Cause.ENDING
        kept = 1 - self._worth(after, _DEEPER)
        if worth - kept < _MISTAKE:
            return Cause.EVALUATION

        def avoids_it() -> bool:
            other = position.play(chosen_move(self._player, self._board, position))
            return other != after and 1 - self._worth(other, _DEEPER) > (worth + kept) / 2

        self._worth(position, 1)
        self._search_everything(position, int(self._player["depth"]))
        if avoids_it():
            return Cause.PRUNED
        self._worth(position, 4)
        return Cause.CLOCK if avoids_it() else Cause.DEPTH

    def _worth(self, position: Position, times: int) -> float:
        """For the mover, by a fresh search of so many times the nodes."""
        self._player["salt"] += 1
        seen, nodes = from_movers_side(self._board, position), times * self._nodes
        return expected_result(think(self._player, self._board, self._network, *seen, nodes))

    def _search_everything(self, position: Position, plies: int) -> None:
        player, seen = self._player, from_movers_side(self._board, position)
        player["salt"] += 1
        player["tuned"], player["node_limit"] = _NO_PRUNING, 1 << 40
        for depth in range(PLY, (plies + 1) * PLY, PLY):
            search(player, self._board, self._network, *seen, depth, -INFINITE, INFINITE, 0)
        player["tuned"] = TUNED


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="as `match --pdn` writes them")
    parser.add_argument("name", help="a part of the player's name")
    parser.add_argument("--nodes", type=int, default=10_000, help="what the player had for a move")
    arguments = parser.parse_args()
    examiners: dict[Variant, Examiner] = {}
    causes = Counter[Cause]()
    for record in read_pdn(arguments.games.read_text(encoding="utf-8")):
        game, is_white = record.game(), arguments.name in record.tags["White"]
        for_white = {"1-0": 1, "0-1": 0}.get(record.result, 0.5)
        if (points := for_white if is_white else 1 - for_white) == 1:
            continue
        if game.variant not in examiners:
            examiners[game.variant] = Examiner(game.variant, arguments.nodes)
        color = Color.WHITE if is_white else Color.BLACK
        if cause := examiners[game.variant].cause(game, color, points):
            causes[cause] += 1
    for cause in Cause:
        print(f"{causes[cause]:4} {cause.value}")


if __name__ == "__main__":
    main()
