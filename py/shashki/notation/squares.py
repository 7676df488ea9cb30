"""Squares as people type them: in either case, by number, with look-alike letters."""

from __future__ import annotations

from functools import cache

from shashki.rules.geometry import Geometry

_DASHES = "‐‑‒–—―−"
#: For a character class.
DASHES = rf"\-{_DASHES}"
_PLAIN = str.maketrans("асекх×ьвдзl" + _DASHES, "acekxxbbd31" + "-" * len(_DASHES))


def plain(text: str) -> str:
    """Lower case, with one kind of dash, Latin letters and no spaces.

    >>> plain("СЗ — D4"), plain("al-Ь2")
    ('c3-d4', 'a1-b2')
    """
    return "".join(text.lower().translate(_PLAIN).split())


@cache
def spellings(board: Geometry) -> dict[str, str]:
    """Each square's name, by every plain way to write it: `b8`, `1`, `01`."""
    names = {name: name for name in board.numbered}
    for number, name in enumerate(board.numbered, 1):
        names[str(number)] = names[f"{number:02}"] = name
    return names


@cache
def renumbering(board: Geometry, corner: int) -> dict[int, int]:
    """The usual number of each square, where square 1 is in another corner as White sees it.

    The corners are PDN's: 0 is bottom left, 1 bottom right, 2 top left and 3 top right.
    """

    def order(name: str) -> tuple[int, int]:
        file, rank = board.coordinates[name]
        return -rank if corner >= 2 else rank, -file if corner % 2 else file

    squares = sorted(board.numbered, key=order)
    return {number: board.numbered.index(name) + 1 for number, name in enumerate(squares, 1)}
