"""The star games, and the hand that shows what to tap."""

from random import Random

import pytest

from players import Player
from shashki.app.board.picker import Pick, Picker
from shashki.app.course_progress import CourseProgress
from shashki.app.drill.drill import Stage
from shashki.app.learn import pointing, star_path
from shashki.app.learn.lesson_run import LessonPages, SquaresDrill
from shashki.app.learn.star_drill import StarDrill
from shashki.learn.course import lesson_named, lessons, star_games
from shashki.notation import parse_fen, parse_move
from shashki.store.records.progress import LESSONS, Passed

GUIDED = [each for each in (*lessons(), *star_games()) if pointing.has_hand(each)]


def collecting(fen, stars, moves=""):
    drill = StarDrill(parse_fen(fen), stars.split(), lambda _event: None)
    for move in moves.split():
        drill.play(parse_move(move, drill.shown[0]))
    return drill


def picker_for(drill):
    return Picker(drill.shown[0], drill.held if isinstance(drill, StarDrill) else "")


def tap(drill, picker, square):
    """Gives the picker for the next tap."""
    if isinstance(drill, SquaresDrill):
        drill.tap(square)
    elif isinstance(outcome := picker.touch(square), Pick):
        drill.play(outcome.move)
        return picker_for(drill)
    return picker


@pytest.mark.parametrize("stray_taps", [0, 3, 10, 30])
@pytest.mark.parametrize("lesson", GUIDED, ids=lambda lesson: lesson.id)
async def test_following_the_hand_finishes_a_lesson_whatever_was_tapped_before(lesson, stray_taps):
    pages, random = LessonPages(lesson, Player().store[LESSONS]), Random(stray_taps)
    for exercise in lesson.exercises:
        drill = pages.begin(pages.pages.index(exercise) + 1, None, lambda: None).drill
        picker = picker_for(drill)
        for _ in range(stray_taps):
            if drill.stage is Stage.ASKING:
                near = picker.starts | picker.ends | picker.next_hops | {"h8"}
                picker = tap(drill, picker, random.choice(sorted(near)))
        if drill.stage is Stage.WRONG:
            assert pointing.waits_for_button(drill)
            drill.retry()
            picker = picker_for(drill)
        for _ in range(20):
            if square := pointing.square_to_tap(drill, picker):
                assert not pointing.waits_for_button(drill)
                picker = tap(drill, picker, square)
        assert drill.stage is Stage.SOLVED
    assert not pages.left


def test_the_hand_points_at_the_piece_and_then_at_its_square():
    pages = LessonPages(lessons()[0], Player().store[LESSONS])
    drill = pages.begin(2, None, lambda: None).drill
    picker = Picker(drill.shown[0])
    assert pointing.square_to_tap(drill, picker) == "d4"
    picker.touch("d4")
    assert pointing.square_to_tap(drill, picker) == "c5"


def test_each_star_game_practises_a_lesson_with_one_piece():
    assert [game.id for game in star_games()] == ["stars-men", "stars-capture", "stars-king"]
    for game in star_games():
        assert game.id.removeprefix("stars-") in {each.id for each in lessons()}
        for exercise in game.exercises:
            position = exercise.position
            assert position.white.bit_count() == 1
            assert not set(exercise.answers) & position.pieces().keys()
            assert exercise.why or position.kings


def test_a_man_that_passes_a_star_is_stopped_and_keeps_its_stars_after_trying_again():
    drill = collecting("W:We1:B", "f2 f4 h6", "e1-f2 f2-e3 e3-d4")
    assert (drill.stage, drill.stars_left) == (Stage.WRONG, {"f4", "h6"})
    drill.retry()
    assert (drill.stage, drill.shown[0]) == (Stage.ASKING, parse_fen("W:We3:B"))
    drill.ask_hint()
    assert str(drill.hint) == "e3-f4"


def test_a_man_may_not_come_back_for_a_star_as_a_king():
    assert collecting("W:Wc7:B", "d8 a5", "c7-d8").stage is Stage.WRONG


def test_a_star_is_collected_at_each_landing_and_not_in_flight():
    assert collecting("W:Wg1:Bd4,f2", "e3 c5", "g1:e3:c5").stage is Stage.SOLVED
    assert collecting("W:WKa1:B", "c3 e5", "a1-e5").stars_left == {"c3"}


def test_the_one_piece_stays_selected_after_a_star_and_after_a_tap_on_itself():
    drill = collecting("W:Wd2:B", "e3 d4 e5")
    picker = picker_for(drill)
    for square in ("e3", "e3", "d4", "e5"):
        picker = tap(drill, picker, square)
    assert drill.stage is Stage.SOLVED


def test_a_star_game_comes_next_after_its_own_lesson_until_it_is_finished():
    def progress(*done):
        return CourseProgress({e.id: Passed(tuple(x.id for x in e.exercises)) for e in done})

    men, game = lesson_named("men"), star_games()[0]
    assert star_path.offer_after(men, progress(men)) == ("stars-men", True)
    assert star_path.offer_after(men, progress(men, game)) == ("stars-men", False)
    assert star_path.offer_after(lesson_named("backwards"), progress()) == ("stars-capture", False)
    assert star_path.offer_after(lesson_named("exchange"), progress()) is None
    assert star_path.lessons_after(game, progress(men))[0] == "capture"
    assert star_path.lessons_after(game, progress())[0] == "men"
