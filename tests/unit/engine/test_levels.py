from itertools import pairwise

import pytest

from shashki.engine import Engine, Level, Limits, finish
from shashki.engine.levels import master_limits, skill_at, time_for_move
from shashki.notation import parse_fen
from shashki.rules import RUSSIAN, VARIANTS, Color, Game
from tools.engine.check_levels import level_player, master_openings
from tools.engine.match import play_match, random_openings


def test_skill_grows_along_the_whole_scale():
    for weak, strong in pairwise(skill_at(tenth / 10) for tenth in range(-15, 36)):
        assert weak.nodes <= strong.nodes
        assert weak.insight <= strong.insight
        assert weak.misjudgement >= strong.misjudgement


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_amateur_beats_novice(variant):
    amateur, novice = level_player(variant, 1), level_player(variant, 0)
    assert sum(play_match(amateur, novice, random_openings(variant, 5, 0), 10).points) >= 7


@pytest.mark.parametrize("strength", [-1, 0, 1])
def test_no_level_leaves_a_man_to_be_taken_for_nothing(engine, strength):
    game = Game(parse_fen("W:Wa1,c1,e3,g1:Bb8,c5,d8,f8"))
    moves = {str(finish(engine.choose(game, strength, seed=seed))) for seed in range(60)}
    assert len(moves) > 1
    assert "e3-d4" not in moves


def test_lower_levels_do_not_depend_on_what_was_searched_before(engine, random_game):
    game = random_game(RUSSIAN, 1, plies=8)
    fresh = [finish(engine.choose(game, 1.5, seed=seed)) for seed in range(10)]
    finish(engine.search(game, Limits(nodes=10_000)))
    assert fresh == [finish(engine.choose(game, 1.5, seed=seed)) for seed in range(10)]


@pytest.mark.parametrize("level", Level)
def test_a_forced_move_is_played_at_once(engine, level):
    game = Game(parse_fen("W:Wa1,c3,e1:Bb8,d4,h8"))
    assert list(engine.choose(game, level.strength, seed=0)) == []
    assert str(finish(engine.choose(game, level.strength, seed=0))) == "c3:e5"


def test_master_varies_its_openings():
    assert len(master_openings(20, plies=4)) >= 10


def test_master_moves_even_with_no_time_left(engine):
    move = finish(engine.choose(Game(), 3, seed=0, clock=(0, 0), book=False))
    assert move in Game().position.legal_moves


@pytest.mark.parametrize(("seconds", "increment"), [(180, 2), (300, 3), (600, 0), (30, 0), (1, 1)])
def test_the_clock_lasts_a_long_game(seconds, increment):
    for _ in range(80):
        seconds -= time_for_move(seconds, increment) + 0.1
        assert seconds > 0
        seconds += increment


@pytest.mark.parametrize(
    ("fen", "accepting"),
    [
        ("W:W21-32:B1-12", set()),
        ("W:W21-32:B1-9", {Color.BLACK}),
        ("B:WKa1,Kb2,Kc3:BKh2", {Color.BLACK}),
        ("W:WKc1,Ke1,Kg1:BKh8", set(Color)),
    ],
)
def test_a_draw_offer_is_answered_on_the_merits(fen, accepting):
    game = Game(parse_fen(fen))
    assert {color for color in Color if finish(Engine().accepts_draw(game, color))} == accepting


@pytest.mark.parametrize("left", [0.05, 0.3, 2, 10, 180, 3_600])
@pytest.mark.parametrize("increment", [0, 2, 30])
def test_masters_longest_thought_never_loses_on_time(left, increment):
    limits = master_limits((left, increment))
    assert limits.aim <= limits.seconds <= min(left / 2, 4)
