"""A position: where the pieces stand and whose move it is."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from shashki.rules.move import Move, describe
from shashki.rules.movegen import RawMove
from shashki.rules.pieces import Color, Piece
from shashki.rules.variant import RUSSIAN, Variant

Impossibility = Literal["no-such-square", "man-on-crowning-row", "too-many-pieces", "empty-board"]


class IllegalMoveError(ValueError):
    """The move cannot be played in this position."""


class ImpossiblePositionError(ValueError):
    """No game could hold this position. `subject` is the square or the side at fault."""

    def __init__(self, cause: Impossibility, subject: str, message: str) -> None:
        super().__init__(message)
        self.cause, self.subject = cause, subject


# Most moves recur from position to position, and describing one costs more than generating all.
_describe = lru_cache(maxsize=8192)(describe)


@dataclass(frozen=True)
class Position:
    """An immutable position. Make one with `start`, `of` or `notation.parse_fen`.

    >>> position = Position.of({"a1": Piece.WHITE_KING, "c3": Piece.BLACK_MAN})
    >>> position.legal_moves[0]
    <Move a1:d4>
    >>> position.play(position.legal_moves[0]).pieces()
    {'d4': <Piece.WHITE_KING: 'W'>}
    """

    variant: Variant
    white: int
    black: int
    kings: int
    turn: Color

    @classmethod
    def start(cls, variant: Variant = RUSSIAN) -> Position:
        ranks, rows = variant.board.ranks, variant.rows
        return cls(variant, sum(ranks[:rows]), sum(ranks[-rows:]), 0, Color.WHITE)

    @classmethod
    def of(
        cls, pieces: Mapping[str, Piece], turn: Color = Color.WHITE, variant: Variant = RUSSIAN
    ) -> Position:
        """The position with these pieces, or `ImpossiblePositionError`."""
        sides, kings = dict.fromkeys(Color, 0), 0
        for square, piece in pieces.items():
            bit = variant.board.bit.get(square)
            if bit is None:
                message = f"{square} is not a dark square of the board"
                raise ImpossiblePositionError("no-such-square", square, message)
            if not piece.is_king and bit & _far_row(variant, piece.color):
                message = f"the {piece.color.value} man on {square} stands on its crowning row"
                raise ImpossiblePositionError("man-on-crowning-row", square, message)
            sides[piece.color] |= bit
            kings |= bit if piece.is_king else 0
        for color, side in sides.items():
            if (count := side.bit_count()) > variant.men:
                message = f"too many {color.value} pieces: {count}, and the most is {variant.men}"
                raise ImpossiblePositionError("too-many-pieces", color.value, message)
        if not pieces:
            raise ImpossiblePositionError("empty-board", "", "there is no piece on the board")
        return cls(variant, sides[Color.WHITE], sides[Color.BLACK], kings, turn)

    @property
    def raw(self) -> tuple[int, int, int, bool]:
        """The position as the move generator takes it."""
        if self.turn is Color.WHITE:
            return self.white, self.black, self.kings, True
        return self.black, self.white, self.kings, False

    def piece_at(self, square: str) -> Piece | None:
        bit = self.variant.board.bit[square]
        if not bit & (self.white | self.black):
            return None
        color = Color.WHITE if bit & self.white else Color.BLACK
        return Piece.of(color, king=bool(bit & self.kings))

    def pieces(self) -> dict[str, Piece]:
        """Every piece, by its square."""
        squares = self.variant.board.names(self.white | self.black)
        return {square: piece for square in squares if (piece := self.piece_at(square))}

    def count(self, piece: Piece) -> int:
        side = self.white if piece.color is Color.WHITE else self.black
        return (side & (self.kings if piece.is_king else ~self.kings)).bit_count()

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each legal move once, in alphabetical order."""
        variant, raw, kings = self.variant, self.raw, self.kings
        alike: dict[tuple[int, ...], tuple[RawMove, ...]] = {}
        for route in variant.generator.routes(*raw) or variant.generator.steps(*raw):
            effect = (route[3][0], *route[:3])
            alike[effect] = (*alike.get(effect, ()), route)
        far_row = _far_row(variant, self.turn)
        moves = [
            _describe(variant, routes, 0 if effect[0] & kings else far_row)
            for effect, routes in alike.items()
        ]
        return tuple(sorted(moves, key=str))

    def play(self, move: Move) -> Position:
        """The position after a legal move, or `IllegalMoveError`."""
        try:
            # The same move from another position may have taken a king where this takes a man.
            moved, taken, crowns, _ = self.legal_moves[self.legal_moves.index(move)].raw
        except ValueError:
            raise IllegalMoveError(f"{move} is not a legal move here") from None
        variant, kings = self.variant, self.kings ^ crowns
        if self.turn is Color.WHITE:
            return Position(variant, self.white ^ moved, self.black ^ taken, kings, Color.BLACK)
        return Position(variant, self.white ^ taken, self.black ^ moved, kings, Color.WHITE)


def _far_row(variant: Variant, color: Color) -> int:
    return variant.board.ranks[-1 if color is Color.WHITE else 0]
