"""What a quiet position is worth to the side to move, in hundredths of a man.

The learned evaluation adds three things: material; a weight for the pattern of men in each of
several overlapping windows; and a layer of units that see the whole board, each adding or
subtracting its sum of weights when that is above zero.

All the sums of one side sit in one Python integer, 16 bits each, so that a handful of integer
operations works them all at once. A search meets far fewer placings of one side than positions,
so the sums are remembered by side.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable
from operator import getitem
from struct import Struct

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
from shashki.rules import Variant
from shashki.rules.geometry import bits
from shashki.rules.movegen import Memo

Evaluate = Callable[[int, int, int, bool], int]
#: One side's share of the units' sums and of the pattern numbers, and its material.
_Side = tuple[int, int, int]

_LANE = 16
#: 2 ** 16 is -1 by this modulus, so a remainder is the even lanes' sum less the odd lanes'.
_MODULUS = (1 << _LANE) + 1
_CHUNK_BITS = 9
_REMEMBERED = 12_000


def _sides(variant: Variant, rows: list[int], places: list[int], white: bool) -> Memo[int, _Side]:
    """One side's shares, by its pieces with its kings in the bits above them."""
    span, low_bits = variant.board.mask.bit_length(), _LANE * len(place_values(variant)[0])
    low_mask = (1 << low_bits) - 1
    # One addition serves both: the pattern numbers ride in the low lanes.
    rows = [row << low_bits for row in rows]
    men_at = [row + place for row, place in zip(rows, places, strict=False)]
    king_at = rows[span : 2 * span]
    if not white:
        men_at, king_at = men_at[::-1], king_at[::-1]
    by_men, by_kings = rows[2 * span :], rows[-1 - MOST_KINGS :]
    masks = [(1 << _CHUNK_BITS) - 1 << low for low in range(0, span, _CHUNK_BITS)]
    chunks = Memo[int, int](
        lambda men: sum([men_at[bit.bit_length() - 1] for bit in bits(men)]), 4_096
    )

    def shares(men: int) -> _Side:
        total = material = 0
        if kings := men >> span:
            men ^= kings << span | kings
            total, material = by_kings[min(kings.bit_count(), MOST_KINGS)], KING * kings.bit_count()
            for bit in bits(kings):
                total += king_at[bit.bit_length() - 1]
        count = men.bit_count()
        total += by_men[count]
        for mask in masks:
            if men & mask:
                total += chunks[men & mask]
        return total >> low_bits, total & low_mask, material + MAN * count

    return Memo(shares, _REMEMBERED)


def learned_evaluation(variant: Variant, content: bytes) -> Evaluate:
    """The content, once unpacked, is each window's pattern weights and then the inputs' rows.

    The rows are the mover's and the opponent's without kings on the board, then with them. A row
    has 16 bits for each unit, little-endian: 2 ** 15 more than the weight.
    """
    data, inputs, values = zlib.decompress(content), side_inputs(variant), place_values(variant)
    span, numbers = len(values), Struct(f"<{len(values[0])}H")
    places = [int.from_bytes(numbers.pack(*each), "little") for each in values]
    start = len(values[0]) * PATTERNS
    windows = [data[at : at + PATTERNS] for at in range(0, start, PATTERNS)]
    size = (len(data) - start) // (4 * inputs)
    signs = int.from_bytes(b"\x00\x80" * (size // 2), "little")
    rows = [
        int.from_bytes(data[at : at + size], "little") - signs
        for at in range(start, len(data), size)
    ]

    def sides(group: int) -> list[Memo[int, _Side]]:
        own, opponent = rows[group * inputs : (group + 1) * inputs], group % 2
        if not opponent:
            # With 2 ** 15 added to every lane, its top bit says whether the sum is above zero.
            for count in range(2 * span, 2 * span + variant.men + 1):
                own[count] += signs
        return [
            _sides(variant, own, [p << opponent for p in places], white) for white in (False, True)
        ]

    own_men, opp_men, own_pieces, opp_pieces = map(sides, range(4))
    unpack, length, offset = numbers.unpack, numbers.size, 128 * PATTERN_STEP * len(windows)

    def evaluate(own: int, opp: int, kings: int, white: bool) -> int:
        if kings:
            sums, patterns, material = own_pieces[white][(own & kings) << span | own]
            more_sums, more_patterns, against = opp_pieces[white][(opp & kings) << span | opp]
        else:
            sums, patterns, material = own_men[white][own]
            more_sums, more_patterns, against = opp_men[white][opp]
        sums += more_sums
        above = sums & signs
        units = (sums & above - (above >> 15)) % _MODULUS
        if units > 32_768:
            units -= _MODULUS
        seen: tuple[int, ...] = unpack((patterns + more_patterns).to_bytes(length, "little"))
        steps: int = sum(map(getitem, windows, seen))
        return units // UNIT + PATTERN_STEP * steps - offset + material - against

    return evaluate


def plain_evaluation(variant: Variant) -> Evaluate:
    """Material, advancement and a guarded back row, for a variant that has no weights."""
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
