"""FEN: a position as one line of text."""

from __future__ import annotations

from shashki.rules import RUSSIAN, Color, Piece, Position, Variant


def write_fen(position: Position) -> str:
    """
    >>> write_fen(parse_fen("W:WKc3,a1:Bd6,b8"))
    'W:Wa1,Kc3:Bb8,d6'
    """
    board = position.variant.board
    white, black = (
        ",".join(("K" if board.bit[s] & position.kings else "") + s for s in board.names(side))
        for side in (position.white, position.black)
    )
    return f"{'W' if position.turn is Color.WHITE else 'B'}:W{white}:B{black}"


def parse_fen(text: str, variant: Variant = RUSSIAN) -> Position:
    colors = {"W": Color.WHITE, "B": Color.BLACK}
    turn, *sides = text.split(":")
    if turn not in colors or [side[:1] for side in sides] != ["W", "B"]:
        raise ValueError("a FEN looks like W:Wa1,Kc3:Bb8,d6")
    pieces = {
        entry.removeprefix("K"): Piece.of(colors[side[0]], king=entry.startswith("K"))
        for side in sides
        for entry in side[1:].split(",")
        if entry
    }
    return Position.of(pieces, colors[turn], variant)
