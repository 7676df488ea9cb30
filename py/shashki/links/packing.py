"""Positions and games in few enough characters for a link."""

from __future__ import annotations

from collections.abc import Sequence

from shashki.links.codec import decode, encode
from shashki.rules import (
    BRAZILIAN,
    GIVEAWAY,
    INTERNATIONAL,
    RUSSIAN,
    Color,
    Draws,
    Game,
    Move,
    Piece,
    Position,
    Variant,
)

#: A link names a variant by its place here, so they may only be added to.
NUMBERED_VARIANTS = (RUSSIAN, INTERNATIONAL, BRAZILIAN, GIVEAWAY)
_PIECES = (None, Piece.WHITE_MAN, Piece.WHITE_KING, Piece.BLACK_MAN, Piece.BLACK_KING)


def pack_position(position: Position) -> str:
    """One digit of base 5 for each square. The usual start is the empty text.

    >>> position = Position.of({"a1": Piece.WHITE_KING, "c3": Piece.BLACK_MAN}, Color.BLACK)
    >>> unpack_position(pack_position(position), position.variant) == position
    True
    """
    if position == Position.start(position.variant):
        return ""
    pieces, squares = position.pieces(), sorted(position.variant.board.bit)
    digits = [(_PIECES.index(pieces.get(square)), len(_PIECES)) for square in squares]
    return _pack([(position.turn is Color.BLACK, 2), *digits])


def unpack_position(text: str, variant: Variant) -> Position:
    """Raises `ValueError`."""
    if not text:
        return Position.start(variant)
    number, black = divmod(int.from_bytes(decode(text)), 2)
    pieces = {}
    for square in sorted(variant.board.bit):
        number, digit = divmod(number, len(_PIECES))
        if piece := _PIECES[digit]:
            pieces[square] = piece
    if number:
        raise ValueError("more squares than the board has")
    return Position.of(pieces, Color.BLACK if black else Color.WHITE, variant)


def pack_moves(game: Game, start: int) -> str:
    """The moves from ply `start` on, each as its place among the legal ones."""
    played = zip(game.positions[start:], game.moves[start:], strict=False)
    return _pack([(numbered_moves(at).index(move), len(at.legal_moves)) for at, move in played])


def unpack_moves(text: str, plies: int, start: Position, draws: Draws) -> Game:
    """Raises `ValueError`."""
    number, game = int.from_bytes(decode(text)), Game(start, draws=draws, play_on=True)
    for _ in range(plies):
        if not (moves := numbered_moves(game.position)):
            raise ValueError("a move after the end")
        number, digit = divmod(number, len(moves))
        game.push(moves[digit])
    return game


def numbered_moves(position: Position) -> list[Move]:
    """The order by which links and stored homework name a move. It must never change.

    It rests on the names of the squares alone, whatever order the generator finds them in.
    """
    return sorted(position.legal_moves, key=lambda move: min(each.text for each in move.routes))


def _pack(digits: Sequence[tuple[int, int]]) -> str:
    """Digits, each with its own base, the least significant first."""
    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    return encode(number.to_bytes(number.bit_length() // 8 + 1))
