"""Seeded games of the lower levels, which are full of errors, and the coach's ratings of them."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from shashki.coach import Assessment, Coach
from shashki.coach.coach import RATING_NODES
from shashki.engine import Engine, finish
from shashki.ladder import LADDER
from shashki.rules import RUSSIAN, Game, Position, Variant

_PLAYERS, _MOST_PLIES = ("rung-3", "novice", "novice", "amateur"), 60


def careless_game(engine: Engine, seed: int, level: str = "") -> Game:
    """Without a `level`, the seed chooses one."""
    game = Game(Position.start(engine.variant))
    strength = LADDER[level or Random(seed).choice(_PLAYERS)]
    while not game.outcome and game.ply < _MOST_PLIES:
        game.push(finish(engine.choose(game, strength, seed=seed)))
    return game


def rated_moves(
    seeds: range, nodes: int = RATING_NODES, variant: Variant = RUSSIAN
) -> Iterator[Assessment]:
    coach = Coach(Engine(variant))
    for seed in seeds:
        game = careless_game(coach.engine, seed)
        for ply, move in enumerate(game.moves):
            yield finish(coach.rate(game.until(ply), move, nodes=nodes))
