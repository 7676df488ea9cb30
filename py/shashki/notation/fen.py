"""FEN: a position as one line of text. A book's list of pieces is read too."""

from __future__ import annotations

import re
from functools import lru_cache

from shashki.notation import piece_lists
from shashki.notation.errors import ImpossibleFenError, UnreadableFenError, quoted
from shashki.notation.squares import plain, spellings
from shashki.rules import RUSSIAN, Color, ImpossiblePositionError, Piece, Position, Variant

_LONGEST = 2000
_COLORS = {"w": Color.WHITE, "b": Color.BLACK}
_WRAPPING = "\ufeff[]\"'“”«».;"


@lru_cache(maxsize=8)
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
    """The position, or `UnreadableFenError` or `ImpossibleFenError`.

    >>> write_fen(parse_fen('[FEN "B:B1-3:WK29:H0:F1."]'))
    'B:WKa1:Bb8,d8,f8'
    """
    turn, sides = _fields(text)
    return _position(turn or Color.WHITE, sides, variant)


@lru_cache(maxsize=16)
def leaves_turn_open(text: str) -> bool:
    """Whether a readable position does not say whose move it is. White's is then assumed."""
    return _fields(text)[0] is None


def _position(turn: Color, sides: dict[Color, str], variant: Variant) -> Position:
    names = spellings(variant.board)
    pieces: dict[str, Piece] = {}
    for color, entries in sides.items():
        for entry in filter(None, entries.split(",")):
            piece = Piece.of(color, king=entry.startswith("k"))
            for written in _squares(entry):
                square = names.get(written)
                if square is None:
                    size = variant.board.size
                    message = f"{written} is not a dark square of the {size}×{size} board"
                    if variant.board.numeric:
                        message += f", whose squares are 1 to {len(variant.board.numbered)}"
                    raise ImpossibleFenError("no-such-square", message, written)
                if square in pieces:
                    message = f"the square {written} is listed twice"
                    raise ImpossibleFenError("square-twice", message, written)
                pieces[square] = piece
    try:
        return Position.of(pieces, turn, variant)
    except ImpossiblePositionError as error:
        most = variant.men if error.cause == "too-many-pieces" else 0
        raise ImpossibleFenError(error.cause, str(error), error.subject, count=most) from None


def _fields(text: str) -> tuple[Color | None, dict[Color, str]]:
    """The side to move, and each side's list of pieces."""
    if len(text) > _LONGEST:
        raise _unreadable(text, f"it is longer than {_LONGEST} characters")
    try:
        return _fen_fields(text)
    except UnreadableFenError:
        if not (found := piece_lists.find_position(text)) or found["fen"]:
            raise
    return _fen_fields(piece_lists.as_fen(text))


def _fen_fields(text: str) -> tuple[Color | None, dict[Color, str]]:
    bare = plain(text).strip(_WRAPPING).removeprefix("fen").lstrip(_WRAPPING + ":")
    if not bare:
        raise UnreadableFenError("not-a-fen", "the FEN is empty")
    turn, *fields = bare.split(":")
    if turn not in (*_COLORS, "?"):
        raise _unreadable(text, "it must start with W: or B:, the side to move")
    # H and F are the half-move clock and the move number, which some sites add.
    lists = [field for field in fields if not re.fullmatch(r"([hf][0-9]+)?", field)]
    if len(lists) == 3 and lists[0] in _COLORS:
        # Some programs write W: before the true side to move.
        turn, *lists = lists
    sides = {_COLORS[field[0]]: field[1:] for field in lists if field[0] in _COLORS}
    if not len(lists) == len(sides) == len(Color):
        raise _unreadable(text, "it must list White's pieces after :W and Black's after :B")
    return _COLORS.get(turn), sides


def _squares(entry: str) -> list[str]:
    """The squares of one entry in a list of pieces: `kc3`, `21` or `1-12`."""
    match = re.fullmatch(r"k?(?:([a-z]?[0-9]{1,3})|([0-9]{1,2})-k?([0-9]{1,2}))", entry)
    if match and match[1]:
        return [match[1]]
    if match and int(match[2]) <= int(match[3]):
        return [str(number) for number in range(int(match[2]), int(match[3]) + 1)]
    message = f"'{quoted(entry)}' in the FEN is not a square or a range of squares"
    raise UnreadableFenError("not-a-fen", message, entry)


def _unreadable(text: str, reason: str) -> UnreadableFenError:
    message = f"'{quoted(text)}' is not a FEN such as W:Wa1,Kc3:Bb8,d6: {reason}"
    return UnreadableFenError("not-a-fen", message, text)
