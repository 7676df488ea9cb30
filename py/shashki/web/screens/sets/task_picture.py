"""A task's position with its arrows, on the screen or in black and white for print."""

from __future__ import annotations

import cmath
import math

from shashki.notation.commands import drawings_of
from shashki.rules import Color
from shashki.rules.geometry import Geometry
from shashki.store.records.task_sets import SetTask
from shashki.web.ui.diagram import cell, diagram
from shashki.web.ui.html import Child, Html, h

_CROWN = "m-.2 .14l-.05-.27.14.11.11-.2.11.2.14-.11-.05.27z"


def _drawings(task: SetTask) -> Child:
    board, shapes = task.variant.board, []
    for drawing in drawings_of(task.drawings, board):
        (x, y), (to_x, to_y) = (_centre(board, drawing.squares[end]) for end in (0, -1))
        if len(drawing.squares) == 1:
            path = f"M{x - 0.45} {y}a.45 .45 0 1 0 .9 0a.45 .45 0 1 0-.9 0"
        else:
            angle = math.atan2(y - to_y, x - to_x)
            tips = (cmath.rect(0.36, angle + turn) for turn in (0.5, -0.5))
            barbs = "".join(f"M{to_x} {to_y}l{tip.real:.2f} {tip.imag:.2f}" for tip in tips)
            path = f"M{x} {y}L{to_x} {to_y}{barbs}"
        shapes += [
            h("path.drawn-edge", d=path),
            h(f"path.drawn.in-{drawing.colour.lower()}", d=path),
        ]
    return shapes


def _centre(board: Geometry, square: str) -> tuple[float, float]:
    x, y = cell(board, square)
    return x + 0.5, y + 0.5


def picture(task: SetTask) -> Html:
    return diagram(task.position, Color.WHITE, _drawings(task))


def print_picture(task: SetTask) -> Html:
    """White is at the bottom, as in books."""
    board, parts = task.variant.board, list[Html]()
    size, pieces = board.size, task.position.pieces()
    cells = {square: cell(board, square) for square in board.coordinates}
    parts.append(h("path.dark", d="".join(f"M{x} {y}h1v1h-1z" for x, y in cells.values())))
    parts.append(h("rect", width=size, height=size))
    for square, piece in pieces.items():
        x, y = _centre(board, square)
        parts.append(h(f"circle.{piece.color.value}-piece", cx=x, cy=y, r=0.39))
        if piece.is_king:
            parts.append(h(f"path.{piece.color.other.value}-crown", d=f"M{x} {y}{_CROWN}"))
    if board.numeric:
        free = ((square, x, y) for square, (x, y) in cells.items() if square not in pieces)
        parts += [h("text", square, x=x + 0.5, y=y + 0.65) for square, x, y in free]
    else:
        parts += [h("text", chr(ord("a") + n), x=n + 0.5, y=size + 0.45) for n in range(size)]
        parts += [h("text", size - n, x=-0.27, y=n + 0.65) for n in range(size)]
    box = f"-.55 -.05 {size + 0.6} {size + 0.6}"
    return h("svg.print-board", parts, _drawings(task), viewBox=box, aria_hidden=True)
