import pytest

from players import Player
from shashki.app.course_progress import CourseProgress
from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.ending_drill import MOVES_TO_HOLD, EndingDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.runner import DrillRunner
from shashki.app.jobs.client import WorkerClient
from shashki.app.learn.lesson_run import LessonPages
from shashki.learn.course import lesson_named
from shashki.learn.lines import read_line
from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import Reason
from shashki.store.records.progress import LESSONS, Passed
from stand_ins import InlineThread, until

SHOT = "W:Wc5,e5,h6:Ba5,e7,g3", "e5-f6 e7:g5 h6:f4:h2"


def line_drill(events, thread=InlineThread):
    start = parse_fen(SHOT[0])
    line = read_line(start, SHOT[1].split())
    return LineDrill(start, [line], lambda: None, events.append, WorkerClient(thread))


def ending(fen, *, must_win, thread=InlineThread):
    return EndingDrill(parse_fen(fen), lambda: None, id, WorkerClient(thread), must_win=must_win)


async def play(drill, *moves):
    for text in moves:
        drill.play(parse_move(str(text), drill.game.position))
        await until(lambda: drill.stage is not Stage.WAITING)


async def play_by_hints(drill):
    while drill.stage is Stage.ASKING:
        drill.ask_hint()
        await until(lambda: drill.stage is not Stage.WAITING)
        await play(drill, drill.hint)


async def test_the_defence_is_played_and_the_last_move_solves():
    events = []
    drill = line_drill(events)
    await play(drill, "e5-f6")
    assert (drill.stage, str(drill.shown[1]), events) == (Stage.ASKING, "e7:g5", [])
    await play(drill, "h6:h2")
    assert (drill.stage, events) == (Stage.SOLVED, [Event.SOLVED])


async def test_a_wrong_move_is_refuted_on_the_board_and_taken_back():
    events = []
    drill = line_drill(events)
    await play(drill, "c5-d6")
    await until(lambda: drill.shown[1].captured)
    assert (drill.stage, events) == (Stage.WRONG, [Event.FAILED])
    assert drill.refutation.moves[0] == str(drill.shown[1]) == "e7:c5"
    drill.retry()
    assert (drill.stage, write_fen(drill.shown[0])) == (Stage.ASKING, SHOT[0])


async def test_a_wrong_move_stays_wrong_when_the_worker_is_dead():
    drill = line_drill([], lambda: InlineThread(dies_after=0))
    await play(drill, "c5-d6")
    await until(lambda: not drill.refuting)
    assert (drill.stage, drill.refutation) == (Stage.WRONG, None)


async def test_the_solution_is_played_out_from_where_the_player_stands():
    events = []
    drill = line_drill(events)
    drill.play(parse_move("e5-f6", drill.game.position))
    drill.reveal()
    await until(lambda: str(drill.shown[1]) == "h6:f4:h2")
    assert (drill.stage, events) == (Stage.REVEALED, [Event.FAILED])


async def test_a_move_that_lets_the_win_go_is_told_at_once():
    drill = ending("W:Wd2:Be7", must_win=True)
    await play(drill, "d2-c3")
    assert (drill.stage, drill.result) == (Stage.WRONG, 0)
    drill.retry()
    await play(drill, "d2-e3")
    assert (drill.stage, drill.game.ply, drill.moves_to_end) == (Stage.ASKING, 2, 2)


async def test_a_slower_win_is_accepted_until_the_count_would_run_out():
    drill = ending("W:WKa1,Kb2,Kc3:BKh2", must_win=True)
    for _ in range(8):
        await play(drill, "b2-c1" if drill.game.position.piece_at("b2") else "c1-b2")
        if drill.stage is Stage.WRONG:
            break
    assert (drill.stage, drill.result) == (Stage.WRONG, 0)
    assert drill.game.ply > 1
    drill.retry()
    await play_by_hints(drill)
    assert (drill.stage, drill.game.outcome.reason) == (Stage.SOLVED, Reason.WIN)


async def test_a_draw_is_held_by_the_rules_or_by_lasting():
    drill = ending("W:WKa1:BKb8,Kg1,Kh6", must_win=False)
    await play(drill, "a1-d4")
    assert (drill.stage, drill.result) == (Stage.WRONG, -1)
    drill.retry()
    await play_by_hints(drill)
    assert (drill.stage, drill.result) == (Stage.SOLVED, 0)
    assert drill.game.outcome or drill.game.ply == 2 * MOVES_TO_HOLD


async def test_an_ending_goes_on_after_the_worker_has_failed():
    threads = [InlineThread(), InlineThread(dies_after=0), InlineThread(dies_after=0)]
    drill = ending("W:Wd2:Be7", must_win=True, thread=threads.pop)
    await play(drill, "d2-e3")
    assert drill.stage is Stage.STOPPED
    drill.retry()
    await play(drill, "d2-e3")
    assert (drill.stage, drill.game.ply) == (Stage.ASKING, 2)


async def test_a_lesson_comes_back_to_an_exercise_that_was_skipped():
    pages = LessonPages(lesson_named("board"), Player().store[LESSONS])
    runner = DrillRunner(pages, len(pages.pages), WorkerClient(InlineThread), lambda: None)
    assert not await runner.next(), "Skip must not go round in a circle"
    await play(runner.drill, "e3-f4")
    assert await runner.next()
    for square in ("a1", "c3"):
        runner.drill.tap(square)
    assert (runner.drill.found, runner.drill.mistaken, pages.left) == (1, "c3", [runner.run.page])
    for square in ("d4", "g5"):
        runner.drill.tap(square)
    assert runner.run.solved
    assert not pages.left


@pytest.mark.parametrize(
    ("solved", "visited"),
    [
        ([], [1, 2, 3, 4]),
        (["lure"], [3, 4]),
        (["attacked"], [2, 4]),
        (["attacked", "three"], [2]),
        (["lure", "attacked", "three"], [1, 2, 3, 4]),
        (["withdrawn"], [1, 2, 3, 4]),
    ],
)
async def test_a_half_done_lesson_shows_only_the_exercises_that_are_left(solved, visited):
    progress = Player().store[LESSONS]
    progress.update("two-for-one", Passed().adding(*solved))
    pages = LessonPages(lesson_named("two-for-one"), progress)
    runner = DrillRunner(pages, pages.first, WorkerClient(InlineThread), lambda: None)
    numbers = [runner.run.number]
    while await runner.next():
        numbers.append(runner.run.number)
    runner.close()
    assert numbers == visited


@pytest.mark.parametrize(
    ("experience", "course"),
    [("", "first"), ("new", "first"), ("rules", "first"), ("club", "second")],
)
def test_learn_opens_on_the_course_for_the_players_experience(experience, course):
    assert CourseProgress({}).current_course(experience) == course
