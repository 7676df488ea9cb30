"""Turns touches on squares into a move: by its last square, hop by hop, or by a choice of route."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.app.board.refusal import (
    Refusal,
    RefusalCause,
    jumps_onto_a_piece,
    why_not_there,
    why_piece_cannot_move,
)
from shashki.rules import Move, Position, Route


@dataclass(frozen=True)
class Pick:
    """A move, and the route by which the player means it."""

    move: Move
    route: Route


def _one_for_each_move(picks: list[Pick]) -> tuple[Pick, ...]:
    return tuple({pick.move: pick for pick in reversed(picks)}.values())[::-1]


class Picker:
    def __init__(self, position: Position, held: str = "") -> None:
        """The piece on `held` is selected from the start, and cannot be put down."""
        self.position = position
        self._held = (held,) if held else ()
        #: The selected piece's square, and then each square that it has hopped to.
        self.path: tuple[str, ...] = self._held
        #: The different moves between which the player is being asked.
        self.choices: tuple[Pick, ...] = ()
        #: The start and the end of the move that waits for its turn; see `PremovePicker`.
        self.premove: tuple[str, str] | None = None

    @property
    def starts(self) -> set[str]:
        return {move.start for move in self.position.legal_moves}

    @property
    def capturers(self) -> set[str]:
        return {move.start for move in self.position.legal_moves if move.captured}

    @property
    def open_picks(self) -> list[Pick]:
        """Every route that begins with the path so far."""
        return [
            Pick(move, route)
            for move in self.position.legal_moves
            for route in move.routes
            if self.path and route.squares[: len(self.path)] == self.path
        ]

    @property
    def ends(self) -> set[str]:
        return {pick.move.end for pick in self.open_picks}

    @property
    def next_hops(self) -> set[str]:
        return {pick.route.squares[len(self.path)] for pick in self.open_picks}

    def clear(self) -> None:
        self.path, self.choices = self._held, ()
        self.premove = None

    def touch(self, square: str | None) -> Pick | Refusal | None:
        """A finished move, the reason why the touch does nothing, or None if picking goes on.

        None stands for a light square.
        """
        if not square:
            asked, self.choices = self.choices, ()
            return None if asked else Refusal(RefusalCause.LIGHT_SQUARE)
        if self.choices:
            return self._narrow(square)
        if square in self.ends | self.next_hops:
            return self._advance(square)
        if self.path and square in (self.path[0], self.path[-1]):
            self.clear()
            return None
        if square in self.starts:
            self.path = (square,)
            return None
        piece = self.position.piece_at(square)
        own = piece and piece.color is self.position.turn
        if self.path and (not own or jumps_onto_a_piece(self.position, self.path, square)):
            return why_not_there(self.position, self.path, square)
        self.clear()
        return why_piece_cannot_move(self.position, square) if piece else None

    def _advance(self, square: str) -> Pick | None:
        path, picks = (*self.path, square), self.open_picks
        through = [pick for pick in picks if pick.route.squares[: len(path)] == path]
        meant = _one_for_each_move(through + [pick for pick in picks if pick.move.end == square])
        # Someone already going hop by hop means the next hop; a first touch may mean either.
        hopping = len(self.path) > 1 or all(pick in through for pick in meant)
        if through and (hopping or len(meant) == 1):
            if through[0].route.squares == path:
                return through[0]
            self.path = path
        elif len(meant) == 1:
            return meant[0]
        else:
            self.choices = meant
        return None

    def _narrow(self, square: str) -> Pick | None:
        """Touching a piece keeps the routes that take it; touching elsewhere drops the question."""
        left = tuple(pick for pick in self.choices if square in pick.move.captured)
        left = left or tuple(pick for pick in self.choices if square in pick.route.squares[1:])
        if len(left) == 1:
            return left[0]
        if left:
            self.choices = left
        else:
            self.clear()
        return None
