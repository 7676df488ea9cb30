"""Seeded games from the starting position, for a room to be played through."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from random import Random

from shashki.rules import RUSSIAN, Game, Position, Variant


def first_game(wanted: Callable[[Game], object], variant: Variant = RUSSIAN) -> Game:
    """The first finished game of random moves, by seed, that is as wanted."""
    return next(filter(wanted, (_random_game(seed, variant) for seed in count())))


def _random_game(seed: int, variant: Variant) -> Game:
    random, game = Random(seed), Game(Position.start(variant))
    while not game.outcome:
        game.push(random.choice(game.position.legal_moves))
    return game
