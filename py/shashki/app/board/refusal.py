"""Why a touch on the board was not a move."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from shashki.rules import Color, Position


class RefusalCause(Enum):
    OTHER_SIDE = auto()
    BLOCKED = auto()
    MUST_CAPTURE = auto()
    MUST_CAPTURE_MOST = auto()
    MUST_GO_ON = auto()
    MUST_LAND_TO_GO_ON = auto()
    LIGHT_SQUARE = auto()
    LANDING_OCCUPIED = auto()
    NOT_DIAGONAL = auto()
    BACKWARDS = auto()
    ONE_STEP = auto()
    IN_THE_WAY = auto()


@dataclass(frozen=True)
class Refusal:
    cause: RefusalCause
    #: For `MUST_CAPTURE_MOST`, how many pieces.
    count: int = 0


def _capture_duty(position: Position) -> Refusal | None:
    count = len(position.legal_moves[0].captured)
    if position.variant.majority and count > 1:
        return Refusal(RefusalCause.MUST_CAPTURE_MOST, count)
    return Refusal(RefusalCause.MUST_CAPTURE) if count else None


def why_piece_cannot_move(position: Position, square: str) -> Refusal:
    piece = position.piece_at(square)
    if piece and piece.color is not position.turn:
        return Refusal(RefusalCause.OTHER_SIDE)
    return _capture_duty(position) or Refusal(RefusalCause.BLOCKED)


def _jumps_onto_a_piece(
    position: Position, path: tuple[str, ...], crossed: list[str], target: str
) -> bool:
    board, prey = position.variant.board, len(crossed) == 1 and position.piece_at(crossed[0])
    reaches = board.bit[path[0]] & position.kings or len(board.between(path[-1], target)) == 1
    return bool(prey and prey.color is not position.turn and reaches and position.piece_at(target))


def why_not_there(position: Position, path: tuple[str, ...], target: str) -> Refusal:
    """Why the piece that has come along `path` cannot go on to `target`."""
    board, here = position.variant.board, path[-1]
    crossed = [s for s in board.between(here, target) if position.piece_at(s) and s != path[0]]
    if _jumps_onto_a_piece(position, path, crossed, target):
        return Refusal(RefusalCause.LANDING_OCCUPIED)
    if duty := _capture_duty(position):
        if duty.cause is RefusalCause.MUST_CAPTURE_MOST:
            return duty
        hop = len(path) - 1
        routes = [r for m in position.legal_moves for r in m.routes if r.squares[: hop + 1] == path]
        for route in routes:
            flies = board.bit[path[0]] & position.kings or (route.crowned_at or hop + 1) <= hop
            if flies and crossed == [route.captured[hop]] and not position.piece_at(target):
                return Refusal(RefusalCause.MUST_LAND_TO_GO_ON)
        return Refusal(RefusalCause.MUST_GO_ON) if hop else duty
    (file, rank), (to_file, to_rank) = board.coordinates[here], board.coordinates[target]
    if abs(to_file - file) != abs(to_rank - rank):
        return Refusal(RefusalCause.NOT_DIAGONAL)
    if not board.bit[here] & position.kings:
        if (to_rank > rank) != (position.turn is Color.WHITE):
            return Refusal(RefusalCause.BACKWARDS)
        if abs(to_rank - rank) > 1:
            return Refusal(RefusalCause.ONE_STEP)
    return Refusal(RefusalCause.IN_THE_WAY)
