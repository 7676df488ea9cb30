"""The right answers to a task: one or more lines, each with both sides' moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from shashki.notation import parse_move
from shashki.rules import Move, Position

Solution = tuple[Move, ...]


def read_line(position: Position, texts: Iterable[str]) -> Solution:
    """Raises `NotationError` at the first move that is not legal."""
    moves = []
    for text in texts:
        moves.append(parse_move(text, position))
        position = position.play(moves[-1])
    return tuple(moves)


def continuations(lines: Iterable[Solution], played: Sequence[Move]) -> list[Solution]:
    """What is left of each line that begins with these moves and goes on."""
    ply = len(played)
    return [line[ply:] for line in lines if line[:ply] == tuple(played) and line[ply:]]
