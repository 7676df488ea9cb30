"""The policy as the trainer holds it: a compiled way to run it, its fit, and its file."""

from __future__ import annotations

import zlib

import numpy as np

from shashki.engine.policy import BY_KING, FINENESS, HALVING, SEEN, UNITS, outlooks
from shashki.rules import Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import MOST_MOVES, Record, hash_of, lowest, new_board, steps

_BITS, _ROWS = 64, 2 * SEEN + 1
_MOST_OUTLOOKS, _KNOWN = 140, 1 << 13
#: Whole weights to one logit.
_SCALE = FINENESS * HALVING / np.log(2)
_RATE = 0.008

POLICY = np.dtype(
    [
        ("units", np.int16, (_MOST_OUTLOOKS, _ROWS, UNITS)),
        ("sums", np.int16, UNITS),
        # `UNITS`. As a constant it would be unrolled, and not turned into vector code.
        ("width", np.int64),
        # Doubts by what a step sees, under the high bits of its hash.
        ("known", np.int64, _KNOWN),
        ("outlook", np.int64, (3, _BITS)),
        ("mask", np.int64, _MOST_OUTLOOKS),
        ("row", np.uint8, (_MOST_OUTLOOKS, _BITS)),
    ],
    align=True,
)


def first_policy(variant: Variant, random: np.random.Generator) -> Array:
    """In logits. The even units add, and the odd ones subtract."""
    return random.normal(0, 0.1, (len(outlooks(variant)), _ROWS, UNITS)).astype(np.float32)


def _rounded(weights: Array) -> Array:
    return np.asarray(np.round(weights * _SCALE).clip(-128, 127))


def fill_policy(policy: Record, variant: Variant, weights: Array) -> None:
    """With the weights rounded as they ship."""
    policy["units"][: len(weights)] = _rounded(weights)
    policy["width"], policy["known"] = UNITS, 0
    for number, (kind, end, squares) in enumerate(outlooks(variant)):
        policy["outlook"][kind, end] = number
        policy["mask"][number] = sum(1 << square for square in squares)
        policy["row"][number, squares] = range(1, SEEN + 1)


def pack_policy(weights: Array) -> bytes:
    return zlib.compress((_rounded(weights) + 128).astype(np.uint8).tobytes(), 9)


def unpack_policy(content: bytes) -> Array:
    whole = np.frombuffer(zlib.decompress(content), np.uint8).reshape(-1, _ROWS, UNITS) - 128.0
    return np.asarray(whole / _SCALE, np.float32)


@compiled
def _outlook(policy: Record, board: Record, own: int, kings: int, moved: int) -> int:
    end = lowest(moved & ~own)
    kind = BY_KING if moved & kings else end - lowest(moved & own) - board.shifts[0]
    return int(policy.outlook[kind, end])


@compiled
def doubt(policy: Record, board: Record, own: int, opp: int, kings: int, moved: int) -> int:
    outlook, width = _outlook(policy, board, own, kings, moved), policy.width
    mask, rows, sums = policy.mask[outlook], policy.units[outlook], policy.sums
    key = hash_of(own & mask, opp & mask, outlook)
    slot = key >> 44 & _KNOWN - 1
    if policy.known[slot] >> 16 == key >> 16:
        return int(np.int16(policy.known[slot] & 0xFFFF))
    for lane in range(width):
        sums[lane] = rows[0, lane]
    pieces = (own | opp) & mask
    while pieces:
        bit = lowest(pieces)
        row = rows[policy.row[outlook, bit] + SEEN * (opp >> bit & 1)]
        pieces &= pieces - 1
        for lane in range(width):
            sums[lane] += row[lane]
    total = 0
    for lane in range(0, UNITS, 2):
        total += max(sums[lane], 0) - max(sums[lane + 1], 0)
    found = -int(total // FINENESS)
    policy.known[slot] = key & ~0xFFFF | found & 0xFFFF
    return found


@compiled
def _learn(
    policy: Record,
    board: Record,
    weights: Array,
    samples: Array,
    rates: tuple[float, float],
    sums: Array,
    odds: Array,
) -> float:
    """One pass of gradient descent on the softmax of each position's steps. Returns the loss."""
    loss, zero, signs = 0.0, np.float32(0), sums[-1]
    for sample in range(len(samples)):
        own, opp, kings = samples[sample, 0], samples[sample, 1], samples[sample, 2]
        found, total = steps(board, own, opp, kings, 0), 0.0
        for learning in range(2):
            for index in range(found):
                moved, mine = board.moves[0, index, 0], sums[index]
                outlook = _outlook(policy, board, own, kings, moved)
                if learning:
                    chosen, chance = moved == samples[sample, 3], odds[index] / total
                    loss -= np.log2(chance) if chosen else 0
                    rate = rates[0] + (rates[1] - rates[0]) * sample / len(samples)
                    slope = np.float32(rate * (chosen - chance))
                    for lane in range(UNITS):
                        mine[lane] = slope * signs[lane] if mine[lane] > 0 else zero
                else:
                    for lane in range(UNITS):
                        mine[lane] = 0
                pieces, number = (own | opp) & policy.mask[outlook], 0
                while True:
                    row = weights[outlook, number]
                    to, more = (row, mine) if learning else (mine, row)
                    for lane in range(UNITS):
                        to[lane] += more[lane]
                    if not pieces:
                        break
                    bit = lowest(pieces)
                    number = policy.row[outlook, bit] + SEEN * (opp >> bit & 1)
                    pieces &= pieces - 1
                if not learning:
                    logit = zero
                    for lane in range(UNITS):
                        logit += max(mine[lane], zero) * signs[lane]
                    odds[index] = np.exp(np.float64(logit))
                    total += odds[index]
    return loss


def fit_policy(
    variant: Variant, weights: Array, samples: Array, epochs: int, random: np.random.Generator
) -> float:
    """Improve the weights in place. Returns the last epoch's surprise at the best move, in bits.

    A sample is a position and the squares that its best step joins, or 0 where that is not known.
    """
    policy, board = np.zeros(1, POLICY)[0], new_board(variant)
    fill_policy(policy, variant, weights)
    samples = random.permutation(samples[samples[:, 3] != 0])
    sums, odds = np.zeros((MOST_MOVES + 1, UNITS), np.float32), np.zeros(MOST_MOVES)
    sums[-1] = [1, -1] * (UNITS // 2)
    loss = 0.0
    for left in range(epochs, 0, -1):
        rates = _RATE * left / epochs, _RATE * (left - 1) / epochs
        loss = _learn(policy, board, weights, samples, rates, sums, odds)
        weights.clip(-128 / _SCALE, 127 / _SCALE, out=weights)
    return loss / len(samples)
