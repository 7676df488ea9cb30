"""What is said of a move, given the search's lines. The lines here are written by hand."""

import pytest

from shashki.coach import Motif, Praise, Rating
from shashki.coach.assessment import Evidence, assess
from shashki.coach.rating import rating_of
from shashki.engine import Line
from shashki.notation import read_pdn


def judged(score, expected, plies_to_end=None):
    return Line((), score, expected, plies_to_end)


@pytest.mark.parametrize(
    ("best", "played", "rating"),
    [
        (judged(0, 0.5), judged(-1, 0.495), Rating.BEST),
        (judged(0, 0.5), judged(-6, 0.47), Rating.GOOD),
        (judged(0, 0.5), judged(-15, 0.42), Rating.INACCURACY),
        (judged(0, 0.5), judged(-35, 0.32), Rating.MISTAKE),
        (judged(0, 0.5), judged(-100, 0.1), Rating.BLUNDER),
        (judged(-100, 0.1), judged(-200, 0.01), Rating.MISTAKE),
        (judged(-300, 0.002), judged(-400, 0.0), Rating.INACCURACY),
        (judged(29_995, 1.0, 5), judged(29_993, 1.0, 7), Rating.GOOD),
        (judged(29_995, 1.0, 5), judged(400, 0.999), Rating.GOOD),
        (judged(29_995, 1.0, 5), judged(0, 0.5), Rating.BLUNDER),
        (judged(-29_990, 0.0, -10), judged(-29_998, 0.0, -2), Rating.GOOD),
    ],
)
def test_rating_follows_the_expected_result_given_up(best, played, rating):
    assert rating_of(best, played) is rating


def said(fen, best, played, runner_up=None, before=""):
    """Each line is its moves and its score."""

    def game(moves):
        (record,) = read_pdn(f'[FEN "{fen}"] {before} {moves}')
        assert record.error is None
        return record.game()

    def line(moves, score):
        return Line(game(moves).moves[start.ply :], score, 0.5 + score / 400, None)

    start = game("")
    evidence = Evidence(line(*best), line(*played), runner_up and line(*runner_up))
    return assess(start, evidence, lambda _position: 0)


def test_sound_sacrifice_is_no_error_and_has_no_refutation():
    move = said("W:Wa1,c3:Be5,h8", ("a1-b2", 0), ("c3-d4 e5:c3", -4))
    assert (move.rating, move.refutation, move.motifs) == (Rating.GOOD, None, ())


def test_man_lost_for_too_little_is_a_mistake_where_the_same_loss_alone_is_not():
    fen, best = "W:Wa1,c3:Be5,h8", ("a1-b2", 0)
    assert said(fen, best, ("c3-d4 e5:c3", -44)).rating is Rating.MISTAKE
    assert said(fen, best, ("c3-b4 e5-d4", -44)).rating is Rating.INACCURACY


def test_error_with_no_motif_says_only_what_is_known():
    move = said("W:Wa1,c3:Be7,h8", ("a1-b2", 0), ("c3-d4 h8-g7 a1-b2 g7-h6", -110))
    assert (move.rating, move.motifs, move.best_move) == (Rating.BLUNDER, (), "a1-b2")
    assert move.refutation.moves == ("h8-g7",)


def test_recapture_is_not_a_man_left_to_be_taken():
    move = said("W:Wc3,h2:Bb4,d4,f6,g7", ("c3:a5 g7-h6", 0), ("c3:e5 f6:d4", -110))
    assert move.motifs == (Motif.WRONG_CAPTURE,)


def test_move_is_not_blamed_for_a_man_that_was_lost_anyway():
    move = said("W:Wa1,d4,h2:Bc5,b6,e5,f6", ("h2-g3 c5:e3", -20), ("a1-b2 c5:e3", -130))
    assert (move.rating, move.motifs) == (Rating.BLUNDER, ())


SHOT = ("c3-b4 a5:c3 b2:b6", 100)


def test_missed_shot_has_the_counts_of_the_best_line():
    move = said("W:Wa1,a3,b2,c3,h2:Ba5,c5,h8", SHOT, ("h2-g3 h8-g7", -10))
    assert move.motifs == (Motif.MISSED_SHOT,)
    assert (move.best.given.total, move.best.taken.total) == (1, 2)


def test_found_shot_is_praised_once():
    fen, shot = "B:Wa1,e1,f2,h2,h4:Bg3,e7,g7,h6,d8", "f6-g5 h4:f6 e7:g1"
    whole = (f"g7-f6 h2:f4 {shot}", 150)
    assert said(fen, whole, whole).praise is Praise.FOUND_SHOT
    assert said(fen, (shot, 150), (shot, 150), before="g7-f6 h2:f4").praise is None


@pytest.mark.parametrize(
    ("score", "runner_up", "praise"),
    [(0, -100, Praise.ONLY_MOVE), (0, -60, None), (-90, -199, None)],
)
def test_only_move_is_one_that_alone_keeps_the_game(score, runner_up, praise):
    best = ("a1-b2", score)
    assert said("W:Wa1,c3,g1:Be7,h8", best, best, ("c3-d4", runner_up)).praise is praise
