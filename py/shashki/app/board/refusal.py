"""Why a touch on the board was not a move."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from shashki.rules import Color, Position


class Cause(Enum):
    OTHER_SIDE = auto()
    BLOCKED = auto()
    MUST_CAPTURE = auto()
    MUST_CAPTURE_MOST = auto()
    MUST_GO_ON = auto()
    MUST_LAND_TO_GO_ON = auto()
    NOT_DIAGONAL = auto()
    BACKWARDS = auto()
    ONE_STEP = auto()
    IN_THE_WAY = auto()


@dataclass(frozen=True)
class Refusal:
    cause: Cause
    #: For `MUST_CAPTURE_MOST`, how many pieces.
    count: int = 0


def _capture_duty(position: Position) -> Refusal | None:
    count = len(position.legal_moves[0].captured)
    if position.variant.majority and count > 1:
        return Refusal(Cause.MUST_CAPTURE_MOST, count)
    return Refusal(Cause.MUST_CAPTURE) if count else None


def why_piece_cannot_move(position: Position, square: str) -> Refusal:
    piece = position.piece_at(square)
    if piece and piece.color is not position.turn:
        return Refusal(Cause.OTHER_SIDE)
    return _capture_duty(position) or Refusal(Cause.BLOCKED)


def why_not_there(position: Position, path: tuple[str, ...], target: str) -> Refusal:
    """Why the piece that has come along `path` cannot go on to `target`."""
    board, here = position.variant.board, path[-1]
    if duty := _capture_duty(position):
        if duty.cause is Cause.MUST_CAPTURE_MOST:
            return duty
        hop = len(path) - 1
        routes = [r for m in position.legal_moves for r in m.routes if r.squares[: hop + 1] == path]
        crossed = [s for s in board.between(here, target) if position.piece_at(s) and s != path[0]]
        for route in routes:
            flies = board.bit[path[0]] & position.kings or (route.crowned_at or hop + 1) <= hop
            if flies and crossed == [route.captured[hop]] and not position.piece_at(target):
                return Refusal(Cause.MUST_LAND_TO_GO_ON)
        return Refusal(Cause.MUST_GO_ON) if hop else duty
    (file, rank), (to_file, to_rank) = board.coordinates[here], board.coordinates[target]
    if abs(to_file - file) != abs(to_rank - rank):
        return Refusal(Cause.NOT_DIAGONAL)
    if not board.bit[here] & position.kings:
        if (to_rank > rank) != (position.turn is Color.WHITE):
            return Refusal(Cause.BACKWARDS)
        if abs(to_rank - rank) > 1:
            return Refusal(Cause.ONE_STEP)
    return Refusal(Cause.IN_THE_WAY)
