"""Finding shots by trying every forcing line, with no evaluation and no pruning.

The benchmark chooses its hard cases with this, so that they are not just the ones that the
engine's search happens to see.
"""

from __future__ import annotations

from shashki.rules import Position

_DEEPEST = 7


def shot_depth(position: Position) -> int | None:
    """The fewest moves in which the mover wins a piece while every reply is a capture."""
    generator = position.variant.generator
    own, opp, _, _ = position.raw
    lead = own.bit_count() - opp.bit_count()

    def attack(own: int, opp: int, kings: int, white: bool, moves_left: int) -> bool:
        captures = generator.captures(own, opp, kings, white)
        if not captures and own.bit_count() - opp.bit_count() > lead:
            return True
        return moves_left > 0 and any(
            defend(opp ^ taken, own ^ moved, kings ^ crowns, not white, moves_left - 1)
            for moved, taken, crowns, _ in captures or generator.steps(own, opp, kings, white)
        )

    def defend(own: int, opp: int, kings: int, white: bool, moves_left: int) -> bool:
        captures = generator.captures(own, opp, kings, white)
        if not captures:
            return opp.bit_count() - own.bit_count() > lead
        return all(
            attack(opp ^ taken, own ^ moved, kings ^ crowns, not white, moves_left)
            for moved, taken, crowns, _ in captures
        )

    return next((depth for depth in range(1, _DEEPEST + 1) if attack(*position.raw, depth)), None)
