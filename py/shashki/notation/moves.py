"""Move text, resolved against the legal moves.

An import passes every move through here, so matching is done on the generator's raw routes.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from shashki.notation.errors import (
    AmbiguousMoveError,
    Cause,
    ImpossibleMoveError,
    UnreadableMoveError,
    quoted,
)
from shashki.notation.squares import plain, spellings
from shashki.rules import Color, Move, Position, Variant
from shashki.rules.geometry import Geometry
from shashki.rules.movegen import RawMove

_LONGEST = 200
_FORM = r"[a-h][0-9]?(?:[-x:]?[a-h][0-9])+|[0-9]{1,2}(?:[-x:][0-9]{1,2})+"


class _Written(NamedTuple):
    #: A bit for each square named. In a short form the first is the mask of a whole file,
    #: and before a landing square alone, of the whole board.
    path: tuple[int, ...]
    has_capture_sign: bool


def parse_move(text: str, position: Position) -> Move:
    """The one legal move that the text can mean.

    Raises `UnreadableMoveError`, `ImpossibleMoveError` or `AmbiguousMoveError`.

    >>> parse_move("cd4", Position.start()), parse_move("22-18", Position.start())
    (<Move c3-d4>, <Move c3-d4>)
    """
    if len(text) > _LONGEST:
        raise _unreadable(text)
    variant, raw = position.variant, position.raw
    generator = variant.generator
    routes = generator.routes(*raw)
    # Most moves of a file are a man's steps, which need no list of the others.
    if not routes and (step := _steps_of_men(variant, raw[3]).get(text)):
        start, end = step.raw[3]
        if start & raw[0] & ~raw[2] and not end & (raw[0] | raw[1]):
            return step
    written = _read(text, variant.board)
    path, routes = written.path, routes or generator.steps(*raw)
    for route in routes:
        if route[3] == path:
            return position.move_by(route, routes)
    found = [route for route in routes if _fits(path, route[3])]
    if len({route[3][0] for route in found}) == 1 and path[0] != variant.board.mask:
        found = [route for route in found if route[3][1:] == path[1:]] or found
    moves = {position.move_by(route, routes) for route in found}
    if len(moves) == 1:
        return moves.pop()
    if not moves:
        raise _impossible(text, written, position)
    candidates = tuple(sorted(map(str, moves)))
    message = f"{quoted(text)} is ambiguous: it may be {' or '.join(candidates)}"
    raise AmbiguousMoveError("ambiguous-move", message, text, candidates=candidates)


def meanings(text: str, position: Position) -> list[Move]:
    """Every move that a text may mean."""
    try:
        return [parse_move(text, position)]
    except AmbiguousMoveError as error:
        return [move for move in position.legal_moves if str(move) in error.candidates]
    except (ImpossibleMoveError, UnreadableMoveError):
        return []


@lru_cache(maxsize=1024)
def short_text(move: Move, position: Position) -> str:
    """The move as books shorten it, where that can mean no other.

    >>> short_text(parse_move("c3-d4", Position.start()), Position.start())
    'cd4'
    """
    short, file = f"{move.start[0]}{':' * bool(move.captured)}{move.end}", move.start[0]
    alike = [m for m in position.legal_moves if (m.start[0], m.end) == (file, move.end)]
    return str(move) if position.variant.board.numeric or len(alike) > 1 else short


@cache
def _steps_of_men(variant: Variant, white: bool) -> dict[str, Move]:
    """By their usual text."""
    turn, bits = Color.WHITE if white else Color.BLACK, variant.board.name
    alone = (Position(variant, bit * white, bit * (not white), 0, turn) for bit in bits)
    return {str(move): move for position in alone for move in position.legal_moves}


@lru_cache(maxsize=8192)
def _read(text: str, board: Geometry) -> _Written:
    bare = plain(text).rstrip("!?")
    if landing := spellings(board).get(bare.lstrip("x:")):
        return _Written((board.mask, board.bit[landing]), bare[0] in "x:")
    if not re.fullmatch(_FORM, bare):
        raise _unreadable(text)
    path = []
    for square in re.findall(r"[a-h][0-9]?|[0-9]+", bare):
        if square.isalpha():
            mask = sum(bit for name, bit in board.bit.items() if name[0] == square)
        else:
            mask = board.bit.get(spellings(board).get(square, ""), 0)
        if not mask:
            size = f"{board.size}×{board.size}"
            message = f"{quoted(text)} is illegal: {square} is no dark square of the {size} board"
            raise UnreadableMoveError("no-such-square", message, text)
        path.append(mask)
    return _Written(tuple(path), "x" in bare or ":" in bare)


def _fits(written: Sequence[int], route: Sequence[int]) -> bool:
    """Whether a route has these ends, and passes the other squares named in their order."""
    if not written[0] & route[0] or written[-1] != route[-1]:
        return False
    landings = iter(route[1:-1])
    return all(bit in landings for bit in written[1:-1])


def _unreadable(text: str) -> UnreadableMoveError:
    return UnreadableMoveError("not-a-move", f"'{quoted(text)}' is not a move", text)


def _impossible(text: str, written: _Written, position: Position) -> ImpossibleMoveError:
    cause, reason, moves = _diagnosis(written, position)
    candidates = tuple(map(str, moves))
    message = f"{quoted(text)} is illegal: {reason}"
    if candidates:
        message += f" (legal: {', '.join(candidates)})"
    count = len(moves[0].captured) if cause == "must-take-most" else 0
    return ImpossibleMoveError(cause, message, text, candidates=candidates, count=count)


def _diagnosis(written: _Written, position: Position) -> tuple[Cause, str, Sequence[Move]]:
    """Why nothing matches, and the legal moves nearest to what was written."""
    legal, path, raw = position.legal_moves, written.path, position.raw
    variant, side = position.variant, position.turn.value.capitalize()
    if not legal:
        return "game-over", f"the game is over, since {side} has no move", ()
    if not path[0] & raw[0]:
        return "no-piece", f"{side} has no piece where it starts", ()
    same_piece = [move for move in legal if move.raw[3][0] & path[0]]
    is_step = any(_fits(path, step[3]) for step in variant.generator.steps(*raw))
    if not legal[0].captured:
        if written.has_capture_sign:
            return "nothing-to-capture", f"{side} has nothing to capture", same_piece
        return "no-such-move", "the piece cannot go there", same_piece
    if is_step and not written.has_capture_sign:
        return "must-capture", f"{side} must capture", legal
    if any(_stops_short(path, route) for route in variant.generator.routes(*raw)):
        return "unfinished-capture", "the capture must go on", same_piece
    if any(_fits(path, route[3]) for route in _free_choice(variant).generator.routes(*raw)):
        return "must-take-most", f"{side} must take {len(legal[0].captured)} pieces", legal
    return "no-such-move", "the piece cannot capture that way", same_piece or legal


def _stops_short(written: Sequence[int], route: RawMove) -> bool:
    return any(_fits(written, route[3][:length]) for length in range(2, len(route[3])))


@cache
def _free_choice(variant: Variant) -> Variant:
    """The same game without the majority rule."""
    return replace(variant, majority=False)
