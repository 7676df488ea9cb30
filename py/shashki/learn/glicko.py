"""Mark Glickman's Glicko-2 rating system. The short names are those of his description."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

#: Rating points in one unit of the system's own scale.
_SCALE = 400 / log(10)
#: How fast the volatility may change, and how exactly it is found.
_TAU, _TOLERANCE = 0.5, 1e-6


class Glicko(NamedTuple):
    """Glickman's worked example. He rounds on the way, and prints 1464.06, 151.52 and 0.05999.

    >>> games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    >>> "{:.2f} {:.2f} {:.6f}".format(*Glicko(1500, 200).after(games))
    '1464.05 151.52 0.059996'
    """

    rating: float
    #: The standard deviation of the true strength around `rating`.
    deviation: float
    volatility: float = 0.06

    def after(self, games: Sequence[tuple[Glicko, float]]) -> Glicko:
        """After one rating period with these opponents and scores: 1, 0.5 or 0."""
        information = surprise = 0.0
        for opponent, score in games:
            g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(g * (opponent.rating - self.rating) / _SCALE))
            information += g * g * expected * (1 - expected)
            surprise += g * (score - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = _new_volatility(
            self.volatility, variance + 1 / information, surprise / information
        )
        variance = 1 / (1 / (variance + volatility**2) + information)
        rating = self.rating + _SCALE * variance * surprise
        return Glicko(rating, _SCALE * sqrt(variance), volatility)

    def after_idling(self, periods: int) -> Glicko:
        """After rating periods without a game."""
        variance = self.deviation**2 + periods * (_SCALE * self.volatility) ** 2
        return Glicko(self.rating, sqrt(variance), self.volatility)


def _new_volatility(sigma: float, spread: float, delta: float) -> float:
    """`spread` is φ² + v."""
    a, excess = log(sigma**2), delta**2 - spread

    def f(x: float) -> float:
        square = exp(x)
        return square * (excess - square) / (2 * (spread + square) ** 2) - (x - a) / _TAU**2

    b = log(excess) if excess > 0 else a - _TAU
    while excess <= 0 and f(b) < 0:
        b -= _TAU
    return exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """The Illinois algorithm, for a root between `a` and `b`."""
    fa, fb = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * fa / (fb - fa)
        fc = f(c)
        a, fa = (b, fb) if fc * fb <= 0 else (a, fa / 2)
        b, fb = c, fc
    return a
