from random import Random

import pytest

from shashki.engine import Engine, Limits, finish
from shashki.engine.counters import Counters
from shashki.notation import parse_fen
from shashki.rules import INTERNATIONAL, RUSSIAN, Draws, Game, Reason

STARTS = [
    (RUSSIAN, None),
    (RUSSIAN, "W:WKa1,Kc1,a3:BKh8"),
    (RUSSIAN, "W:WKc1,h2:BKb8,a7"),
    (RUSSIAN, "W:WKc1,Ke1,h2:BKb8,Kd8,a7,h6"),
    (RUSSIAN, "W:WKc1:BKb8,h4"),
    (INTERNATIONAL, "W:WK46,K47,35:BK1"),
    (INTERNATIONAL, "W:WK46,K47,35:BK1,K2,6"),
]


@pytest.mark.parametrize("draws", Draws)
@pytest.mark.parametrize(("variant", "fen"), STARTS)
def test_the_search_counts_as_the_game_does(variant, fen, draws, random_game):
    for seed in range(25):
        game = random_game(variant, seed, start=fen and parse_fen(fen, variant), draws=draws)
        counters = Counters(game.until(0))
        counts = counters.start
        for ply, move in enumerate(game.moves, 1):
            now = game.until(ply)
            counts = counters.after(counts, move.raw, *now.position.raw[:3])
            if counts is None:
                assert now.outcome
                assert now.countdowns[0].plies_left == 0
            else:
                assert counts == now.counts
                assert not now.outcome or now.outcome.reason in (Reason.WIN, Reason.REPETITION)


def test_a_count_that_a_capture_has_paused_does_not_draw_the_search_out():
    """Three against one, near its limit, becomes two against one, which has a count of its own."""
    game = Game(parse_fen("W:WK1,K45,36:BK27", INTERNATIONAL))
    random, can_capture = Random(1), INTERNATIONAL.generator.can_capture
    while game.ply < 30:
        position = game.position
        steps = [m for m in position.legal_moves if not can_capture(*position.play(m).raw[:3])]
        game.push(random.choice([m for m in steps if position.piece_at(m.start).is_king]))
        if game.ply > 26:
            assert finish(Engine(INTERNATIONAL).search(game, Limits(depth=1))).nodes < 20_000
