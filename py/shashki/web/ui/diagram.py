"""A small still picture of a position, for lists and for the page before Python is up."""

from __future__ import annotations

from shashki.notation import write_fen
from shashki.rules import Color, Position
from shashki.rules.geometry import Geometry
from shashki.web.ui.html import Child, Html, h


def cell(board: Geometry, square: str, bottom: Color = Color.WHITE) -> tuple[int, int]:
    """A square's column and row in a diagram, from the top left."""
    (file, rank), last = board.coordinates[square], board.size - 1
    return (file, last - rank) if bottom is Color.WHITE else (last - file, rank)


def diagram_key(position: Position, bottom: Color) -> str:
    """Equal for two boards on which the same taps mean the same move."""
    return f"{position.variant.name} {bottom.value} {write_fen(position)}"


def diagram(position: Position, bottom: Color = Color.WHITE, *over: Child) -> Html:
    """`over` is SVG to draw over the pieces, where a square's side is 1."""
    board = position.variant.board
    size = board.size
    dark = "".join(f"M{f} {size - 1 - r}h1v1h-1z" for f, r in board.coordinates.values())
    marks = []
    for square, piece in position.pieces().items():
        x, y = cell(board, square, bottom)
        marks.append(h(f"circle.{piece.color.value}", cx=x + 0.5, cy=y + 0.5, r=0.38))
        marks.append(h("circle.groove", cx=x + 0.5, cy=y + 0.5, r=0.28))
        marks.append(
            h("circle.crown" if piece.is_king else "circle.groove", cx=x + 0.5, cy=y + 0.5, r=0.17)
        )
    box = f"0 0 {size} {size}"
    return h("svg.diagram", h("path", d=dark), marks, over, viewBox=box, aria_hidden=True)
