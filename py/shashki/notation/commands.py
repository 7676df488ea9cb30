"""The commands inside a PDN comment, such as `[%eval 0.3]`, and the arrows and rings among them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from shashki.notation.squares import spellings
from shashki.rules.geometry import Geometry

MOST_DRAWINGS = 40
_COMMAND = r"\[%\w+[^\[\]]*\]"
_DRAWN = r"\[%c[as]l\s([^\[\]]*)\]"


class Drawing(NamedTuple):
    #: G, R, B or Y.
    colour: str
    #: One for a ring, two for an arrow.
    squares: tuple[str, ...]


def words_of(comment: str) -> str:
    """
    >>> words_of("[%eval 0.3] Too slow. [%cal Gc3d4]")
    'Too slow.'
    """
    return " ".join(re.sub(_COMMAND, " ", comment).split()) if "[%" in comment else comment


def with_words(comment: str, words: str) -> str:
    """The comment's commands, and new words."""
    return " ".join([*re.findall(_COMMAND, comment), *words.split()])


def drawings_of(comment: str, board: Geometry) -> list[Drawing]:
    """What names no dark squares is left out."""
    found = []
    for text in ",".join(re.findall(_DRAWN, comment)).replace(" ", "").split(",", MOST_DRAWINGS):
        names = [name.lstrip("0") for name in re.findall(r"[a-h]\d|\d\d?", text[1:5])]
        squares = tuple(dict.fromkeys(spellings(board).get(name, "") for name in names))
        if len(text) <= 5 and text[:1] in tuple("GRBY") and squares and all(squares):
            found.append(Drawing(text[0], squares))
    return found[:MOST_DRAWINGS]


def with_drawings(comment: str, drawings: Sequence[Drawing]) -> str:
    """
    >>> with_drawings("[%csl Ra1] Good.", [Drawing("G", ("32", "7")), Drawing("R", ("5",))])
    '[%csl R05] [%cal G3207] Good.'
    """
    commands = []
    for name, size in (("csl", 1), ("cal", 2)):
        of_size = [each for each in drawings if len(each.squares) == size]
        texts = [each.colour + "".join(s.zfill(2) for s in each.squares) for each in of_size]
        commands += [f"[%{name} {','.join(texts)}]"] * bool(texts)
    return " ".join([*commands, *re.sub(_DRAWN, " ", comment).split()])


def joined_words(*texts: str) -> str:
    """Each text once, unless another contains it.

    >>> joined_words("Slow.", "Risky. / Slow. See move 9."), joined_words("Slow.", "", "Risky.")
    ('Risky. / Slow. See move 9.', 'Slow. / Risky.')
    """
    parts = dict.fromkeys(part for text in texts for part in text.split(" / "))
    if whole := next((text for text in texts if all(each in text for each in parts)), None):
        return whole
    return " / ".join(part for part in parts if sum(part in other for other in parts) == 1)


def joined(comment: str, other: str, board: Geometry) -> str:
    """The words and drawings of both. Other commands are the first's, if it has any.

    >>> joined("[%cal Gc3d4] Good.", "[%cal Gc3d4,Ra3b4] Good.", Geometry(8, numeric=False))
    '[%cal Gc3d4,Ra3b4] Good.'
    """
    if other in comment or not comment:
        return comment or other
    drawings = drawings_of(comment, board)
    drawings += [
        d for d in drawings_of(other, board) if all(d.squares != e.squares for e in drawings)
    ]
    commands = comment if with_drawings(with_words(comment, ""), []) else other
    words = joined_words(words_of(comment), words_of(other))
    return with_drawings(with_words(commands, words), drawings[:MOST_DRAWINGS])


def toggled(drawings: Sequence[Drawing], drawing: Drawing) -> list[Drawing]:
    """Drawing a thing again takes it away, or changes its colour."""
    others = [each for each in drawings if each.squares != drawing.squares]
    return others if drawing in drawings else [*others, drawing][-MOST_DRAWINGS:]
