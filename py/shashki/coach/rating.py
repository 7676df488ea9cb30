"""Ratings, by the expected result that a move gives up."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp

from shashki.coach.facts import Assessment, Rating
from shashki.engine import Line

#: Near a level game a short search is often out by 0.1, so that much alone is not yet a mistake.
INACCURACY, MISTAKE, BLUNDER = 0.05, 0.17, 0.25
_MISTAKE_WHEN_PUNISHED = 0.07
#: A smaller loss for which no reason can be found may be the search's own error, and is not marked.
UNEXPLAINED = 0.09
#: Far from a level game the expected result hardly moves, so a lost piece needs less to count.
_MISTAKE_WITH_MATERIAL = 0.035
#: In hundredths of a man: too little to tell two moves apart, and a real loss of material.
_SAME_SCORE, HALF_A_MAN = 2, 50
_ACCURACY_DECAY = 6


def is_as_good(best: Line, played: Line) -> bool:
    """Whether the search cannot tell the played move from the best."""
    return best.score - played.score <= (_SAME_SCORE if best.plies_to_end is None else 0)


def rating_of(best: Line, played: Line, *, punished: bool = False, in_men: bool = True) -> Rating:
    """The rating of a move that was one of several. `punished` is for plainly losing a piece.

    Giveaway's scores are not `in_men`, so there only the expected result counts.
    """
    loss, drop = best.expected - played.expected, best.score - played.score if in_men else 0
    proven = best.plies_to_end is not None
    if is_as_good(best, played):
        return Rating.BEST
    if loss >= BLUNDER:
        return Rating.BLUNDER
    if loss >= (_MISTAKE_WHEN_PUNISHED if punished else MISTAKE):
        return Rating.MISTAKE
    if loss >= _MISTAKE_WITH_MATERIAL and drop >= HALF_A_MAN:
        return Rating.MISTAKE
    # Where the game is decided, giving a man away is still not good, but a slower win is.
    careless = drop >= HALF_A_MAN and not proven and played.plies_to_end is None
    return Rating.INACCURACY if loss >= INACCURACY or careless else Rating.GOOD


def accuracy(moves: Sequence[Assessment]) -> float | None:
    """100 for giving nothing up, falling with the mean loss over the moves that were a choice."""
    losses = [move.loss for move in moves if move.rating is not Rating.FORCED]
    if not losses:
        return None
    return round(100 * exp(-_ACCURACY_DECAY * sum(losses) / len(losses)), 1)
