"""The opening book: for each of its positions, the sound moves and their scores."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from math import exp

from shashki.engine.report import BookMove
from shashki.rules import Move, Position

#: A move this far below the best is played e times less often.
SPREAD = 5.0


def _key(position: Position) -> str:
    return f"{position.turn.value[0]}{position.white:x},{position.black:x},{position.kings:x}"


def pack_book(scores: Mapping[Position, Mapping[Move, int]]) -> bytes:
    """The content of a book file: a line of text for each position, packed."""
    lines = sorted(
        " ".join([_key(position), *(f"{move}={score}" for move, score in moves.items())])
        for position, moves in scores.items()
    )
    return zlib.compress("\n".join(lines).encode(), 9)


class Book:
    def __init__(self, content: bytes) -> None:
        self._lines = dict(
            line.split(" ", 1) for line in zlib.decompress(content).decode().split("\n")
        )

    def moves(self, position: Position) -> tuple[BookMove, ...]:
        scores = dict(entry.split("=") for entry in self._lines.get(_key(position), "").split())
        scored = [(m, int(scores[str(m)])) for m in position.legal_moves if str(m) in scores]
        scored.sort(key=lambda pair: -pair[1])
        weights = [exp((score - scored[0][1]) / SPREAD) for _, score in scored]
        return tuple(
            BookMove(move, score, weight / sum(weights))
            for (move, score), weight in zip(scored, weights, strict=True)
        )
