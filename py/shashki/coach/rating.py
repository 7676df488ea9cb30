"""Ratings, by the expected result that a move gives up."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp

from shashki.coach.facts import Assessment, Rating
from shashki.engine import Line

INACCURACY, MISTAKE, BLUNDER = 0.05, 0.12, 0.25
#: Far from a level game the expected result hardly moves, so a lost piece needs less to count.
_MISTAKE_WITH_MATERIAL = 0.03
#: In hundredths of a man: too little to tell two moves apart, and most of a man.
_SAME_SCORE, _MOST_OF_A_MAN = 2, 60
_ACCURACY_DECAY = 6


def rating_of(best: Line, played: Line) -> Rating:
    """The rating of a move that was one of several."""
    loss, drop = best.expected - played.expected, best.score - played.score
    proven = best.plies_to_end is not None
    if drop <= (0 if proven else _SAME_SCORE):
        return Rating.BEST
    if loss >= BLUNDER:
        return Rating.BLUNDER
    if loss >= MISTAKE or (loss >= _MISTAKE_WITH_MATERIAL and drop >= _MOST_OF_A_MAN):
        return Rating.MISTAKE
    # Where the game is decided, giving a man away is still not good, but a slower win is.
    careless = drop >= _MOST_OF_A_MAN and not proven and played.plies_to_end is None
    return Rating.INACCURACY if loss >= INACCURACY or careless else Rating.GOOD


def accuracy(moves: Sequence[Assessment]) -> float | None:
    """100 for giving nothing up, falling with the mean loss over the moves that were a choice."""
    losses = [move.loss for move in moves if move.rating is not Rating.FORCED]
    if not losses:
        return None
    return round(100 * exp(-_ACCURACY_DECAY * sum(losses) / len(losses)), 1)
