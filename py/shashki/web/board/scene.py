"""What is on the board's canvas, as data, so that only the squares that change are redrawn."""

from __future__ import annotations

from typing import NamedTuple

from shashki.app.board.flight import Still
from shashki.web.board.view import Mark


class BoardScene(NamedTuple):
    still: Still
    #: The squares of the last move, and those where it took pieces.
    last: frozenset[str] = frozenset()
    taken: frozenset[str] = frozenset()
    selected: frozenset[str] = frozenset()
    #: The pieces that can capture.
    duties: frozenset[str] = frozenset()
    #: Where the selected piece's moves end, and the first landing squares of its captures.
    ends: frozenset[str] = frozenset()
    hops: frozenset[str] = frozenset()
    marks: tuple[Mark, ...] = ()

    def changed_squares(self, before: BoardScene) -> set[str]:
        """The squares that look different, marks aside."""
        pieces = self.still.pieces.items() ^ before.still.pieces.items()
        return {square for square, _piece in pieces}.union(
            set(self.still.dimmed) ^ set(before.still.dimmed),
            self.last ^ before.last,
            self.taken ^ before.taken,
            self.selected ^ before.selected,
            self.duties ^ before.duties,
            self.ends ^ before.ends,
            self.hops ^ before.hops,
        )
