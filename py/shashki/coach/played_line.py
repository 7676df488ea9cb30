"""A line played out from a position, and what it does to the material."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from shashki.coach.facts import Pieces
from shashki.rules import Color, Move, Position

# In half men. A king outweighs three men, so that giving two to crown, or three to trap a king,
# counts as a gain. Whether it is a good one is for the search to say.
_MAN, _KING = 2, 7


@dataclass(frozen=True)
class PlayedLine:
    """A line and its positions. The attacker moves first, so its moves are the even ones."""

    #: The start, then the position after each move.
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, position: Position, line: Sequence[Move]) -> PlayedLine:
        """The line, with any captures that are due at its end played for the most material.

        In giveaway material tells nothing, so only captures that leave no choice are added.
        """
        positions, moves = [position], list(line)
        for move in line:
            positions.append(positions[-1].play(move))
        last = positions[-1]
        for move in _only_captures(last) if last.variant.no_move_wins else _best_captures(last)[1]:
            moves.append(move)
            positions.append(positions[-1].play(move))
        return cls(tuple(positions), tuple(moves))

    def until(self, ply: int) -> PlayedLine:
        return PlayedLine(self.positions[: ply + 1], self.moves[:ply])

    def after(self, ply: int) -> PlayedLine:
        return PlayedLine(self.positions[ply:], self.moves[ply:])

    @property
    def attacker(self) -> Color:
        return self.positions[0].turn

    @property
    def is_giveaway(self) -> bool:
        return self.positions[0].variant.no_move_wins

    @property
    def taken(self) -> Pieces:
        return self._captured(0)

    @property
    def given(self) -> Pieces:
        return self._captured(1)

    @property
    def pieces_won(self) -> int:
        return self.taken.total - self.given.total

    @property
    def worth_won(self) -> int:
        """The attacker's gain with kings and crownings weighed in."""
        first, last = self.positions[0], self.positions[-1]
        return _balance(last, self.attacker) - _balance(first, self.attacker)

    @property
    def wins(self) -> bool:
        """Whether the line ends the game in the attacker's favour."""
        last = self.positions[-1]
        return not last.legal_moves and last.variant.winner(last.turn) is self.attacker

    @property
    def gains(self) -> bool:
        return self.wins or self.pieces_won > 0 or self.worth_won > 0

    @property
    def is_quiet(self) -> bool:
        """Whether no capture is due at the end."""
        return not _must_capture(self.positions[-1])

    @property
    def free_replies(self) -> int:
        """How many of the defender's moves are not captures."""
        return sum(not move.captured for move in self.moves[1::2])

    def kings_taken_at(self, index: int) -> int:
        position = self.positions[index]
        bit = position.variant.board.bit
        return sum(bool(bit[square] & position.kings) for square in self.moves[index].captured)

    def _captured(self, first: int) -> Pieces:
        indexes = range(first, len(self.moves), 2)
        kings = sum(map(self.kings_taken_at, indexes))
        return Pieces(sum(len(self.moves[index].captured) for index in indexes) - kings, kings)


def _balance(position: Position, side: Color) -> int:
    white, black = (
        _MAN * pieces.bit_count() + (_KING - _MAN) * (pieces & position.kings).bit_count()
        for pieces in (position.white, position.black)
    )
    return white - black if side is Color.WHITE else black - white


def _must_capture(position: Position) -> bool:
    return position.variant.generator.can_capture(*position.raw[:3])


def _only_captures(position: Position) -> tuple[Move, ...]:
    if not _must_capture(position) or len(moves := position.legal_moves) > 1:
        return ()
    return (moves[0], *_only_captures(position.play(moves[0])))


def _best_captures(position: Position) -> tuple[int, tuple[Move, ...]]:
    """The mover's balance once the captures are over, and those captures."""
    if not _must_capture(position):
        return _balance(position, position.turn), ()
    options = [(move, *_best_captures(position.play(move))) for move in position.legal_moves]
    move, balance, rest = min(options, key=lambda option: option[1])
    return -balance, (move, *rest)
