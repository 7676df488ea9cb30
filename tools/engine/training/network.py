"""The evaluation as the trainer holds it, a compiled way to run it, and the file it becomes."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import numpy as np

from shashki.engine.inputs import (
    HUGE_LEAD,
    MOST_KINGS,
    PATTERNS,
    UNIT,
    piece_values,
    place_values,
    side_inputs,
)
from shashki.engine.score import LOGISTIC_SCALE
from shashki.rules import Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count, hash_of, lowest
from tools.engine.training.policy import POLICY, fill_policy, first_policy

#: The units: the first half add and the second half subtract.
WIDTH = 256
_MOST_INPUTS, _MOST_WINDOWS = 560, 24
#: As in the engine, a row has a lane for each unit, and then one for each window's pattern number.
_LANES = WIDTH + 32
_KNOWN = 1 << 13

NETWORK = np.dtype(
    [
        ("rows", np.int16, (_MOST_INPUTS, _LANES)),
        # Two earlier positions without kings and two with: their rows' sums, and their pieces.
        ("sums", np.int16, (4, _LANES)),
        ("summed", np.int64, (4, 4)),
        ("policy", POLICY),
        # Scores by position, under the high bits of its hash.
        ("known", np.int64, _KNOWN),
        ("numbers", np.uint16, _MOST_WINDOWS),
        ("inputs", np.int64, 48),
        ("man", np.int64),
        ("king", np.int64),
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
    policy: Array


def first_weights(variant: Variant, random: np.random.Generator) -> Weights:
    units = random.normal(0, 0.02, (4 * side_inputs(variant), WIDTH))
    patterns = np.zeros((len(place_values(variant)[0]), PATTERNS), np.float32)
    return Weights(units.astype(np.float32), patterns, first_policy(variant, random))


def new_network(variant: Variant, weights: Weights) -> Record:
    """The weights rounded as they ship."""
    network, places = np.zeros(1, NETWORK)[0], np.array(place_values(variant))
    (span, windows), side = places.shape, side_inputs(variant)
    network["span"], network["side_inputs"], network["windows"] = span, side, windows
    network["man"], network["king"] = piece_values(variant)
    rows = network["rows"][: 4 * side].reshape(4, side, _LANES)
    rows[..., :WIDTH] = np.round(weights.units * LOGISTIC_SCALE * UNIT).reshape(4, side, WIDTH)
    for group in range(4):
        rows.view(np.uint16)[group, :span, WIDTH : WIDTH + windows] = places << group % 2
    # Inputs that never occur still hold their random first weights, which would not pack.
    ghosts = [bit for bit in range(span) if not variant.board.mask >> bit & 1]
    rows[:, ghosts + [span + bit for bit in ghosts]] = 0
    rows[:2, span : 2 * span] = rows[:2, -MOST_KINGS:] = rows[:, -1 - MOST_KINGS] = 0
    # The earlier positions begin as the empty board.
    network["sums"] = (rows[0::2, 2 * span] + rows[1::2, 2 * span]).repeat(2, axis=0)
    network["patterns"][:windows] = np.round(weights.patterns * LOGISTIC_SCALE).clip(-128, 127)
    fill_policy(network["policy"], variant, weights.policy)
    return network


def pack_weights(variant: Variant, weights: Weights) -> bytes:
    """The content of a weights file."""
    network = new_network(variant, weights)
    units = network["rows"][: len(weights.units), :WIDTH].astype(np.int32).reshape(4, -1, WIDTH)
    if np.sort(abs(units), axis=1)[:, -variant.men - 2 :].sum(axis=1).max() * 2 >= 2**15:
        raise OverflowError("a unit's sum might not fit in 16 bits")
    alternating = units.reshape(-1, 2, WIDTH // 2).transpose(0, 2, 1)
    patterns = network["patterns"][: network["windows"]].astype(np.int32)
    data = (patterns + 128).astype(np.uint8).tobytes() + (alternating + 2**15).astype(
        "<u2"
    ).tobytes()
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    return packer.compress(data) + packer.flush()


def unpack_weights(variant: Variant, content: bytes, policy: Array) -> Weights:
    data, windows = zlib.decompress(content), len(place_values(variant)[0])
    patterns = np.frombuffer(data, np.uint8, windows * PATTERNS).reshape(windows, -1) - 128.0
    alternating = np.frombuffer(data, "<u2", offset=patterns.size) - 2.0**15
    halves = alternating.reshape(4 * side_inputs(variant), -1, 2).transpose(0, 2, 1)
    units = np.pad(halves, ((0, 0), (0, 0), (0, WIDTH // 2 - halves.shape[2]))).reshape(-1, WIDTH)
    return Weights(
        (units / UNIT / LOGISTIC_SCALE).astype(np.float32),
        (patterns / LOGISTIC_SCALE).astype(np.float32),
        policy,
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
    for window in range(_MOST_WINDOWS):
        numbers[window] = 0
    for index in range(found):
        row = network.rows[inputs[index]]
        for window in range(_MOST_WINDOWS):
            numbers[window] += row[WIDTH + window]
    return found


@compiled
def material(network: Record, own: int, opp: int, kings: int) -> int:
    crowns = count(own & kings) - count(opp & kings)
    return int(network.man * (count(own) - count(opp)) + (network.king - network.man) * crowns)


@compiled
def _swap(network: Record, slot: int, old: int, new: int) -> None:
    sums, gone, come = network.sums[slot], network.rows[old], network.rows[new]
    for lane in range(_LANES):
        sums[lane] += come[lane] - gone[lane]


@compiled
def _sum_rows(network: Record, own: int, opp: int, kings: int) -> int:
    """Starts from the nearer of two earlier positions: in a search, one is mostly a move away.

    Returns which of the `sums` is now this position's.
    """
    summed, span, slot = network.summed, network.span, 2 * (kings != 0)
    slot += count(own & ~kings ^ summed[slot, 0]) > count(own & ~kings ^ summed[slot + 1, 0])
    nothing = network.side_inputs - 1 - MOST_KINGS
    for part in range(4 if kings else 2):
        crowned, first = part >> 1, (slot & 2 | part & 1) * network.side_inputs
        now, before = (
            (opp if part & 1 else own) & (kings if crowned else ~kings),
            summed[slot, part],
        )
        summed[slot, part] = now
        if count(now) != count(before):
            counts, most = (nothing, MOST_KINGS) if crowned else (2 * span, 64)
            counts += first
            _swap(network, slot, counts + min(count(before), most), counts + min(count(now), most))
        first += span * crowned
        gone, come = before & ~now, now & ~before
        while gone | come:
            old = first + lowest(gone) if gone else nothing
            _swap(network, slot, old, first + lowest(come) if come else nothing)
            gone, come = gone & gone - 1, come & come - 1
    return slot


@compiled
def evaluate(network: Record, own: int, opp: int, kings: int) -> int:
    key = hash_of(own, opp, kings)
    slot = key >> 44 & _KNOWN - 1
    if network.known[slot] >> 16 == key >> 16:
        return int(np.int16(network.known[slot] & 0xFFFF))
    sums, patterns, units = network.sums[_sum_rows(network, own, opp, kings)], 0, np.int16(0)
    for window in range(network.windows):
        patterns += network.patterns[window, np.uint16(sums[WIDTH + window])]
    for lane in range(WIDTH // 2):
        units = np.int16(units + max(sums[lane], 0) - max(sums[lane + WIDTH // 2], 0))
    score, learned = material(network, own, opp, kings), int(units) // UNIT + patterns
    if abs(score) >= HUGE_LEAD:
        learned = max(-HUGE_LEAD // 2, min(learned, HUGE_LEAD // 2))
    score += learned
    network.known[slot] = key & ~0xFFFF | score & 0xFFFF
    return score
