"""How likely each step is to be the best move, judged by the pieces around it.

Each step of a man has a small network of its own, and a king's steps have one for each square that
they end on. A search meets the same surroundings again and again, so each answer is remembered.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from shashki.engine.lanes import MIDDLE, in_each, output
from shashki.rules import Variant
from shashki.rules.geometry import bits
from shashki.rules.movegen import Memo, RawMove

#: The squares that a step sees, and the units of its network.
SEEN, UNITS = 16, 32
#: The doubt of a step grows by this much each time that its odds halve.
HALVING = 8
#: The weights are whole numbers of this many to one of doubt.
FINENESS = 4
#: The kinds of step.
LEFT, RIGHT, BY_KING = range(3)

_ANSWERS_KEPT, _SIDES_KEPT = 60_000, 30_000
_NUMBER_BITS = 12

#: The doubt of a move, and the move. Only the differences between one position's doubts count.
Doubted = tuple[int, RawMove]
#: The mover's steps, the likeliest first. The last argument has more doubt, by the squares joined.
Policy = Callable[[int, int, int, bool, Mapping[int, int]], list[Doubted]]


class Outlook(NamedTuple):
    """What one of White's steps sees. Squares are the numbers of their bits."""

    kind: int
    end: int
    squares: list[int]


def outlooks(variant: Variant) -> list[Outlook]:
    """In the order of the file. Each has the squares that are nearest to the step's end."""
    board, found = variant.board, []
    bit_at = {place: board.bit[name].bit_length() - 1 for place, name in board.square_at.items()}
    for (file, rank), end in sorted(bit_at.items()):
        for kind, across in ((LEFT, -1), (RIGHT, 1), (BY_KING, 0)):
            if (start := bit_at.get((file - across, rank - abs(across)))) is not None:
                others = sorted(
                    ((10 * (f - file) + 3 * across) ** 2 + (10 * (r - rank)) ** 2, bit)
                    for (f, r), bit in bit_at.items()
                    if bit not in (start, end)
                )
                found.append(Outlook(kind, end, [bit for _, bit in others[:SEEN]]))
    return found


def learned_policy(variant: Variant, content: bytes) -> Policy:
    """The content, once unpacked, has a byte for each outlook, row and unit: 128 above its weight.

    The rows are the bias, the mover's piece on each square seen, and the opponent's.
    """
    span, steps = variant.board.mask.bit_length(), variant.generator.steps
    weights = zlib.decompress(content)
    lanes = bytearray(2 * len(weights))
    lanes[::2] = weights
    middles, offset, size = in_each(MIDDLE, UNITS), in_each(128, UNITS), 2 * UNITS
    rows = (
        int.from_bytes(lanes[at : at + size], "little") - offset
        for at in range(0, len(lanes), size)
    )
    # By colour, kind and end: the rows by their bits in a question, and the bias under 0.
    networks: dict[tuple[bool, int, int], dict[int, int]] = {}
    for kind, end, squares in outlooks(variant):
        bias, seen = next(rows) + middles, [next(rows) for _ in range(2 * SEEN)]
        for white, last in ((True, 0), (False, span - 1)):
            inputs = [1 << side + abs(last - square) for side in (0, span) for square in squares]
            network = dict(zip(inputs, seen, strict=True))
            networks[white, kind, 1 << abs(last - end)] = {0: bias, **network}
    # A question is the pieces that a step sees, and above them the step's number.
    numbered: list[dict[int, int]] = []
    any_number, pieces = (1 << _NUMBER_BITS) - 1 << 2 * span, (1 << 2 * span) - 1

    def masks_of(white: bool) -> Memo[RawMove, int]:
        def mask(move: RawMove) -> int:
            start, end = move[3]
            by_man = abs(end.bit_length() - start.bit_length()) - variant.board.left
            network = networks[white, BY_KING if move[2] & start else by_man, end]
            numbered.append(network)
            return len(numbered) - 1 << 2 * span | sum(network)

        return Memo(mask, 1 << _NUMBER_BITS)

    def add_up(question: int) -> int:
        network = numbered[question >> 2 * span]
        return sum([network[piece] for piece in bits(question & pieces)])

    sides, but_own, but_opp = Memo(add_up, _SIDES_KEPT), -1 << span, any_number | (1 << span) - 1

    def answer(question: int) -> int:
        bias = numbered[question >> 2 * span][0]
        sums = bias + sides[question & but_own] + sides[question & but_opp]
        return -(output(sums, middles) // FINENESS)

    masks, answers = [masks_of(False), masks_of(True)], Memo(answer, _ANSWERS_KEPT)

    def rank(own: int, opp: int, kings: int, white: bool, more: Mapping[int, int]) -> list[Doubted]:
        board, mask = opp << span | own | any_number, masks[white]
        ranked = [
            (answers[board & mask[move]] + more[move[0]], move)
            for move in steps(own, opp, kings, white)
        ]
        ranked.sort()
        return ranked

    return rank


def even_policy(variant: Variant) -> Policy:
    """No step is preferred, for when the file is missing."""
    steps = variant.generator.steps

    def rank(own: int, opp: int, kings: int, white: bool, more: Mapping[int, int]) -> list[Doubted]:
        return sorted([(more[move[0]], move) for move in steps(own, opp, kings, white)])

    return rank
