"""Fits the weights to positions and their targets by logistic loss.

The units learn by Adam in batches. The patterns are sparse, so they learn by AdaGrad at once.
"""

from __future__ import annotations

import numpy as np

from shashki.engine.score import LOGISTIC_SCALE
from shashki.rules import Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count
from tools.engine.training.network import WIDTH, Weights, look, material, new_network

_BATCH = 2048
_UNIT_RATE, _PATTERN_RATE = 0.0005, 0.02
#: A weak pull towards plain material, which decides only where the result is beyond doubt.
_ANCHOR = 0.0005
#: It is stronger with few pieces. Else the engine gives men away for nothing in a drawn ending, and
#: then has no margin for a slip.
_FEW_PIECES, _ENDING_ANCHOR = 10, 0.012


@compiled
def _batch(
    network: Record,
    units: Array,
    gradient: Array,
    patterns: Array,
    sums: Array,
    positions: Array,
    targets: Array,
    rate: float,
) -> float:
    """`patterns` holds each weight and its sum of squared slopes."""
    loss, zero = 0.0, np.float32(0)
    for sample in range(len(targets)):
        own, opp, kings = positions[sample, 0], positions[sample, 1], positions[sample, 2]
        found, output = look(network, own, opp, kings), zero
        for window in range(network.windows):
            output += patterns[window, network.numbers[window], 0]
        for lane in range(WIDTH):
            sums[lane] = 0
        for index in range(found):
            row = units[network.inputs[index]]
            for lane in range(WIDTH):
                sums[lane] += row[lane]
        for lane in range(WIDTH // 2):
            output += max(sums[lane], zero) - max(sums[lane + WIDTH // 2], zero)
        logit = output + material(network, own, opp, kings) / LOGISTIC_SCALE
        error = 1 / (1 + np.exp(-logit)) - targets[sample]
        loss += error * error
        anchor = _ENDING_ANCHOR if count(own | opp) <= _FEW_PIECES else _ANCHOR
        slope = np.float32(error + anchor * output)
        for window in range(network.windows):
            entry = patterns[window, network.numbers[window]]
            entry[1] += slope * slope
            entry[0] -= np.float32(rate) * slope / np.sqrt(entry[1])
        for lane in range(WIDTH):
            sums[lane] = (slope if lane < WIDTH // 2 else -slope) if sums[lane] > 0 else zero
        for index in range(found):
            row = gradient[network.inputs[index]]
            for lane in range(WIDTH):
                row[lane] += sums[lane]
    return loss


@compiled
def _adam(weights: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    for index in range(len(weights)):
        slope = gradient[index]
        # The small constants keep the averages of unused inputs clear of slow, denormal numbers.
        mean[index] += np.float32(0.1) * (slope + np.float32(1e-12) - mean[index])
        square[index] += np.float32(0.005) * (slope * slope + np.float32(1e-6) - square[index])
        weights[index] -= np.float32(rate) * mean[index] / np.sqrt(square[index])
        gradient[index] = 0


def fit(
    variant: Variant,
    weights: Weights,
    positions: Array,
    targets: Array,
    epochs: int,
    random: np.random.Generator,
    pace: float = 1,
) -> float:
    """Improve the weights in place. Returns the last epoch's mean squared error.

    `pace` multiplies the rates, which suit weights that already know much.
    """
    network, units = new_network(variant, weights), weights.units
    gradient, sums = np.zeros_like(units), np.zeros(WIDTH, np.float32)
    mean, square = np.zeros_like(units).ravel(), np.ones_like(units).ravel()
    patterns = np.stack([weights.patterns, np.full_like(weights.patterns, 0.3)], axis=-1)
    order = random.permutation(len(targets))
    positions, targets = positions[order], targets[order]
    starts = np.arange(0, len(targets), _BATCH)
    loss = 0.0
    for epoch in range(epochs):
        loss = 0.0
        for step, start in enumerate(random.permutation(starts)):
            batch, left = slice(start, start + _BATCH), 1 - (epoch + step / len(starts)) / epochs
            loss += _batch(
                network,
                units,
                gradient,
                patterns,
                sums,
                positions[batch],
                targets[batch],
                _PATTERN_RATE * pace * left,
            )
            _adam(units.ravel(), gradient.ravel(), mean, square, _UNIT_RATE * pace * left)
    weights.patterns[:] = patterns[..., 0]
    return loss / len(targets)
