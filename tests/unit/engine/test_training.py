import pytest

pytest.importorskip("numba", reason="the trainer needs requirements/train.txt")

from shashki.engine.evaluation import learned_evaluation
from shashki.rules import RUSSIAN, VARIANTS
from tools.engine.data_files import shipped
from tools.engine.training.board import check_against_rules, from_movers_side
from tools.engine.training.network import evaluate
from tools.engine.training.shipped import shipped_player


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_trainer_moves_by_the_rules(variant):
    check_against_rules(variant, games=20)


def test_the_trainer_and_the_engine_evaluate_alike(random_game):
    _, board, network = shipped_player(RUSSIAN)
    engines = learned_evaluation(RUSSIAN, shipped("russian.weights"))
    for seed in range(20):
        for position in random_game(RUSSIAN, seed).positions:
            assert evaluate(network, *from_movers_side(board, position)) == engines(*position.raw)
