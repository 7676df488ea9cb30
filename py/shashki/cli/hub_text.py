"""How the Hub protocol writes lines, positions and moves.

A position lists its squares in PDN's order, Black's back row first. Moves on 10×10 use those
numbers too. On 8×8 the protocol says nothing, and pydraughts counts from White's back row instead.
"""

from __future__ import annotations

import re

from shashki.rules import Color, IllegalMoveError, Move, Piece, Position, Variant

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"|([^\s"]*)))?')
_TURNS = {"W": Color.WHITE, "B": Color.BLACK}


def parse_line(line: str) -> tuple[str, dict[str, str]]:
    """
    >>> parse_line('level infinite moves="22-18 11-15" time=1.5')
    ('level', {'infinite': '', 'moves': '22-18 11-15', 'time': '1.5'})
    """
    pairs = [(name, quoted or bare) for name, quoted, bare in _ARGUMENT.findall(line)]
    return (pairs[0][0] if pairs else ""), dict(pairs[1:])


def write_position(position: Position) -> str:
    pieces = map(position.piece_at, position.variant.board.numbered)
    turn = "W" if position.turn is Color.WHITE else "B"
    return turn + "".join(piece.value if piece else "e" for piece in pieces)


def parse_position(text: str, variant: Variant) -> Position:
    squares = variant.board.numbered
    if not re.fullmatch(f"[WB][wbWBe]{{{len(squares)}}}", text):
        raise ValueError(
            f"a {variant.name} position is W or B, then {len(squares)} of w, b, W, B and e"
        )
    letters = zip(squares, text[1:], strict=True)
    pieces = {square: Piece(letter) for square, letter in letters if letter != "e"}
    return Position.of(pieces, _TURNS[text[0]], variant)


def _numbers(move: Move, variant: Variant, from_a1: bool) -> list[int]:
    board = variant.board

    def number(square: str) -> int:
        if from_a1 and not board.numeric:
            file, rank = board.coordinates[square]
            return (rank * board.size + file) // 2 + 1
        return board.numbered.index(square) + 1

    return [number(move.start), number(move.end), *sorted(map(number, move.captured))]


def write_move(move: Move, variant: Variant, *, from_a1: bool = True) -> str:
    """The start, the end and every captured square, by their numbers."""
    return ("x" if move.captured else "-").join(map(str, _numbers(move, variant, from_a1)))


def parse_move(text: str, position: Position, *, from_a1: bool = True) -> Move:
    if re.fullmatch(r"[0-9]{1,2}([-x][0-9]{1,2})+", text):
        start, end, *captured = map(int, re.split("[-x]", text))
        for move in position.legal_moves:
            if _numbers(move, position.variant, from_a1) == [start, end, *sorted(captured)]:
                return move
    raise IllegalMoveError(f"{text[:60]} is not a legal move")
