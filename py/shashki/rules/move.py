"""A move, and the routes by which it can be played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from shashki.rules.movegen import RawMove
from shashki.rules.variant import Variant


@dataclass(frozen=True)
class Route:
    """One way across the board. Hop `i` goes from `squares[i]` over `captured[i]`."""

    squares: tuple[str, ...]
    captured: tuple[str, ...]
    #: The index in `squares` at which a man is crowned, if it is.
    crowned_at: int | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Move:
    """A start, an end, a captured set and a crowning. Routes that agree in these are one move."""

    start: str
    end: str
    captured: frozenset[str]
    crowns: bool
    #: Every route, in alphabetical order.
    routes: tuple[Route, ...] = field(compare=False)
    #: The generator's own form of the move.
    raw: RawMove = field(compare=False)

    @property
    def route(self) -> Route:
        """The route by which the move is written."""
        return self.routes[0]

    def __str__(self) -> str:
        return self.routes[0].text

    def __repr__(self) -> str:
        return f"<Move {self}>"


def describe(variant: Variant, raws: Sequence[RawMove], far_row: int) -> Move:
    """The move that these routes amount to. `far_row` is where it would crown: 0 for a king."""
    routes = sorted((_route(variant, raw, far_row) for raw in raws), key=str)
    first = routes[0]
    return Move(
        start=first.squares[0],
        end=first.squares[-1],
        captured=frozenset(first.captured),
        crowns=first.crowned_at is not None,
        routes=tuple(routes),
        raw=raws[0],
    )


def _route(variant: Variant, raw: RawMove, far_row: int) -> Route:
    board = variant.board
    _, taken, _, path = raw
    squares = tuple(board.name[bit] for bit in path)
    captured = tuple(
        square
        for hop in range(len(path) - 1)
        for square in board.between(squares[hop], squares[hop + 1])
        if board.bit[square] & taken
    )
    may_crown = range(1 if variant.crowns_in_passing else len(path) - 1, len(path))
    crowned_at = next((i for i in may_crown if path[i] & far_row), None)
    sign = variant.capture_sign if taken else "-"
    return Route(squares, captured, crowned_at, sign.join(squares))
