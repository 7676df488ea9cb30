"""Every lesson and practice ending, held to the rules and to the engine."""

import os
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from shashki.coach import themes
from shashki.engine import Engine, Limits, finish
from shashki.engine.score import PROVEN
from shashki.learn.course import Exercise, endings, lesson_named, lessons, star_games
from shashki.learn.lines import continuations, read_line
from shashki.learn.syllabus import COURSES
from shashki.notation import parse_fen
from shashki.rules import RUSSIAN, Game
from shashki.store.records.settings import LANGUAGES
from shashki.web.screens.rules import text as rules_text
from shashki.web.screens.rules.examples import EXAMPLES
from tools.puzzles.standard import PROOF

ALL = (*lessons(), *endings(), *star_games())
WINS = PROOF.solver.needed
FIRST = [each for each in lessons() if each.part in COURSES["first"]]
SECOND = [each for each in lessons() if each.part in COURSES["second"]]
#: How many later exercises get a search, unless the long tests are asked for.
SAMPLE = 16
#: A short search cannot tell on which side of the bar such a score lies.
TOO_CLOSE = 5

engine_for = cache(Engine)
ENGINE = engine_for(RUSSIAN)


def exercises(kind, *, sampled=False):
    found = {f"{each.id}/{e.id}": e for each in ALL for e in each.exercises if e.kind == kind}
    if sampled and os.environ.get("SHASHKI_LONG_TESTS") != "1":
        later = [name for name in found if name.split("/")[0] not in {each.id for each in FIRST}]
        for name in Random(0).sample(later, len(later) - SAMPLE):
            del found[name]
    return pytest.mark.parametrize("exercise", found.values(), ids=found)


def scores(position, nodes=20_000):
    engine = engine_for(position.variant)
    engine.reset()
    search = engine.search(Game(position), Limits(nodes=nodes), lines=len(position.legal_moves))
    return {line.moves[0]: line.score for line in finish(search).lines}


def texts_of(lesson):
    yield from (lesson.title, *(scene.text for scene in lesson.scenes))
    for each in lesson.exercises:
        yield from filter(None, (each.task, each.why, each.point))


def exchanges(position):
    """Every quiet move after which each reply takes one piece, and can be answered with one."""
    for move in position.legal_moves:
        after = position.play(move)
        lines = [(move, r, a) for r in after.legal_moves for a in after.play(r).legal_moves]
        if all([len(each.captured) for each in line] == [0, 1, 1] for line in lines):
            yield from lines


def test_the_first_course_has_17_steps_each_with_a_demonstration_and_two_exercises():
    assert [each.part for each in FIRST] == ["rules"] * 9 + ["tricks"] * 4 + ["winning"] * 4
    assert all(each.scenes and len(each.exercises) >= 2 for each in lessons())
    assert FIRST[-1].exercises[-1].kind == "game"


def test_a_child_moves_and_captures_before_any_square_is_named():
    for lesson in FIRST[:3]:
        assert {each.kind for each in lesson.exercises} == {"move"}
        assert not [text for text in texts_of(lesson) if re.search("[a-h][1-8]", text["en"])]
    assert all(len(words) < 50 for words in FIRST[0].scenes[0].text.values())


def test_the_second_course_and_the_other_games_have_their_lessons():
    assert len(SECOND) >= 24
    assert sum(len(each.exercises) for each in SECOND) >= 120
    linked = "centre back-row-guard flanks edge-men bind tempo main-road turkish-strike king-traps"
    assert {*linked.split(), "winning-a-piece"} <= {each.id for each in SECOND}
    others = Counter((each.part, each.variant.name) for each in lessons()[len(FIRST + SECOND) :])
    assert others == {("giveaway", "giveaway"): 3, ("international", "international"): 3}


def test_the_released_main_road_ending_keeps_its_ids_inside_the_lesson():
    exercise = lesson_named("main-road").exercises[-1]
    assert (exercise.id, exercise.fen) == ("play", "W:WKa1:BKb8,Kg1,Kh6")


def test_one_lesson_is_read_by_its_whole_id():
    assert all(lesson_named(each.id) == each for each in lessons())


def test_ids_are_distinct_and_fit_an_address():
    assert len({each.id for each in ALL}) == len(ALL)
    for lesson in ALL:
        assert re.fullmatch("[a-z-]+", lesson.id)
        assert len({each.id for each in lesson.exercises}) == len(lesson.exercises)


@pytest.mark.parametrize("lesson", ALL, ids=lambda lesson: lesson.id)
def test_every_text_is_in_each_language_and_names_the_same_squares(lesson):
    board = lesson.variant.board
    square = r"(?<![×\d])\d+(?![×\d])" if board.numeric else "[a-h][1-8]"
    for text in texts_of(lesson):
        assert text.keys() == LANGUAGES.keys()
        assert not re.search("[а-я]", text["en"])
        assert all(re.search("[а-я]", text[code]) for code in ("ru", "kk"))
        squares = {frozenset(re.findall(square, words)) for words in text.values()}
        assert len(squares) == 1, text["en"]
        assert squares.pop() <= board.bit.keys()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_demonstrations_are_legal_and_mark_dark_squares(lesson):
    for scene in lesson.scenes:
        line = read_line(parse_fen(scene.fen, lesson.variant), scene.moves.split())
        assert " ".join(map(str, line)) == scene.moves
        marked = {square for mark in scene.marks for square in mark.split()}
        assert marked <= set(lesson.variant.board.bit)


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("choosing", "turkish-strike"),
        ("two-for-one", "shot"),
        ("double-strike", "shot"),
        ("breakthrough", "breakthrough"),
    ],
)
def test_a_trick_that_is_shown_is_what_it_is_called_and_wins(name, theme):
    scene = lesson_named(name).scenes[-1]
    start = parse_fen(scene.fen)
    line = read_line(start, scene.moves.split())
    assert theme in themes(start, line)
    assert scores(start)[line[0]] >= WINS


@exercises("squares")
def test_squares_to_tap_are_dark(exercise):
    assert exercise.why
    assert set(exercise.answers) <= set(RUSSIAN.board.bit)


@exercises("move")
def test_a_move_exercise_has_an_answer_and_a_reason_if_a_legal_move_is_wrong(exercise):
    right, legal = len(exercise.lines()), len(exercise.position.legal_moves)
    assert right
    assert bool(exercise.why) == (right < legal)


def test_every_move_that_does_what_is_asked_is_accepted():
    exercise = Exercise("any", "move", "W:Wa3,e7:Bh6", {}, wants={"crowns": True})
    assert [str(move) for (move,) in exercise.lines()] == ["e7-d8", "e7-f8"]


@exercises("lines")
def test_lines_are_legal_and_so_are_the_moves_before_and_after_them(exercise):
    assert [" ".join(map(str, line)) for line in exercise.lines()] == list(exercise.answers)
    assert " ".join(map(str, exercise.sequel_moves())) == exercise.sequel
    if played := exercise.opening.split():
        assert Game(moves=read_line(Game().position, played)).position == exercise.position
        assert played[-1] in exercise.task["en"]


@exercises("lines", sampled=True)
def test_the_lines_are_all_the_right_answers_and_no_others(exercise):
    start, lines = exercise.position, exercise.lines()
    assert exercise.why
    assert len({line[0] for line in lines}) < len(start.legal_moves)
    if exercise.aim == "exchange":
        assert set(lines) == set(exchanges(start))
        assert all(scores(start)[line[0]] > -WINS for line in lines)
        return
    least = {"win": WINS, "hold": -WINS}[exercise.aim]
    if start.variant.no_move_wins:
        least = PROVEN
    for played in {line[:ply] for line in lines for ply in range(0, len(line), 2)}:
        position = Game(start, played).position
        accepted = {line[0] for line in continuations(lines, played)}
        found = scores(position)
        if any(abs(score - least) < TOO_CLOSE for score in found.values()):
            found = scores(position, 100_000)
        assert accepted == {move for move, score in found.items() if score >= least}


@exercises("ending")
def test_an_ending_has_the_result_asked_for_and_a_way_to_lose_it(exercise):
    start, result = exercise.position, {"win": 1, "hold": 0}[exercise.aim]
    assert ENGINE.verdict(Game(start)).result == result
    after = [ENGINE.verdict(Game(start, [move])) for move in start.legal_moves]
    assert any(-verdict.result < result for verdict in after)


def test_every_diagram_of_the_rules_page_plays_and_is_shown():
    topics = [*rules_text.russian_rules(), *rules_text.other_rules(), rules_text.giveaway_rules()]
    assert [topic.example for topic in topics] == list(EXAMPLES)
    for example in EXAMPLES.values():
        assert (
            " ".join(map(str, read_line(example.position, example.moves.split()))) == example.moves
        )
    strike = EXAMPLES["turkish"]
    assert "turkish-strike" in themes(
        strike.position, read_line(strike.position, strike.moves.split())
    )


def test_the_rules_page_gives_each_draw_its_own_limit():
    limits = [re.search(r"(\d+) moves", text)[1] for text in rules_text.draws(RUSSIAN)[2:]]
    assert limits == ["15", "5", "5", "30", "60"]
    assert "16 moves" in rules_text.draws(EXAMPLES["international"].variant)[3]
