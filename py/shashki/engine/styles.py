"""How much each style likes a move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import dist

from shashki.characters import Style
from shashki.engine.tactics import starts_exchange, threatens, traps_set
from shashki.rules import Color, Game, Move, Position
from shashki.rules.geometry import bits

#: More traps than this make a move no more tempting.
_ENOUGH_TRAPS = 2


def likings(style: Style, game: Game, moves: Sequence[Move]) -> dict[Move, float]:
    """From -1 for the least liked of these moves to 1 for the best liked; 0 if all are alike."""
    appeals = {move: _APPEALS[style](game, move) for move in moves}
    least, most = min(appeals.values()), max(appeals.values())
    return {
        move: (2 * appeal - least - most) / (most - least) if most > least else 0.0
        for move, appeal in appeals.items()
    }


def rows_advanced(position: Position, square: str) -> int:
    """How far a square is from the mover's back row."""
    board = position.variant.board
    rank = board.coordinates[square][1]
    return rank if position.turn is Color.WHITE else board.size - 1 - rank


def files_from_left(position: Position, square: str) -> int:
    """As the mover sees the board."""
    board = position.variant.board
    file = board.coordinates[square][0]
    return file if position.turn is Color.WHITE else board.size - 1 - file


def files_from_edge(position: Position, square: str) -> int:
    file = files_from_left(position, square)
    return min(file, position.variant.board.size - 1 - file)


def neighbours(position: Position, pieces: int) -> int:
    """How many of these pieces each one touches, in all."""
    rays = position.variant.board.rays
    return sum(bool(ray[0] & pieces) for bit in bits(pieces) for ray in rays[bit])


def moves_again(game: Game, move: Move) -> bool:
    """Whether it moves the piece that this side moved last."""
    return game.ply > 1 and move.start == game.moves[-2].end


def _is_man(game: Game, move: Move) -> bool:
    return not game.position.kings & game.variant.board.bit[move.start]


def _keeps_back_row(game: Game, move: Move) -> float:
    return not (_is_man(game, move) and rows_advanced(game.position, move.start) == 0)


def _goes_right(game: Game, move: Move) -> float:
    start, end = (files_from_left(game.position, each) for each in (move.start, move.end))
    return end > start and _is_man(game, move)


def _goes_to_edge(game: Game, move: Move) -> float:
    start, end = (files_from_edge(game.position, each) for each in (move.start, move.end))
    return start - end + 2 * ((end == 0) - (start == 0))


def _closes_ranks(game: Game, move: Move) -> float:
    return neighbours(game.position, game.position.raw[0] ^ move.raw[0])


def _goes_to_centre(game: Game, move: Move) -> float:
    board = game.variant.board
    middle = (board.size - 1) / 2

    def nearness(square: str) -> float:
        return 1 / max(1, dist(board.coordinates[square], (middle, middle)))

    sideways = files_from_edge(game.position, move.end) - files_from_edge(game.position, move.start)
    return nearness(move.end) - nearness(move.start) + sideways / 10


_APPEALS: dict[Style, Callable[[Game, Move], float]] = {
    Style.ONE_PIECE: moves_again,
    Style.BACK_ROW: _keeps_back_row,
    Style.RIGHT_WING: _goes_right,
    Style.EDGES: _goes_to_edge,
    Style.TOGETHER: _closes_ranks,
    Style.EXCHANGES: lambda game, move: starts_exchange(game.position, move),
    Style.TRAPS: lambda game, move: min(traps_set(game.position, move), _ENOUGH_TRAPS),
    Style.THREATS: lambda game, move: threatens(game.position, move),
    Style.CENTRE: _goes_to_centre,
    Style.NO_EXCHANGES: lambda game, move: not starts_exchange(game.position, move),
}
