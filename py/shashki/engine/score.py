"""The scale of scores: hundredths of a man, and beyond them the proven wins."""

from __future__ import annotations

from math import exp

#: A win in `n` plies scores `WIN - n`, and a loss `n - WIN`.
WIN = 30_000
#: No evaluation comes near this, so a score beyond it is a proven result.
PROVEN = WIN - 1_000
INFINITE = WIN + 1

#: The score at which the odds of the result are e to 1.
LOGISTIC_SCALE = 45.0


def expected_result(score: int) -> float:
    """
    >>> expected_result(0), expected_result(WIN - 9), expected_result(9 - WIN)
    (0.5, 1.0, 0.0)
    """
    if abs(score) > PROVEN:
        return float(score > 0)
    return 1 / (1 + exp(-score / LOGISTIC_SCALE))


def plies_to_end(score: int) -> int | None:
    if abs(score) <= PROVEN:
        return None
    return WIN - score if score > 0 else -WIN - score
