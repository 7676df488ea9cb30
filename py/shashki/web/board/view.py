"""What a screen asks the board to show."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from shashki.app.board.picker import Picker
from shashki.rules import Color, Move, Position

Tone = Literal["good", "bad", "note", "faint", "other"]


@dataclass(frozen=True)
class Mark:
    """A ring round one square, or an arrow through several."""

    squares: tuple[str, ...]
    tone: Tone = "good"
    label: str = ""


def arrow(move: str, tone: Tone) -> Mark:
    """The arrow for a move as it is written."""
    return Mark(tuple(re.split("[-:x]", move)), tone)


@dataclass(frozen=True)
class View:
    position: Position
    #: The move that led here. It is marked, and animated if the board showed the position before.
    last: Move | None = None
    #: Whether the player may move for the side whose turn it is.
    movable: bool = False
    #: The side that sits nearest.
    bottom: Color = Color.WHITE
    marks: tuple[Mark, ...] = ()
    #: While the opponent is to move: it takes the touches, and holds the premove to be marked.
    premoves: Picker | None = None
    #: The square of a piece that stays selected.
    held: str = ""
