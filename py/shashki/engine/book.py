"""The opening book: for each of its positions, the playable moves and their scores.

A file is `_MARK`, the number of positions, and these columns packed as one by LZMA:

- the gaps between the positions' sorted keys, as five planes of one byte;
- a byte for each position: twice its number of legal moves, and 1 more if Master trusts it;
- a byte for each position: its score, in steps from 128;
- a byte for each legal move, in their order: the steps by which it falls short, or `_UNPLAYABLE`.
"""

from __future__ import annotations

import lzma
import struct
from array import array
from bisect import bisect_left
from collections.abc import Container, Mapping
from itertools import accumulate, pairwise
from math import exp

from shashki.engine.datafile import DamagedDataError
from shashki.engine.report import BookMove
from shashki.rules import Move, Position

#: A move this far below the best is played e times less often.
SPREAD = 5.0
#: One that is further below than this is a sideline, which Master does not play.
MARGIN = 8

_MARK = b"book 2\n"
_COUNT = struct.Struct("<I")
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 2, "pb": 0, "dict_size": 1 << 16}]
#: In hundredths of a man.
_STEP = 2
_UNPLAYABLE = 255
#: A prime near 2 ** 36. About one other position in a million shares a key with one of the book,
#: and it must then have as many legal moves too.
_KEYS = 61_803_398_903
_GAP_BYTES = 5


def _key(position: Position) -> int:
    own, opp, kings, white = position.raw
    return (((own << 64 | opp) << 64 | kings) << 1 | white) % _KEYS


def pack_book(
    scores: Mapping[Position, Mapping[Move, int]], trusted: Container[Position] | None = None
) -> bytes:
    """The content of a book file. Of two positions with one key, it keeps the first."""
    by_key = {_key(position): position for position in reversed(list(scores))}
    keys = sorted(by_key)
    gaps = b"".join((b - a).to_bytes(_GAP_BYTES, "little") for a, b in pairwise([0, *keys]))
    heads, bests, shortfalls = bytearray(), bytearray(), bytearray()
    for position in map(by_key.__getitem__, keys):
        moves = scores[position]
        best = max(moves.values())
        heads.append(2 * len(position.legal_moves) + (trusted is None or position in trusted))
        bests.append(min(max(128 + round(best / _STEP), 0), 255))
        shortfalls += bytes(
            min(-((moves[move] - best) // _STEP), _UNPLAYABLE) if move in moves else _UNPLAYABLE
            for move in position.legal_moves
        )
    planes = [gaps[plane::_GAP_BYTES] for plane in range(_GAP_BYTES)]
    columns = b"".join([*planes, heads, bests, shortfalls])
    return (
        _MARK + _COUNT.pack(len(keys)) + lzma.compress(columns, lzma.FORMAT_RAW, filters=_FILTERS)
    )


class Book:
    def __init__(self, content: bytes) -> None:
        if not content.startswith(_MARK):
            raise DamagedDataError("it is a book of another format")
        (count,) = _COUNT.unpack_from(content, len(_MARK))
        packed = content[len(_MARK) + _COUNT.size :]
        data = lzma.decompress(packed, lzma.FORMAT_RAW, filters=_FILTERS)
        *planes, self._heads, self._bests = (
            data[column * count :][:count] for column in range(_GAP_BYTES + 2)
        )
        self._shortfalls = data[(_GAP_BYTES + 2) * count :]
        gaps = bytearray(8 * count)
        for index, plane in enumerate(planes):
            gaps[index::8] = plane
        self._keys = array("Q", accumulate(struct.unpack(f"<{count}Q", gaps)))
        self._starts = array("I", accumulate((head >> 1 for head in self._heads), initial=0))

    def moves(self, position: Position) -> tuple[BookMove, ...]:
        """The best first."""
        index = self._find(position)
        if index is None:
            return ()
        shortfalls = self._shortfalls[self._starts[index] : self._starts[index + 1]]
        listed = [
            (move, _STEP * steps)
            for move, steps in zip(position.legal_moves, shortfalls, strict=True)
            if steps != _UNPLAYABLE
        ]
        listed.sort(key=lambda pair: pair[1])
        weights = [exp(-short / SPREAD) if short <= MARGIN else 0.0 for _, short in listed]
        best = _STEP * (self._bests[index] - 128)
        return tuple(
            BookMove(move, best - short, weight / sum(weights))
            for (move, short), weight in zip(listed, weights, strict=True)
        )

    def is_trusted(self, position: Position) -> bool:
        """Whether the book has looked deeper here than Master would."""
        index = self._find(position)
        return index is not None and bool(self._heads[index] & 1)

    def _find(self, position: Position) -> int | None:
        key = _key(position)
        index = bisect_left(self._keys, key)
        found = index < len(self._keys) and self._keys[index] == key
        return index if found and self._heads[index] >> 1 == len(position.legal_moves) else None
