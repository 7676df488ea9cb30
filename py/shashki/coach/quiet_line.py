"""The positions of a line in which no capture is due."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shashki.coach.features import SideView
from shashki.coach.played_line import PlayedLine
from shashki.rules import Move, Position

#: In plies: how far a search's line is believed.
HORIZON = 12
#: In plies: how much of a line a player can follow.
_SHORT = 7


@dataclass(frozen=True)
class QuietPosition:
    """Seen by the side that begins the line."""

    moves: tuple[str, ...]
    view: SideView

    def names(self, squares: int) -> tuple[str, ...]:
        return self.view.board.names(squares)


class QuietLine:
    """The quiet positions of one line, called its stops. In giveaway a line may have none."""

    def __init__(self, position: Position, moves: Sequence[Move], horizon: int = HORIZON) -> None:
        self.play = play = PlayedLine.of(position, moves[:horizon])
        texts = tuple(map(str, play.moves))
        self.stops = [
            QuietPosition(texts[:ply], SideView(play.positions[ply], position.turn))
            for ply in range(1, len(play.moves) + 1)
            if play.until(ply).is_quiet
        ]

    @property
    def early_stops(self) -> list[QuietPosition]:
        return [stop for stop in self.stops if len(stop.moves) <= _SHORT] or self.stops[:1]

    def from_then_on(self, holds: Callable[[SideView], object]) -> QuietPosition | None:
        """The stop from which something holds to the end of the line."""
        found = None
        for stop in self.stops:
            found = (found or stop) if holds(stop.view) else None
        return found
