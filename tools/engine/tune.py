"""Show which way each margin of the search should move: python -m tools.engine.tune

Positions from self-play are searched twice, with every margin nudged up or down by lot and then the
other way. A deep search values the moves chosen, and a regression gives each margin its share of
the difference. That tells apart in minutes what a match would need an hour for. It cannot judge the
evaluation, which the deep search shares, and a match has the last word.
"""

from __future__ import annotations

from argparse import ArgumentParser
from functools import cache

import numpy as np
from tqdm import tqdm

from shashki.cli.arguments import add_variant
from shashki.engine.score import expected_result
from shashki.engine.selectivity import TUNED
from tools.engine.native import Array
from tools.engine.training.board import moves, play
from tools.engine.training.player import think
from tools.engine.training.selfplay import self_play
from tools.engine.training.shipped import shipped_player

#: Each margin is nudged by this share of itself.
_NUDGE = 0.4
_DEEPER = 10
#: A position whose expected result is further than this from a draw is decided.
_OPEN = 0.38
#: Of the positions played, so that few come from one game.
_ONE_IN = 10


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=20_000)
    parser.add_argument("--nodes", type=int, default=3_000)
    parser.add_argument("--seed", type=int, default=1)
    add_variant(parser)
    arguments = parser.parse_args()
    variant, nodes = arguments.variant, arguments.nodes
    player, board, network = shipped_player(variant)
    count = arguments.positions * _ONE_IN * 2 + 1_000
    played, targets = self_play(variant, player, network, count, 200, arguments.seed)
    is_open = (played[:, 3] != 0) & (abs(targets - 0.5) < _OPEN)
    positions = played[is_open][::_ONE_IN, :3][: arguments.positions].tolist()

    def search(position: tuple[int, int, int], margins: Array, nodes: int) -> int:
        player["salt"] += 1
        player["tuned"] = tuple(margins)
        return think(player, board, network, *position, nodes)

    @cache
    def worth(after: tuple[int, int, int]) -> float:
        return 1 - expected_result(search(after, tuned, _DEEPER * nodes))

    def choose(position: tuple[int, int, int], margins: Array) -> tuple[int, int, int]:
        search(position, margins, nodes)
        moves(board, *position, 0)
        return play(board, *position, 0, player["choice"])

    tuned = np.array(TUNED)
    nudges = np.maximum(np.round(tuned * _NUDGE), 1).astype(int)
    signs = np.random.default_rng(arguments.seed).choice([-1, 1], (len(positions), len(tuned)))
    gains = np.zeros(len(positions))
    for number, position in enumerate(tqdm(positions, disable=None)):
        up, down = (choose(position, tuned + way * signs[number] * nudges) for way in (1, -1))
        gains[number] = 0 if up == down else 100_000 * (worth(up) - worth(down))
    shares = np.linalg.lstsq(signs, gains, rcond=None)[0]
    error = gains.std() / len(gains) ** 0.5
    print(f"The higher value's gain, in points for 100,000 moves, give or take {2 * error:.0f}:")
    for name, value, nudge, share in zip(TUNED._fields, TUNED, nudges, shares, strict=True):
        print(f"{share:+5.0f}  {name} {value + nudge} against {value - nudge}")


if __name__ == "__main__":
    main()
