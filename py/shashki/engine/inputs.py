"""The layout of the learned evaluation's inputs, shared by the trainer and the engine."""

from __future__ import annotations

from shashki.rules import Variant

MAN, KING = 100, 200
#: A unit's weights are whole numbers of this many to a hundredth of a man.
UNIT = 8
#: Self-play seldom sees a lead beyond this, so there the learned part is held to half of it.
HUGE_LEAD = 600
#: The most kings that the count of a side's kings tells apart.
MOST_KINGS = 3

_WINDOW_FILES, _WINDOW_RANKS = 4, 5
#: The ways to fill a window's squares with the mover's men, the opponent's or neither.
PATTERNS = 3 ** (_WINDOW_FILES * _WINDOW_RANKS // 2)


def piece_values(variant: Variant) -> tuple[int, int]:
    """A man's and a king's worth before anything is learned. In giveaway none is assumed."""
    return (0, 0) if variant.no_move_wins else (MAN, KING)


def side_inputs(variant: Variant) -> int:
    """A side's inputs: a man on each bit, a king on each bit, each count of men and of kings."""
    return 2 * variant.board.mask.bit_length() + variant.men + 1 + MOST_KINGS + 1


def place_values(variant: Variant) -> list[list[int]]:
    """For each bit, what a man of the mover's there adds to each window's pattern number.

    The opponent's man adds twice as much.
    """
    board = variant.board
    windows = [
        [
            board.bit[board.square_at[file, rank]]
            for rank in range(bottom, bottom + _WINDOW_RANKS)
            for file in range(left + rank % 2, left + _WINDOW_FILES, 2)
        ]
        for bottom in range(board.size - _WINDOW_RANKS + 1)
        for left in range(0, board.size - _WINDOW_FILES + 1, 2)
    ]
    return [
        [3 ** window.index(1 << bit) if 1 << bit in window else 0 for window in windows]
        for bit in range(board.mask.bit_length())
    ]
