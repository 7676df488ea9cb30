"""A puzzle's rating, estimated from what makes a line hard to see."""

from __future__ import annotations

from collections.abc import Sequence

from shashki.coach.play import Play
from shashki.rules import Move, Position


def rating(position: Position, line: Sequence[Move]) -> int:
    """
    >>> from shashki.notation import parse_fen, parse_move
    >>> position = parse_fen("W:Wc3:Bb4,d4,f6")
    >>> rating(position, [parse_move("c3:e5:g7", position)])
    470
    """
    play = Play.of(position, line)
    turns = play.positions[: len(line) : 2]
    later_choices = sum(len(turn.legal_moves) > 1 for turn in turns[1:])
    kings_play = any(move.captured and move.raw[2] for move in line)
    estimate = (
        400
        + 170 * (len(turns) - 1)
        + 130 * later_choices
        + 70 * play.given.total
        + 60 * play.free_replies
        + 120 * kings_play
        + 15 * min(len(position.legal_moves), 12)
        + 10 * (position.white | position.black).bit_count()
    )
    return round(min(estimate, 2800), -1)
