"""Make the opening book: python -m tools.engine.make_book

The book grows by the likeliest position that it lacks, for Master on either side against an
opponent who strays further. The compiled player scores every move, and scores are then backed up.
"""

from __future__ import annotations

from argparse import ArgumentParser
from functools import cache
from heapq import heappop, heappush
from itertools import count
from math import exp

from tqdm import tqdm

from shashki.engine.book import SPREAD, pack_book
from shashki.rules import RUSSIAN, Color, Move, Position
from tools.engine.data_files import ship
from tools.engine.training.board import from_movers_side
from tools.engine.training.player import think
from tools.engine.training.shipped import shipped_player

#: A move further below the best than this is left out.
_MARGIN = 8
_OPPONENT_SPREAD = 12.0
#: A move that a search this much shorter puts so far below the best is not searched again.
_GLANCE, _REFUTED = 20, 50

Scores = dict[Position, dict[Move, int]]


def explore(positions: int, nodes: int) -> Scores:
    player, board, network = shipped_player(RUSSIAN)

    def score(position: Position, move: Move, effort: int) -> int:
        return -think(player, board, network, *from_movers_side(board, position.play(move)), effort)

    scores: Scores = {}
    order, seen = count(), set[tuple[Position, Color]]()
    waiting = [(-1.0, next(order), Position.start(), master) for master in Color]
    with tqdm(total=positions, unit="position", disable=None) as progress:
        while waiting and len(scores) < positions:
            chance, _, position, master = heappop(waiting)
            if (position, master) in seen or not position.legal_moves:
                continue
            seen.add((position, master))
            if position not in scores:
                glanced = {m: score(position, m, nodes // _GLANCE) for m in position.legal_moves}
                bar = max(glanced.values()) - _REFUTED
                scores[position] = {
                    m: score(position, m, nodes) if s > bar else s for m, s in glanced.items()
                }
                progress.update()
            best = max(scores[position].values())
            spread = SPREAD if position.turn is master else _OPPONENT_SPREAD
            weights = {move: exp((each - best) / spread) for move, each in scores[position].items()}
            for move, weight in weights.items():
                share = weight / sum(weights.values())
                heappush(waiting, (chance * share, next(order), position.play(move), master))
    return scores


def sound_moves(scores: Scores) -> Scores:
    @cache
    def backed_up(position: Position) -> dict[Move, int]:
        return {
            move: -max(backed_up(after).values())
            if (after := position.play(move)) in scores
            else score
            for move, score in scores[position].items()
        }

    return {
        position: {
            move: score for move, score in moves.items() if score >= max(moves.values()) - _MARGIN
        }
        for position, moves in zip(scores, map(backed_up, scores), strict=True)
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=800)
    parser.add_argument("--nodes", type=int, default=200_000, help="for each move")
    arguments = parser.parse_args()
    book = sound_moves(explore(arguments.positions, arguments.nodes))
    print(f"{len(book):,} positions, {ship('russian.book', pack_book(book)):,} bytes")


if __name__ == "__main__":
    main()
