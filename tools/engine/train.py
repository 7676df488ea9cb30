"""Learn a variant's evaluation from nothing but self-play: python -m tools.engine.train"""

from __future__ import annotations

from argparse import ArgumentParser

import numpy as np
from tqdm import tqdm

from shashki.cli.arguments import add_variant
from tools.engine.data_files import ship
from tools.engine.native import Array
from tools.engine.training.board import check_against_rules
from tools.engine.training.fit import fit
from tools.engine.training.network import first_weights, new_network, pack_weights
from tools.engine.training.player import new_player
from tools.engine.training.selfplay import self_play
from tools.engine.training.shipped import shipped_tables

#: For each round, the positions to play and the nodes for a move.
_ROUNDS = [
    (300_000, 100),
    (500_000, 200),
    (800_000, 300),
    (1_000_000, 400),
    (1_500_000, 500),
    (2_000_000, 600),
    (3_000_000, 400),
    *[(1_500_000, 600)] * 3,
    *[(1_000_000, 500)] * 6,
]
#: After each round the weights go on learning from the latest few. The last fit takes most.
_RECENT, _EPOCHS, _LAST_EPOCHS = 3, 3, 7
_BATCH = 100_000


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies each round's positions")
    add_variant(parser)
    arguments = parser.parse_args()
    variant, random = arguments.variant, np.random.default_rng(arguments.seed)
    check_against_rules(variant, games=30)
    weights, player = first_weights(variant, random), new_player(variant, shipped_tables(variant))
    played: list[list[tuple[Array, Array]]] = []

    def learn(rounds: int, epochs: int) -> None:
        batches = [batch for each in played[-rounds:] for batch in each]
        positions, targets = map(np.concatenate, zip(*batches, strict=True))
        error = fit(variant, weights, positions, targets, epochs, random)
        print(f"mean squared error {error:.5f} on {len(targets):,} positions", flush=True)

    for number, (positions, nodes) in enumerate(_ROUNDS, 1):
        network, batches = new_network(variant, weights), -(-positions // _BATCH)
        size = max(round(positions * arguments.scale / batches), 1_000)
        seeds = tqdm(random.integers(2**32, size=batches), f"round {number} of {len(_ROUNDS)}")
        played.append([self_play(variant, player, network, size, nodes, seed) for seed in seeds])
        learn(_RECENT, _EPOCHS)
    learn(len(_ROUNDS) - 6, _LAST_EPOCHS)
    name = f"{variant.name}.weights"
    print(f"{name}: {ship(name, pack_weights(variant, weights)):,} bytes")


if __name__ == "__main__":
    main()
