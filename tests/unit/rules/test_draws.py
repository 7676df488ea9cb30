import json
from pathlib import Path

import pytest

from shashki.notation import parse_fen, parse_move
from shashki.rules import Countdown, Draws, Game, GameOverError, Reason

LINES = (Path(__file__).parents[2] / "fixtures/endings.jsonl").read_text().splitlines()
ENDINGS = [json.loads(line) for line in LINES]
SHUFFLE = "c1-d2 h2-g1 d2-c1 g1-h2 "


def play(fen, moves, **options):
    game = Game(parse_fen(fen), **options)
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending["reason"])
def test_game_ends_on_exactly_its_last_move(ending):
    game = play(ending["fen"], ending["moves"])
    assert (game.outcome.reason.value, game.outcome.ply) == (ending["reason"], game.ply)
    assert (game.outcome.winner is not None) == (ending["reason"] == "win")


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending["reason"])
def test_taking_back_the_last_move_reopens_the_game_with_its_counts(ending):
    game = play(ending["fen"], ending["moves"])
    shorter = game.until(game.ply - 1)
    game.pop()
    replayed = Game(game.start, game.moves)
    assert game.outcome is shorter.outcome is None
    assert game.countdowns == shorter.countdowns == replayed.countdowns


def test_first_position_counts_towards_repetition():
    assert play("W:WKc1,a3:BKh2,a7", SHUFFLE * 2).outcome.reason is Reason.REPETITION


def test_casual_games_know_only_the_kings_count():
    game = play("W:WKc1:BKh2", SHUFFLE * 7, draws=Draws.CASUAL)
    assert game.outcome is None
    assert game.countdowns == (Countdown(Reason.KINGS_ONLY, 28, 30),)
    game = play("W:WKc1:BKh2", SHUFFLE * 7 + "c1-d2 h2-g1", draws=Draws.CASUAL)
    assert game.outcome.reason is Reason.KINGS_ONLY


def test_no_move_is_accepted_after_a_draw():
    with pytest.raises(GameOverError):
        play("W:WKc1:BKh2", SHUFFLE * 3)


def test_a_record_may_play_on_and_keeps_the_first_ending():
    game = play("W:WKc1:BKh2", SHUFFLE * 3, play_on=True)
    assert (game.ply, game.outcome.ply, game.outcome.reason) == (12, 8, Reason.REPETITION)


def test_small_ending_count_survives_a_capture():
    game = play("W:WKc1,a3:BKd8", "a3-b4 d8-a5 c1-h6 a5:e1")
    assert game.countdowns[0] == Countdown(Reason.SMALL_ENDING, 4, 10)


def test_side_without_a_move_has_lost_before_any_is_played():
    outcome = Game(parse_fen("B:Wg3,f2:Bh4")).outcome
    assert (outcome.reason, outcome.winner.value, outcome.ply) == (Reason.WIN, "white", 0)
