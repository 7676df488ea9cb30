"""Where the pieces are at each moment of a move."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.rules import Move, Piece, Position, Route

Point = tuple[float, float]


@dataclass(frozen=True)
class Still:
    """One picture of the pieces."""

    pieces: dict[str, Piece]
    #: Taken pieces, which stay where they are until the move ends.
    dimmed: tuple[str, ...] = ()
    #: A piece between squares, and its file and rank.
    flyer: tuple[Piece, Point] | None = None


def leads_to(before: Position, move: Move | None, after: Position) -> bool:
    return move is not None and move in before.legal_moves and before.play(move) == after


def after_hops(position: Position, route: Route, hops: int) -> Still:
    """The board with the mover standing part of the way along its route."""
    pieces = position.pieces()
    mover = pieces.pop(route.squares[0])
    crowned = route.crowned_at is not None and route.crowned_at <= hops
    pieces[route.squares[hops]] = Piece.of(mover.color, king=mover.is_king or crowned)
    return Still(pieces, route.captured[:hops])


@dataclass(frozen=True)
class Flight:
    """A move's animation. It skips the hops that the player has made by hand."""

    before: Position
    route: Route
    first_hop: int = 0

    @property
    def hop_seconds(self) -> float:
        return 0.28 if self.route.captured else 0.2

    def hop_at(self, seconds: float) -> int:
        return self.first_hop + int(seconds / self.hop_seconds)

    def still(self, seconds: float) -> Still | None:
        """The picture at this time, or None once the move is over."""
        hop, hops = self.hop_at(seconds), len(self.route.squares) - 1
        if hop >= hops:
            lingers = (
                self.route.captured and seconds < (hops - self.first_hop + 0.5) * self.hop_seconds
            )
            return after_hops(self.before, self.route, hops) if lingers else None
        standing = after_hops(self.before, self.route, hop)
        mover = standing.pieces.pop(self.route.squares[hop])
        share = seconds / self.hop_seconds % 1
        eased = share * share * (3 - 2 * share)
        places = self.before.variant.board.coordinates
        (x, y), (to_x, to_y) = places[self.route.squares[hop]], places[self.route.squares[hop + 1]]
        point = (x + (to_x - x) * eased, y + (to_y - y) * eased)
        return Still(standing.pieces, standing.dimmed, (mover, point))
