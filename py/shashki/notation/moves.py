"""Move text, resolved against the legal moves."""

from __future__ import annotations

from shashki.rules import IllegalMoveError, Move, Position


def parse_move(text: str, position: Position) -> Move:
    for move in position.legal_moves:
        if any(route.text == text for route in move.routes):
            return move
    raise IllegalMoveError(f"{text} is not a legal move here")
