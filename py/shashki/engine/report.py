"""The types of a search's limits and results."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.rules import Move


@dataclass(frozen=True)
class Limits:
    """A search ends at the first limit it reaches, but always finishes its first ply."""

    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    #: Seconds to spend on average: fewer while the best move holds, and more after a drop.
    aim: float | None = None


@dataclass(frozen=True)
class Line:
    """A move and the best play after it, judged for the side that makes the move."""

    moves: tuple[Move, ...]
    #: Hundredths of a man.
    score: int
    #: The expected result: 0 is a loss, 0.5 a draw and 1 a win.
    expected: float
    #: Set once the end is proven: positive if the mover wins in so many plies, negative if not.
    plies_to_end: int | None


@dataclass(frozen=True)
class Report:
    """The best lines so far, best first. There are none only where there is no legal move."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int


@dataclass(frozen=True)
class Verdict:
    """The result with best play, for the side to move."""

    #: 1 for a win, 0 for a draw, -1 for a loss.
    result: int
    #: Plies until the loser has no move. None in a draw.
    plies: int | None


@dataclass(frozen=True)
class BookMove:
    move: Move
    #: Hundredths of a man, for the side that makes the move.
    score: int
    #: How often the computer chooses it here, from 0 to 1. A sideline has 0.
    share: float
