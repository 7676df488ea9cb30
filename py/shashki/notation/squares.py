"""Squares as people type them: in either case, by number, with Cyrillic look-alikes."""

from __future__ import annotations

from functools import cache

from shashki.rules.geometry import Geometry

DASHES = "-‐‑‒–—―−"
_PLAIN = str.maketrans("асекх×" + DASHES, "acekxx" + "-" * len(DASHES))


def plain(text: str) -> str:
    """Lower case, with one kind of dash, Latin letters and no spaces.

    >>> plain("С3 — D4")
    'c3-d4'
    """
    return "".join(text.lower().translate(_PLAIN).split())


@cache
def spellings(board: Geometry) -> dict[str, str]:
    """Each square's name, by every plain way to write it: `b8`, `1`, `01`."""
    names = {name: name for name in board.numbered}
    for number, name in enumerate(board.numbered, 1):
        names[str(number)] = names[f"{number:02}"] = name
    return names
