from random import Random

import pytest

from shashki.engine import Engine
from shashki.rules import Game, Position


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def bare_engine(tmp_path):
    """An engine with no weights, book or tables."""
    return Engine(folder=tmp_path)


@pytest.fixture(scope="session")
def random_game():
    def play(variant, seed, plies=400, start=None, **options):
        game, random = Game(start or Position.start(variant), **options), Random(seed)
        while not game.outcome and game.ply < plies:
            game.push(random.choice(game.position.legal_moves))
        return game

    return play
