"""How near the playing rating comes to a simulated player's strength: python -m tools.check_rating

A player of fixed strength scores what the Elo formula expects against each rung. They choose a
first opponent, and then always play the one that the first screen offers. Two figures show what
the number of games allows: an exact Bayesian estimate from the same games, and a player who is
given an equal opponent from the first game on.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Sequence
from math import comb, log10
from random import Random

import numpy as np

from shashki.learn.playing_rating import (
    RUNG_RATINGS,
    LadderGame,
    RatingStep,
    next_opponent,
    next_step,
)

MARGIN = 100
#: True strengths, each with the first opponent of a newcomer's answer. The last two climb from
#: the bottom whatever their strength.
PLAYERS = (
    (500, "rung-1"),
    (850, "rung-1"),
    (1100, "rung-3"),
    (1400, "rung-3"),
    (1750, "strong"),
    (2000, "strong"),
    (2400, "strong"),
    (1400, "rung-1"),
    (2000, "rung-1"),
)
_STRENGTHS = np.arange(0, 3_000, 10)


def simulate(
    strength: float, first: str, count: int, random: Random, draws: float = 0
) -> list[RatingStep]:
    """`draws` is the share of draws between equals. It falls as the game grows one-sided."""
    games: list[LadderGame] = []
    steps: list[RatingStep] = []
    for number in range(count):
        level = next_opponent(games, steps) if games else first
        expected = 1 / (1 + 10 ** ((RUNG_RATINGS[level] - strength) / 400))
        half_drawn, luck = draws * min(expected, 1 - expected), random.random()
        points = (luck < expected - half_drawn) + (luck < expected + half_drawn)
        games.append(LadderGame(number, "", level, points))
        steps.append(next_step(steps[-1] if steps else None, games[-1]))
    return steps


def _bayesian_estimate(steps: Sequence[RatingStep]) -> float:
    """The posterior mean, where every strength is as likely as any other beforehand."""
    opponents = np.array([[RUNG_RATINGS[step.game.level]] for step in steps])
    scores = np.array([[step.game.points / 2] for step in steps])
    expected = 1 / (1 + 10 ** ((opponents - _STRENGTHS) / 400))
    likelihood = (expected**scores * (1 - expected) ** (1 - scores)).prod(axis=0)
    return float(np.average(_STRENGTHS, weights=likelihood))


def _against_an_equal(count: int) -> float:
    """How often the score of that many decisive games puts the player within the margin.

    A whole number of wins falls just inside or outside it, so this is the mean over opponents
    who are up to 50 points from equal.
    """
    chance, gaps = 0.0, range(-50, 51)
    for gap in gaps:
        expected = 1 / (1 + 10 ** (-gap / 400))
        for wins in range(1, count):
            if abs(400 * log10(wins / (count - wins)) - gap) <= MARGIN:
                chance += comb(count, wins) * expected**wins * (1 - expected) ** (count - wins)
    return chance / len(gaps)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--players", type=int, default=2_000, help="of each strength")
    parser.add_argument("--draws", type=float, default=0, help="their share between equals")
    arguments = parser.parse_args()
    print(f"strength  first     within {MARGIN}  Bayesian  error at 5%, 25%, 50%, 75%, 95%")
    random, shares = Random(0), []
    for strength, first in PLAYERS:
        runs = [
            simulate(strength, first, arguments.games, random, arguments.draws)
            for _ in range(arguments.players)
        ]
        errors = np.array([[run[-1].rating, _bayesian_estimate(run)] for run in runs]) - strength
        shares.append((abs(errors) <= MARGIN).mean(axis=0))
        spread = " ".join(f"{e:+5.0f}" for e in np.percentile(errors[:, 0], (5, 25, 50, 75, 95)))
        print(f"{strength:8}  {first:8}  {shares[-1][0]:10.0%}  {shares[-1][1]:8.0%}  {spread}")
    print("{:18}  {:10.0%}  {:8.0%}".format("all", *np.mean(shares, axis=0)))
    print(f"against an equal, with no draws: {_against_an_equal(arguments.games):.0%}")


if __name__ == "__main__":
    main()
