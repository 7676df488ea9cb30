"""What a quiet position is worth to the side to move, in hundredths of a man."""

from __future__ import annotations

from collections.abc import Callable

from shashki.rules import Variant

Evaluate = Callable[[int, int, int, bool], int]

MAN, KING = 100, 250


def plain_evaluation(variant: Variant) -> Evaluate:
    """Material, advancement and a guarded back row, for a variant that has no weights."""
    ranks = variant.board.ranks
    half = len(ranks) // 2
    low, high = sum(ranks[:half]), sum(ranks[half:])

    def side(pieces: int, kings: int, white: bool) -> int:
        men = pieces & ~kings
        return (
            MAN * men.bit_count()
            + KING * (pieces & kings).bit_count()
            + 6 * (men & (high if white else low)).bit_count()
            + 8 * (men & ranks[0 if white else -1]).bit_count()
        )

    def evaluate(own: int, opp: int, kings: int, white: bool) -> int:
        return side(own, kings, white) - side(opp, kings, not white)

    return evaluate
