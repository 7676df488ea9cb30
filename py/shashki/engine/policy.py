"""How likely each step is to be the best move, judged by the pieces around it.

Each step of a man has a small network of its own, and a king's steps have one for each square that
they end on. A search meets the same surroundings again and again, so each answer is remembered.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from shashki.engine.lanes import MIDDLE, in_each, output
from shashki.rules import Variant
from shashki.rules.movegen import Memo, RawMove

#: The squares that a step sees, and the units of its network.
SEEN, UNITS = 16, 32
#: The doubt of a step grows by this much each time that its odds halve.
HALVING = 8
#: The weights are whole numbers of this many to one of doubt.
FINENESS = 4
#: The kinds of step.
LEFT, RIGHT, BY_KING = range(3)

#: For each colour.
_ANSWERS_KEPT, _SIDES_KEPT = 40_000, 15_000

#: A ranked move is one integer: its doubt, and in so many bits below that its number. Tuples of
#: integers are quick to sort and small to keep, and the garbage collector passes them over.
NUMBER_BITS = 10
NUMBERS = (1 << NUMBER_BITS) - 1
#: The mover's steps, the likeliest first. Only the differences between their doubts count. The
#: last argument has more doubt for each number.
Policy = Callable[[int, int, int, bool, Sequence[int]], list[int]]


@cache
def numbered_steps(variant: Variant) -> list[RawMove]:
    """Every step of a man or a king of either side."""
    steps, squares = variant.generator.steps, variant.board.name
    lone = product(squares, (0, 1), (False, True))
    return sorted({move for bit, king, white in lone for move in steps(bit, 0, bit * king, white)})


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
    # A question is the pieces that a step sees, a bit for the bias, and the step's number.
    biased, number_at = 1 << 2 * span, 2 * span + 1
    # By colour, kind and end: the rows by their bits in a question.
    networks: dict[tuple[bool, int, int], dict[int, int]] = {}
    for kind, end, squares in outlooks(variant):
        seen = [next(rows) + middles, *(next(rows) for _ in range(2 * SEEN))]
        for white, last in ((True, 0), (False, span - 1)):
            inputs = [1 << side + abs(last - square) for side in (0, span) for square in squares]
            network = dict(zip([biased, *inputs], seen, strict=True))
            networks[white, kind, 1 << abs(last - end)] = network

    def learner(white: bool) -> tuple[dict[RawMove, tuple[int, int]], Memo[int, int]]:
        """One side's steps with the mask and the number of each, and its answers."""
        masks, numbered = {}, {}
        for number, move in enumerate(numbered_steps(variant)):
            start, end = move[3]
            by_man = abs(end.bit_length() - start.bit_length()) - variant.board.left
            if network := networks.get((white, BY_KING if move[2] & start else by_man, end)):
                masks[move] = number << number_at | sum(network), number
                numbered[number] = network

        def add_up(question: int) -> int:
            network, pieces, total = numbered[question >> number_at], question & inputs_only, 0
            while pieces:
                piece = pieces & -pieces
                pieces ^= piece
                total += network[piece]
            return total

        sides = Memo(add_up, _SIDES_KEPT)

        def answer(question: int) -> int:
            total = output(sides[question & but_own] + sides[question & own_only], middles)
            return (-(total // FINENESS) << NUMBER_BITS) + (question >> number_at)

        return masks, Memo(answer, _ANSWERS_KEPT)

    inputs_only, any_number = (1 << number_at) - 1, NUMBERS << number_at
    own_only, always = any_number | (1 << span) - 1, any_number | biased
    but_own = any_number | inputs_only >> span << span
    learners = learner(False), learner(True)

    def rank(own: int, opp: int, kings: int, white: bool, more: Sequence[int]) -> list[int]:
        board, (masks, answers), ranked = opp << span | own | always, learners[white], []
        for move in steps(own, opp, kings, white):
            mask, number = masks[move]
            ranked.append(answers[board & mask] + (more[number] << NUMBER_BITS))
        ranked.sort()
        return ranked

    return rank


def even_policy(variant: Variant) -> Policy:
    """No step is preferred, for when the file is missing."""
    steps = variant.generator.steps
    numbers = {move: number for number, move in enumerate(numbered_steps(variant))}

    def rank(own: int, opp: int, kings: int, white: bool, more: Sequence[int]) -> list[int]:
        found = (numbers[move] for move in steps(own, opp, kings, white))
        return sorted([(more[number] << NUMBER_BITS) + number for number in found])

    return rank
