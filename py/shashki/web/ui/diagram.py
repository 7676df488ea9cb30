"""A small still picture of a position, for lists and for the page before Python is up."""

from __future__ import annotations

from shashki.rules import Color, Position
from shashki.web.ui.html import Html, h


def diagram(position: Position, bottom: Color = Color.WHITE) -> Html:
    board = position.variant.board
    size = board.size
    dark = "".join(f"M{f} {size - 1 - r}h1v1h-1z" for f, r in board.coordinates.values())
    marks = []
    for square, piece in position.pieces().items():
        file, rank = board.coordinates[square]
        x, y = (file, size - 1 - rank) if bottom is Color.WHITE else (size - 1 - file, rank)
        marks.append(h(f"circle.{piece.color.value}", cx=x + 0.5, cy=y + 0.5, r=0.38))
        marks.append(h("circle.groove", cx=x + 0.5, cy=y + 0.5, r=0.28))
        marks.append(
            h("circle.crown" if piece.is_king else "circle.groove", cx=x + 0.5, cy=y + 0.5, r=0.17)
        )
    return h(
        "svg.diagram", h("path", d=dark), marks, viewBox=f"0 0 {size} {size}", aria_hidden=True
    )
