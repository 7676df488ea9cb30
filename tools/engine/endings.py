"""Every position that the endgame tables cover, with White to move."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from tqdm import tqdm

from shashki.engine.tables import MOST_PIECES, Numbering


def _sides(places: list[tuple[int, bool]], count: int) -> list[tuple[int, int]]:
    sides = (
        (sum({bit for bit, _ in chosen}), sum(bit for bit, king in chosen if king))
        for chosen in combinations(places, count)
    )
    return [(pieces, kings) for pieces, kings in sides if pieces.bit_count() == count]


def endings(numbering: Numbering, most: int = MOST_PIECES) -> Iterator[tuple[int, int, int]]:
    """White's pieces, Black's and the kings. Shows its progress."""
    for total in range(2, most + 1):
        for count in range(1, total):
            blacks = _sides(numbering.places[False], total - count)
            whites = _sides(numbering.places[True], count)
            for own, own_kings in tqdm(whites, f"{count} against {total - count}", disable=None):
                for opp, opp_kings in blacks:
                    if not own & opp:
                        yield own, opp, own_kings | opp_kings
