"""What can be counted in a position for one side, with no search. Sets of squares are bitboards."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property

from shashki.coach.played_line import PlayedLine
from shashki.rules import Color, Move, Position
from shashki.rules.geometry import Geometry


@cache
def _region(board: Geometry, files: range, ranks: range) -> int:
    return sum(board.bit[n] for n, (f, r) in board.coordinates.items() if f in files and r in ranks)


def loses_material(position: Position, move: Move) -> bool:
    """Whether the captures that a move sets off leave its side with fewer pieces."""
    return PlayedLine.of(position, [move]).pieces_won < 0


@dataclass(frozen=True)
class SideView:
    """One side's view of a position."""

    position: Position
    side: Color

    @property
    def board(self) -> Geometry:
        return self.position.variant.board

    @property
    def enemy(self) -> SideView:
        return SideView(self.position, self.side.other)

    @property
    def pieces(self) -> int:
        return self.position.white if self.side is Color.WHITE else self.position.black

    @property
    def occupied(self) -> int:
        return self.position.white | self.position.black

    @property
    def men(self) -> int:
        return self.pieces & ~self.position.kings

    @property
    def kings(self) -> int:
        return self.pieces & self.position.kings

    @property
    def lead(self) -> int:
        return self.pieces.bit_count() - self.enemy.pieces.bit_count()

    @property
    def centre(self) -> int:
        """Men on the two middle rows, off the two outer files of each side: c5, d4, e5 and f4."""
        size = self.board.size
        return self.men & _region(
            self.board, range(2, size - 2), range(size // 2 - 1, size // 2 + 1)
        )

    @property
    def back_row(self) -> int:
        """Men that guard their own back row. The one in the corner guards nothing."""
        return self.men & self.row(0) & ~self.board.long_diagonal

    @property
    def corner(self) -> int:
        return self.men & self.row(0) & self.board.long_diagonal

    @property
    def edge(self) -> int:
        """Men on a side of the board, other than on their back row."""
        size = self.board.size
        return self.men & ~_region(self.board, range(1, size - 1), range(size)) & ~self.row(0)

    @property
    def outposts(self) -> int:
        """Men within two steps of the far row, other than on the edge."""
        return (
            self.men & ~self.edge & (self.row(self.board.size - 3) | self.row(self.board.size - 2))
        )

    @property
    def stakes(self) -> int:
        """Men in the centre on the opponent's half, towards a flank: White's kol on c5."""
        size = self.board.size
        return self.centre & self.row(size // 2) & ~self.board.long_diagonal

    @property
    def advanced(self) -> int:
        """Men on the two middle rows or beyond."""
        return self.men & ~sum(map(self.row, range(self.board.size // 2 - 1)))

    @property
    def attacked(self) -> int:
        """Its pieces that the other side could take, if it were to move."""
        moves = replace(self.position, turn=self.side.other).legal_moves
        return sum({self.board.bit[square] for move in moves for square in move.captured})

    @cached_property
    def safe_moves(self) -> int:
        """How many of its moves would not lose a piece at once, if it were to move."""
        position = replace(self.position, turn=self.side)
        return sum(not loses_material(position, move) for move in position.legal_moves)

    @cached_property
    def tied(self) -> int:
        """Men that have a step, and lose a piece by every one."""
        position, safe, able = replace(self.position, turn=self.side), 0, 0
        for move in position.legal_moves:
            able |= (man := self.board.bit[move.start])
            safe |= 0 if loses_material(position, move) else man
        return able & ~safe & self.men

    @cached_property
    def is_bound(self) -> bool:
        """Whether at least half of its men are tied, with nothing attacked."""
        men = self.men.bit_count()
        if self.position.kings or self.attacked or self.enemy.attacked:
            return False
        return 2 * self.tied.bit_count() >= max(men, 4)

    @property
    def faces_all(self) -> bool:
        """Whether no man of either side has got past a man of the other."""
        white, black = (
            [self.board.coordinates[name][1] for name in self.board.names(men)]
            for men in (self.position.white, self.position.black)
        )
        return max(white) <= min(black)

    @property
    def has_opposition(self) -> bool:
        """With equal numbers of men, whether the other side would be first to run out of steps.

        Each step changes the count of men on every other row by one, so only captures alter this.
        """
        rows = sum(self.board.ranks[::2])
        even = ((self.men | self.enemy.men) & rows).bit_count() % 2 == 0
        return even == (self.position.turn is not self.side)

    def row(self, number: int) -> int:
        """Counted from its own side."""
        return self.board.ranks[number if self.side is Color.WHITE else -1 - number]

    def rank_of(self, square: int) -> int:
        return next(number for number in range(self.board.size) if self.row(number) & square)

    def ahead_of(self, square: int) -> int:
        """The squares that a man there steps to."""
        rank = self.rank_of(square)
        return sum(ray[0] for ray in self.board.rays[square] if self.rank_of(ray[0]) > rank)

    def behind(self, square: int) -> int:
        """The squares from which a man steps there."""
        return self.enemy.ahead_of(square)

    def wing(self, square: int) -> int:
        """The half of the board that the square is in."""
        size = self.board.size
        left = _region(self.board, range(size // 2), range(size))
        return left if square & left else self.board.mask & ~left
