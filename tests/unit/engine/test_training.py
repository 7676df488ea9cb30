"""The trainer, and the compiled copy of the search that makes the book and the puzzles."""

import numpy as np
import pytest

from shashki.engine import Engine, Limits, finish
from shashki.engine.evaluation import learned_evaluation
from shashki.engine.policy import NUMBER_BITS, NUMBERS, learned_policy, numbered_steps
from shashki.engine.score import PROVEN
from shashki.engine.tables import DISTANCE, DRAWN
from shashki.notation import parse_fen
from shashki.rules import RUSSIAN, VARIANTS, Game
from tools.engine.checkpoints import checkpoint
from tools.engine.data_files import shipped
from tools.engine.train import Stage, train
from tools.engine.training.board import check_against_rules, from_movers_side, turned
from tools.engine.training.four_pieces import add_four_pieces
from tools.engine.training.network import evaluate, first_weights, pack_weights, unpack_weights
from tools.engine.training.player import new_player, search, think
from tools.engine.training.policy import doubt, pack_policy, unpack_policy
from tools.engine.training.selfplay import distinct
from tools.engine.training.shipped import read_weights, shipped_player, shipped_tables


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


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_trainer_and_the_engine_doubt_each_step_alike(variant, random_game):
    _, board, network = shipped_player(variant)
    policy = learned_policy(variant, shipped(f"{variant.name}.policy"))
    positions = [p for seed in range(3) for p in random_game(variant, seed).positions]
    assert any(position.kings for position in positions)
    for position in positions:
        seen, ranked = from_movers_side(board, position), policy(*position.raw, [0] * NUMBERS)
        doubts = {numbered_steps(variant)[each & NUMBERS]: each >> NUMBER_BITS for each in ranked}
        assert sorted(doubts) == sorted(variant.generator.steps(*position.raw))
        for (moved, *_), expected in doubts.items():
            step = moved if position.raw[3] else turned(board, moved)
            assert doubt(network["policy"], board, *seen, step) == expected


def test_weights_are_packed_as_they_were_unpacked():
    weights = read_weights(RUSSIAN)
    policy = unpack_policy(pack_policy(weights.policy))
    again = unpack_weights(RUSSIAN, pack_weights(RUSSIAN, weights), policy)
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


def test_the_trainers_own_tables_equal_the_shipped_ones(on_request):
    """The two are made by different move generators and methods."""
    player, made = new_player(RUSSIAN, None), shipped_tables(RUSSIAN).plane(DISTANCE)
    add_four_pieces(player, RUSSIAN)
    distances = player["distances"][: len(made)]
    real = distances != DRAWN - 1
    assert real.sum() == 6_408_836
    assert np.array_equal(distances[real], np.frombuffer(made, np.uint8)[real])


@pytest.mark.parametrize(
    ("variant", "drawn", "won"),
    [
        ("international", "W:WK48,35:BK4", "W:WK48,K49,K50,K47:BK5"),
        ("international", "W:WK48,K49,K50:BK5", "W:WK48,K49,K50,K47,35:BK5"),
        ("international", "W:WK48,35,36:BK4", "W:WK48,K49,35,36:BK5"),
        ("brazilian", "W:WKc1,h4:BKb8", "W:WKc1,Ke1,Kg1,Ka3:BKh8"),
    ],
)
def test_a_variant_without_tables_knows_a_drawn_ending(variant, drawn, won):
    engine = Engine(VARIANTS[variant])
    drawn, won = (engine.evaluate(parse_fen(fen, engine.variant)) for fen in (drawn, won))
    assert abs(drawn) < 70
    assert won > 150


def test_a_position_that_games_repeat_is_learned_once():
    positions = np.array([[1, 2, 0, 3], [4, 2, 0, 0], [1, 2, 0, 3], [1, 2, 2, 3]])
    kept, targets = distinct(positions, np.array([0.25, 0.125, 0.75, 1]))
    assert dict(zip(map(tuple, kept[:, :3]), targets, strict=True)) == {
        (1, 2, 0): 0.5,
        (4, 2, 0): 0.125,
        (1, 2, 2): 1,
    }


def test_a_step_that_was_kept_is_not_computed_again(tmp_path):
    assert checkpoint(tmp_path, "step", lambda: [1]) == [1]
    assert checkpoint(tmp_path, "step", lambda: [2]) == [1]
    assert checkpoint(None, "step", lambda: [3]) == [3]


def test_training_learns_and_a_resumed_run_gives_the_same_weights(on_request, tmp_path, capsys):
    def run(rounds, state=None):
        weights = first_weights(RUSSIAN, np.random.default_rng(1))
        stages = [Stage(1, 20_000, 30, pace=4), Stage(rounds, 20_000, 30, pace=4)]
        weights = train(RUSSIAN, new_player(RUSSIAN, None), weights, stages, 1, state)
        return pack_weights(RUSSIAN, weights), pack_policy(weights.policy)

    whole = run(2)
    first, *_, last = (line.split() for line in capsys.readouterr().out.splitlines())
    assert float(last[3].rstrip(",")) < float(first[3].rstrip(","))
    run(1, tmp_path)
    assert run(2, tmp_path) == whole
