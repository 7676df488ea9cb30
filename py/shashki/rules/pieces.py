"""The two sides and their pieces."""

from __future__ import annotations

from enum import Enum


class Color(Enum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> Color:
        return Color.BLACK if self is Color.WHITE else Color.WHITE


class Piece(Enum):
    WHITE_MAN = "w"
    WHITE_KING = "W"
    BLACK_MAN = "b"
    BLACK_KING = "B"

    @classmethod
    def of(cls, color: Color, *, king: bool = False) -> Piece:
        if color is Color.WHITE:
            return cls.WHITE_KING if king else cls.WHITE_MAN
        return cls.BLACK_KING if king else cls.BLACK_MAN

    @property
    def color(self) -> Color:
        return Color.WHITE if self.value in "wW" else Color.BLACK

    @property
    def is_king(self) -> bool:
        return self.value in "WB"
