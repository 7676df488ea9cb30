"""Improve a variant's evaluation and policy by self-play: python -m tools.engine.train

It goes on from the shipped files, or with `--fresh` from nothing, and replaces them.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from shashki.cli.arguments import add_variant
from shashki.rules import RUSSIAN, Variant
from tools.engine.checkpoints import add_state, checkpoint
from tools.engine.data_files import ship
from tools.engine.native import Array
from tools.engine.training.board import Record, check_against_rules
from tools.engine.training.fit import fit
from tools.engine.training.five_pieces import add_five_pieces
from tools.engine.training.four_pieces import add_four_pieces
from tools.engine.training.network import Weights, first_weights, new_network, pack_weights
from tools.engine.training.player import new_player
from tools.engine.training.policy import fit_policy, pack_policy
from tools.engine.training.selfplay import distinct, self_play
from tools.engine.training.shipped import read_weights, shipped_tables


class Stage(NamedTuple):
    """Rounds of self-play. After each, the stage's first weights learn from all of its games."""

    rounds: int
    #: In each round.
    positions: int
    #: For each move.
    nodes: int
    epochs: int = 2
    #: Multiplies the rates of learning.
    pace: float = 1


#: These bring random weights to where the usual rates suit them.
_FIRST_STAGES = [Stage(1, 300_000 * step, 100 * step, epochs=3, pace=4) for step in range(1, 7)]
_ROUND, _BATCH = 2_000_000, 100_000
_POLICY_EPOCHS = 2

Samples = tuple[Array, Array]


def _joined(samples: Sequence[Samples]) -> Samples:
    positions, targets = map(np.concatenate, zip(*samples, strict=True))
    return positions, targets


def _play(
    variant: Variant, player: Record, weights: Weights, stage: Stage, seed: Sequence[int]
) -> Samples:
    network, batches = new_network(variant, weights), -(-stage.positions // _BATCH)
    seeds = np.random.default_rng(seed).integers(2**32, size=batches)
    size = stage.positions // batches
    return _joined(
        [
            self_play(variant, player, network, size, stage.nodes, s)
            for s in tqdm(seeds, disable=None)
        ]
    )


def train(
    variant: Variant,
    player: Record,
    weights: Weights,
    stages: Sequence[Stage],
    seed: int,
    state: Path | None = None,
) -> Weights:
    """A run that is resumed from `state` gives the same weights as an unbroken one."""
    for number, stage in enumerate(stages, 1):
        first, played = weights, list[Samples]()
        for turn in range(1, stage.rounds + 1):
            play = partial(_play, variant, player, weights, stage, (seed, number, turn))
            played.append(checkpoint(state, f"{variant.name}-{seed}-{number}-{turn}", play))
            positions, targets = distinct(*_joined(played))
            weights, random = deepcopy(first), np.random.default_rng(seed)
            error = fit(variant, weights, positions, targets, stage.epochs, random, stage.pace)
            bits = fit_policy(variant, weights.policy, positions, _POLICY_EPOCHS, random)
            print(f"mean squared error {error:.5f}, {bits:.3f} bits, {len(targets):,} positions")
    return weights


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help=f"of {_ROUND:,} positions")
    parser.add_argument("--nodes", type=int, default=1_000, help="for each move")
    parser.add_argument("--fresh", action="store_true", help="begin with random weights")
    parser.add_argument("--seed", type=int, default=1)
    add_variant(parser)
    add_state(parser)
    arguments = parser.parse_args()
    variant, seed, state = arguments.variant, arguments.seed, arguments.state
    check_against_rules(variant, games=30)
    player = new_player(variant, shipped_tables(variant))
    if variant is RUSSIAN:
        add_five_pieces(player, state)
    elif not player["table_pieces"]:
        add_four_pieces(player, variant)
    stages = [Stage(arguments.rounds, _ROUND, arguments.nodes)]
    if arguments.fresh:
        weights, stages = (
            first_weights(variant, np.random.default_rng(seed)),
            _FIRST_STAGES + stages,
        )
    else:
        weights = read_weights(variant)
    weights = train(variant, player, weights, stages, seed, state)
    files = {"weights": pack_weights(variant, weights), "policy": pack_policy(weights.policy)}
    for kind, content in files.items():
        name = f"{variant.name}.{kind}"
        print(f"{name}: {ship(name, content):,} bytes")


if __name__ == "__main__":
    main()
