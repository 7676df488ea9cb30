"""Counting the leaves of the move tree, the standard check of a move generator."""

from __future__ import annotations

from shashki.rules.position import Position


def perft(position: Position, depth: int) -> int:
    """How many move sequences of `depth` plies there are. Draws are ignored.

    >>> perft(Position.start(), 4)
    1469
    """
    if depth < 0:
        raise ValueError(f"the depth must be 0 or more, not {depth}")
    captures, steps = position.variant.generator.captures, position.variant.generator.steps

    def count(own: int, opp: int, kings: int, white: bool, depth: int) -> int:
        moves = captures(own, opp, kings, white) or steps(own, opp, kings, white)
        if depth == 1:
            return len(moves)
        leaves = 0
        for moved, taken, crowns, _ in moves:
            leaves += count(opp ^ taken, own ^ moved, kings ^ crowns, not white, depth - 1)
        return leaves

    return count(*position.raw, depth) if depth else 1
