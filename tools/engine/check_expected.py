"""Compare the expected results with how games end: python -m tools.engine.check_expected

The compiled player plays itself from random openings, some of them lopsided.
"""

from __future__ import annotations

from collections import defaultdict
from random import Random
from statistics import fmean

from tqdm import tqdm

from shashki.engine import Engine
from shashki.engine.score import expected_result
from shashki.rules import RUSSIAN, Game
from tools.engine.training.board import from_movers_side, play
from tools.engine.training.player import think
from tools.engine.training.shipped import shipped_player

_GAMES, _NODES, _RANDOM_PLIES = 600, 4_000, 8


def main() -> None:
    player, board, network = shipped_player(RUSSIAN)
    judge, random = Engine(), Random(0)
    bands = defaultdict[int, list[tuple[float, float]]](list)
    for _ in tqdm(range(_GAMES), disable=None):
        game, forecasts, verdict = Game(), {}, None
        while not (game.outcome or (verdict := judge.verdict(game))):
            position = game.position
            move = random.choice(position.legal_moves)
            if game.ply >= _RANDOM_PLIES and len(position.legal_moves) > 1:
                seen = from_movers_side(board, position)
                forecasts[game.ply] = expected_result(think(player, board, network, *seen, _NODES))
                moves = {from_movers_side(board, position.play(m)): m for m in position.legal_moves}
                move = moves[play(board, *seen, 0, player["choice"])]
            game.push(move)
        last = verdict.result if verdict else -bool(game.outcome and game.outcome.winner)
        for ply, expected in forecasts.items():
            result = 0.5 + last * (-1) ** (game.ply - ply) / 2
            if expected < 0.5:
                expected, result = 1 - expected, 1 - result
            bands[min(int(expected * 10), 9)].append((expected, result))
    for _, pairs in sorted(bands.items()):
        said, scored = map(fmean, zip(*pairs, strict=True))
        print(f"expected {said:.2f}, scored {scored:.2f} in {len(pairs):,} positions")


if __name__ == "__main__":
    main()
