"""The trainer, and the compiled copy of the search that makes the book and the puzzles."""

import numpy as np
import pytest

from shashki.engine import Engine, Limits, finish
from shashki.engine.evaluation import learned_evaluation
from shashki.engine.score import PROVEN
from shashki.rules import RUSSIAN, VARIANTS, Game
from tools.engine.checkpoints import checkpoint
from tools.engine.data_files import shipped
from tools.engine.train import Round, Schedule, train
from tools.engine.training.board import check_against_rules, from_movers_side
from tools.engine.training.network import evaluate, pack_weights, unpack_weights
from tools.engine.training.player import search, think
from tools.engine.training.shipped import shipped_player


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_trainer_moves_by_the_rules(variant):
    check_against_rules(variant, games=10)


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_trainer_and_the_engine_evaluate_alike(variant, random_game):
    _, board, network = shipped_player(variant)
    engines = learned_evaluation(variant, shipped(f"{variant.name}.weights"))
    for seed in range(10):
        for position in random_game(variant, seed).positions:
            assert evaluate(network, *from_movers_side(board, position)) == engines(*position.raw)


def test_weights_are_packed_as_they_were_unpacked():
    content = shipped("russian.weights")
    weights = unpack_weights(RUSSIAN, content)
    again = unpack_weights(RUSSIAN, pack_weights(RUSSIAN, weights))
    assert all(map(np.array_equal, weights, again))


def middlegames(variant, random_game):
    """Without kings, since the compiled search knows no draw counts."""
    games = (random_game(variant, seed, plies=6 + seed % 18) for seed in range(40))
    return [Game(g.position) for g in games if not g.outcome and not g.position.kings]


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_two_searches_give_the_same_score_before_any_pruning(variant, random_game):
    engine, (player, board, network) = Engine(variant), shipped_player(variant)
    player["node_limit"] = 1 << 40
    for game in middlegames(variant, random_game):
        engine.reset()
        score = finish(engine.search(game, Limits(depth=1))).lines[0].score
        children = (game.position.play(move) for move in game.position.legal_moves)
        scores = [
            -search(player, board, network, *from_movers_side(board, c), 0, -PROVEN, PROVEN, 1)
            for c in children
        ]
        assert abs(score) > PROVEN or max(scores) == score


def test_the_two_searches_agree_at_equal_nodes(engine, random_game):
    """They order equal moves differently, so they prune differently, and agree only closely."""
    player, board, network = shipped_player(RUSSIAN)
    gaps = []
    for game in middlegames(RUSSIAN, random_game):
        engine.reset()
        score = finish(engine.search(game, Limits(nodes=4_000))).lines[0].score
        copy = think(player, board, network, *from_movers_side(board, game.position), 4_000)
        if abs(score) < 200:
            gaps.append(abs(score - copy))
    assert len(gaps) >= 20
    assert np.median(gaps) <= 5
    assert np.mean(gaps) <= 10


def test_a_step_that_was_kept_is_not_computed_again(tmp_path):
    assert checkpoint(tmp_path, "step", lambda: [1]) == [1]
    assert checkpoint(tmp_path, "step", lambda: [2]) == [1]
    assert checkpoint(None, "step", lambda: [3]) == [3]


def test_training_learns_and_a_resumed_run_gives_the_same_weights(on_request, tmp_path, capsys):
    rounds = [Round(100_000, 30), Round(200_000, 30, threads=2)]
    whole = train(RUSSIAN, 1, 0.02, schedule=Schedule(rounds, 2, 8))
    first, *_, last = (float(line.split()[3]) for line in capsys.readouterr().out.splitlines())
    assert last < first
    train(RUSSIAN, 1, 0.02, state=tmp_path, schedule=Schedule(rounds[:1], 1, 1))
    resumed = train(RUSSIAN, 1, 0.02, state=tmp_path, schedule=Schedule(rounds, 2, 8))
    assert pack_weights(RUSSIAN, resumed) == pack_weights(RUSSIAN, whole)
