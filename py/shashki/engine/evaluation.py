"""What a quiet position is worth to the side to move, in hundredths of a man.

The learned evaluation adds three things: material; a weight for the pattern of men in each of
several overlapping windows; and a layer of units that see the whole board, each adding or
subtracting its sum of weights when that is above zero.

All the sums of one side sit in the lanes of one integer. A search meets far fewer placings of one
side than positions, so the sums are remembered by side.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable
from operator import getitem
from struct import Struct

from shashki.engine.inputs import (
    HUGE_LEAD,
    KING,
    MAN,
    MOST_KINGS,
    PATTERNS,
    UNIT,
    piece_values,
    place_values,
    side_inputs,
)
from shashki.engine.lanes import LANE, MIDDLE, in_each, output
from shashki.rules import Variant
from shashki.rules.geometry import bits
from shashki.rules.movegen import Memo

Evaluate = Callable[[int, int, int, bool], int]

_SIDES_KEPT = 5_000


def _side_sums(variant: Variant, rows: list[int], white: bool) -> Memo[int, int]:
    """The sum of one side's rows, by its pieces with its kings in the bits above them."""
    span = variant.board.mask.bit_length()
    order = 1 if white else -1
    man_at, king_at = rows[:span][::order], rows[span : 2 * span][::order]
    by_men, by_kings = rows[2 * span :], rows[-1 - MOST_KINGS :]
    # A chunk is two ranks and the ghost bit between them.
    width = variant.board.size + 1
    chunk_mask = (1 << width) - 1

    def chunks_from(low: int) -> Memo[int, int]:
        return Memo(
            lambda men: sum([man_at[low + bit.bit_length() - 1] for bit in bits(men)]), 1 << width
        )

    chunks = [chunks_from(low) for low in range(0, span, width)]

    def add_up(men: int) -> int:
        if kings := men >> span:
            men ^= kings << span | kings
        total = by_men[men.bit_count()]
        for chunk_sums in chunks:
            if chunk := men & chunk_mask:
                total += chunk_sums[chunk]
            men >>= width
        if kings:
            total += by_kings[min(kings.bit_count(), MOST_KINGS)]
            for bit in bits(kings):
                total += king_at[bit.bit_length() - 1]
        return total

    return Memo(add_up, _SIDES_KEPT)


def learned_evaluation(variant: Variant, content: bytes) -> Evaluate:
    """The content, once unpacked, is each window's pattern weights and then the inputs' rows.

    A pattern's weight is a byte, 128 more than its worth. The rows are the mover's and the
    opponent's without kings on the board, then with them. A row has 16 bits for each unit,
    little-endian: 2 ** 15 more than the weight.
    """
    data, inputs, places = zlib.decompress(content), side_inputs(variant), place_values(variant)
    span, start = len(places), len(places[0]) * PATTERNS
    windows = [data[at : at + PATTERNS] for at in range(0, start, PATTERNS)]
    size = (len(data) - start) // (4 * inputs)
    middles = in_each(MIDDLE, size // 2)
    # Above the units' lanes come one for each window's pattern number, and one for material.
    unit_bits, numbers = 8 * size, Struct(f"<{len(windows) + 1}H")
    man, king = piece_values(variant)
    material_lane = 1 << unit_bits + LANE * len(windows)

    def side_sums(group: int) -> list[Memo[int, int]]:
        opponent, first = group % 2, start + group * inputs * size
        starts = range(first, first + inputs * size, size)
        rows = [int.from_bytes(data[at : at + size], "little") - middles for at in starts]
        worth = -material_lane if opponent else material_lane
        for bit, values in enumerate(places):
            place = int.from_bytes(numbers.pack(*values, 0), "little") << unit_bits + opponent
            rows[bit] += place + man * worth
            rows[span + bit] += king * worth
        if not opponent:
            for count in range(variant.men + 1):
                rows[2 * span + count] += middles + MIDDLE * material_lane
        return [_side_sums(variant, rows, white) for white in (False, True)]

    own_men, opp_men, own_pieces, opp_pieces = map(side_sums, range(4))
    unpack, length = numbers.unpack, numbers.size
    offset = 128 * len(windows)

    def evaluate(own: int, opp: int, kings: int, white: bool) -> int:
        if kings:
            sums = own_pieces[white][(own & kings) << span | own]
            sums += opp_pieces[white][(opp & kings) << span | opp]
        else:
            sums = own_men[white][own] + opp_men[white][opp]
        units = output(sums, middles)
        seen: tuple[int, ...] = unpack((sums >> unit_bits).to_bytes(length, "little"))
        patterns: int = sum(map(getitem, windows, seen))
        material, learned = seen[-1] - MIDDLE, units // UNIT + patterns - offset
        if not -HUGE_LEAD < material < HUGE_LEAD:
            learned = max(-HUGE_LEAD // 2, min(learned, HUGE_LEAD // 2))
        return material + learned

    return evaluate


def _mobility(variant: Variant) -> Evaluate:
    """In giveaway the side that runs out of free moves is made to capture."""
    steps = variant.generator.steps

    def evaluate(own: int, opp: int, kings: int, white: bool) -> int:
        return 5 * (len(steps(own, opp, kings, white)) - len(steps(opp, own, kings, not white)))

    return evaluate


def plain_evaluation(variant: Variant) -> Evaluate:
    """Material, advancement and a guarded back row, for when the weights are missing."""
    if variant.no_move_wins:
        return _mobility(variant)
    ranks = variant.board.ranks
    half = len(ranks) // 2
    low, high = sum(ranks[:half]), sum(ranks[half:])

    def side(pieces: int, kings: int, white: bool) -> int:
        men = pieces & ~kings
        return (
            MAN * men.bit_count()
            + (KING + MAN // 2) * (pieces & kings).bit_count()
            + 6 * (men & (high if white else low)).bit_count()
            + 8 * (men & ranks[0 if white else -1]).bit_count()
        )

    def evaluate(own: int, opp: int, kings: int, white: bool) -> int:
        return side(own, kings, white) - side(opp, kings, not white)

    return evaluate


def weakened(variant: Variant, evaluate: Evaluate, insight: int) -> Evaluate:
    """An evaluation that keeps material, and `insight` percent of the other terms."""
    man, king = piece_values(variant)

    def dim(own: int, opp: int, kings: int, white: bool) -> int:
        crowns = (own & kings).bit_count() - (opp & kings).bit_count()
        material = man * (own.bit_count() - opp.bit_count()) + (king - man) * crowns
        return material + (evaluate(own, opp, kings, white) - material) * insight // 100

    return dim
