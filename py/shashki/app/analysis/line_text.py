"""A line of play as numbered move texts."""

from __future__ import annotations

from functools import lru_cache

from shashki.notation import parse_move
from shashki.notation.moves import short_text
from shashki.rules import Color, Position


@lru_cache(maxsize=32)
def numbered_line(
    moves: tuple[str, ...], position: Position, first: int, *, short: bool
) -> list[str]:
    """`first` is the number of the move in `position`.

    >>> from shashki.notation import parse_fen
    >>> numbered_line(("b6-a5", "d4-c5", "d6:b4"), parse_fen("B:Wd4:Bb6,d6"), 7, short=True)
    ['7… ba5', '8. dc5', 'd:b4']
    """
    texts: list[str] = []
    for ply, text in enumerate(moves, position.turn is Color.BLACK):
        if short:
            move = parse_move(text, position)
            text, position = short_text(move, position), position.after(move.raw)
        number = f"{first + ply // 2}{'…' if ply % 2 else '.'} "
        texts.append(text if ply % 2 and texts else number + text)
    return texts
