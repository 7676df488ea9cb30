"""The evaluation as the trainer holds it, a compiled way to run it, and the file it becomes."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import numpy as np

from shashki.engine.inputs import (
    KING,
    MAN,
    MOST_KINGS,
    PATTERN_STEP,
    PATTERNS,
    UNIT,
    place_values,
    side_inputs,
)
from shashki.engine.score import LOGISTIC_SCALE
from shashki.rules import Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count, lowest

#: The units: the first half add and the second half subtract.
WIDTH = 256
_MOST_INPUTS, _MOST_WINDOWS = 560, 24

NETWORK = np.dtype(
    [
        ("units", np.int16, (_MOST_INPUTS, WIDTH)),
        # Four windows to a word, so that one addition serves four.
        ("places", np.int64, (_MOST_INPUTS, _MOST_WINDOWS // 4)),
        ("sums", np.int16, WIDTH),
        ("numbers", np.int64, _MOST_WINDOWS),
        ("inputs", np.int64, 48),
        ("span", np.int64),
        ("side_inputs", np.int64),
        ("windows", np.int64),
        ("patterns", np.int8, (_MOST_WINDOWS, PATTERNS)),
    ],
    align=True,
)


class Weights(NamedTuple):
    """In logits."""

    units: Array
    patterns: Array


def first_weights(variant: Variant, random: np.random.Generator) -> Weights:
    units = random.normal(0, 0.02, (4 * side_inputs(variant), WIDTH))
    patterns = np.zeros((len(place_values(variant)[0]), PATTERNS), np.float32)
    return Weights(units.astype(np.float32), patterns)


def new_network(variant: Variant, weights: Weights) -> Record:
    """The weights rounded as they ship."""
    network, places = np.zeros(1, NETWORK)[0], np.array(place_values(variant))
    (span, windows), side = places.shape, side_inputs(variant)
    network["span"], network["side_inputs"], network["windows"] = span, side, windows
    for group in range(4):
        network["places"].view(np.uint16)[group * side :][:span, :windows] = places << group % 2
    network["units"][: 4 * side] = np.round(weights.units * LOGISTIC_SCALE * UNIT)
    steps = np.round(weights.patterns * LOGISTIC_SCALE / PATTERN_STEP)
    network["patterns"][:windows] = steps.clip(-128, 127)
    return network


def pack_weights(variant: Variant, weights: Weights) -> bytes:
    """The content of a weights file."""
    network, span = new_network(variant, weights), variant.board.mask.bit_length()
    units = network["units"][: len(weights.units)].astype(np.int32).reshape(4, -1, WIDTH)
    # Inputs that never occur still hold their random first weights, which would not pack.
    ghosts = [bit for bit in range(span) if not variant.board.mask >> bit & 1]
    units[:, ghosts + [span + bit for bit in ghosts]] = 0
    units[:2, span : 2 * span] = units[:2, -MOST_KINGS:] = units[:, -1 - MOST_KINGS] = 0
    if np.sort(abs(units), axis=1)[:, -variant.men - 2 :].sum(axis=1).max() * 2 >= 2**15:
        raise OverflowError("a unit's sum might not fit in 16 bits")
    alternating = units.reshape(-1, 2, WIDTH // 2).transpose(0, 2, 1)
    patterns = network["patterns"][: network["windows"]].astype(np.int32)
    data = (patterns + 128).astype(np.uint8).tobytes() + (alternating + 2**15).astype(
        "<u2"
    ).tobytes()
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    return packer.compress(data) + packer.flush()


def unpack_weights(variant: Variant, content: bytes) -> Weights:
    data, windows = zlib.decompress(content), len(place_values(variant)[0])
    patterns = np.frombuffer(data, np.uint8, windows * PATTERNS).reshape(windows, -1) - 128.0
    alternating = np.frombuffer(data, "<u2", offset=patterns.size) - 2.0**15
    halves = alternating.reshape(4 * side_inputs(variant), -1, 2).transpose(0, 2, 1)
    units = np.pad(halves, ((0, 0), (0, 0), (0, WIDTH // 2 - halves.shape[2]))).reshape(-1, WIDTH)
    return Weights(
        (units / UNIT / LOGISTIC_SCALE).astype(np.float32),
        (patterns * PATTERN_STEP / LOGISTIC_SCALE).astype(np.float32),
    )


@compiled
def look(network: Record, own: int, opp: int, kings: int) -> int:
    """List the position's `inputs` and pattern `numbers`. Returns how many inputs there are."""
    found, inputs, numbers = 0, network.inputs, network.numbers
    for side in range(2):
        pieces = opp if side else own
        first = (2 * (kings != 0) + side) * network.side_inputs
        inputs[found] = first + 2 * network.span + count(pieces & ~kings)
        found += 1
        if pieces & kings:
            crowns = min(count(pieces & kings), MOST_KINGS)
            inputs[found] = first + network.side_inputs - 1 - MOST_KINGS + crowns
            found += 1
        while pieces:
            bit = lowest(pieces)
            pieces &= pieces - 1
            inputs[found] = first + bit + network.span * (kings >> bit & 1)
            found += 1
    for word in range(network.windows // 4):
        total = 0
        for index in range(found):
            total += network.places[np.uint64(inputs[index]), word]
        for part in range(4):
            numbers[4 * word + part] = total >> 16 * part & 0xFFFF
    return found


@compiled
def material(own: int, opp: int, kings: int) -> int:
    return MAN * (count(own) - count(opp)) + (KING - MAN) * (
        count(own & kings) - count(opp & kings)
    )


@compiled
def evaluate(network: Record, own: int, opp: int, kings: int) -> int:
    found, sums, patterns = look(network, own, opp, kings), network.sums, 0
    for window in range(network.windows):
        patterns += network.patterns[window, network.numbers[window]]
    for lane in range(WIDTH):
        sums[lane] = 0
    for index in range(found):
        row = network.units[network.inputs[index]]
        for lane in range(WIDTH):
            sums[lane] += row[lane]
    units = np.int32(0)
    for lane in range(WIDTH // 2):
        units = np.int32(units + max(sums[lane], 0) - max(sums[lane + WIDTH // 2], 0))
    return int(units) // UNIT + PATTERN_STEP * patterns + material(own, opp, kings)
