"""A line that the coach plays out on the board, apart from the game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Self

from shashki.app.board.playback import Playback
from shashki.coach import Assessment
from shashki.coach.facts import ShownLine
from shashki.notation import parse_fen
from shashki.rules import Position, Variant


class Demonstration(Playback):
    """`good` says whether the line is one to follow. Its `squares` are ringed at its end."""

    def __init__(
        self, start: Position, line: ShownLine, changed: Callable[[], None], *, good: bool
    ) -> None:
        super().__init__(start, line.moves, changed)
        self.line, self.good = line, good

    @classmethod
    def of(
        cls, variant: Variant, rated: Assessment, line: ShownLine, changed: Callable[[], None]
    ) -> Self:
        """One of an assessment's two lines."""
        start = parse_fen(rated.best.fen, variant)
        return cls(start, line, changed, good=line.moves[0] == rated.best_move)
