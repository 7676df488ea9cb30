"""The squares of a board and their places in a bitboard.

A square on file `f` and rank `r` (both from 0, a1 first) is bit `(r * (size + 1) + f) / 2`. That
leaves one unused "ghost" bit every two ranks, so a step along a diagonal is always the same shift,
and a step off the side of the board lands on a ghost.
"""

from __future__ import annotations

from collections.abc import Iterator


def bits(mask: int) -> Iterator[int]:
    """Each set bit of a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Geometry:
    """The dark squares of one board, named `c3` or, where `numeric`, `32`.

    >>> board = Geometry(8, numeric=False)
    >>> board.coordinates["c3"], board.numbered[0], board.between("a1", "d4")
    ((2, 2), 'b8', ('b2', 'c3'))
    """

    def __init__(self, size: int, *, numeric: bool) -> None:
        self.size = size
        self.numeric = numeric
        #: Shifts that step towards Black's side: to the left, and to the right.
        self.left, self.right = size // 2, size // 2 + 1
        places = [(f, r) for r in reversed(range(size)) for f in range(r % 2, size, 2)]
        #: Square names in PDN's numbering: `numbered[0]` is square 1.
        self.numbered = tuple(
            str(number) if numeric else f"{chr(ord('a') + f)}{r + 1}"
            for number, (f, r) in enumerate(places, 1)
        )
        self.coordinates = dict(zip(self.numbered, places, strict=True))
        self.square_at = dict(zip(places, self.numbered, strict=True))
        self.bit = {n: 1 << (r * (size + 1) + f) // 2 for n, (f, r) in self.coordinates.items()}
        self.name = {bit: name for name, bit in self.bit.items()}
        self.mask = sum(self.name)
        self.ranks = tuple(
            sum(self.bit[name] for name, (_, r) in self.coordinates.items() if r == rank)
            for rank in range(size)
        )
        self.long_diagonal = sum(self.bit[self.square_at[i, i]] for i in range(size))
        #: For each square's bit, the squares along each of its diagonals, nearest first.
        self.rays = {bit: self._rays_from(name) for name, bit in self.bit.items()}

    def names(self, mask: int) -> tuple[str, ...]:
        """The squares of a bitboard, in the order that notation lists them."""
        found = [self.name[bit] for bit in bits(mask)]
        return tuple(sorted(found, key=int) if self.numeric else sorted(found))

    def between(self, start: str, end: str) -> tuple[str, ...]:
        """The squares strictly between two on one diagonal; none if they share no diagonal."""
        target = self.bit[end]
        for ray in self.rays[self.bit[start]]:
            if target in ray:
                return tuple(self.name[bit] for bit in ray[: ray.index(target)])
        return ()

    def _rays_from(self, name: str) -> tuple[tuple[int, ...], ...]:
        file, rank = self.coordinates[name]
        rays = []
        for across, up in ((-1, 1), (1, 1), (-1, -1), (1, -1)):
            places = ((file + across * n, rank + up * n) for n in range(1, self.size))
            ray = tuple(self.bit[self.square_at[p]] for p in places if p in self.square_at)
            if ray:
                rays.append(ray)
        return tuple(rays)
