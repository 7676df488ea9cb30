"""Making a set: reading tasks, the engine's check, editing, and showing."""

import asyncio
from random import Random

import pytest

from players import Player
from shashki.app.jobs.client import WorkerClient
from shashki.app.jobs.tasks import solve_task
from shashki.app.sets.browsing import PuzzleFilter, browse, like
from shashki.app.sets.editing import SetEditor
from shashki.app.sets.pdn import read_solution, task_of, write_set
from shashki.app.sets.presenting import Presentation
from shashki.engine import Engine, finish
from shashki.notation import NotationError, parse_fen, read_pdn
from shashki.rules import RUSSIAN, Game
from shashki.store.records.task_sets import MOST_TASKS, SETS, SetTask, TaskSet
from stand_ins import InlineThread, puzzle_index, settle, until

SHOT, LINE = "W:Wc5,e5,h6:Ba5,e7,g3", ("e5-f6", "e7:g5", "h6:f4:h2")
BOOK = """1) Белые: c5, e5, h6; чёрные: a5, e7, g3. Ход белых.
1. ef6 e:g5 2. h:h2

2) Белые: дамка a1, простые c1, e1; чёрные: a3. Ход белых.
"""


@pytest.mark.parametrize(
    ("fen", "given", "soundness", "line"),
    [
        (SHOT, (), "sound", LINE),
        (SHOT, LINE, "sound", LINE),
        (SHOT, ("c5-b6",), "wrong", ("c5-b6",)),
        ("W:Wa1,c1,e1:Ba7", ("a1-b2",), "second", ("a1-b2",)),
        ("W:Wa1,c1:Bf8,h8", (), "none", ()),
        ("W:Wa1,c1:Bf8,h8", ("a1-b2",), "none", ("a1-b2",)),
        pytest.param(
            "W:Wa1,b4,c3,e3,h2:Bb6,e5,e7,g5,h4", ("b4-a5",), None, ("b4-a5",), id="a study"
        ),
    ],
)
def test_the_engine_finds_or_checks_a_solution(fen, given, soundness, line):
    checked = finish(solve_task.work(Engine(), Game(parse_fen(fen)), given))
    assert (checked.line, bool(checked.also)) == (line, soundness == "second")
    assert checked.soundness == soundness if soundness else checked.soundness != "wrong"


def tasks_in(text):
    return list(map(task_of, read_pdn(text)))


def test_a_books_lists_of_pieces_become_tasks():
    game, *tasks, faulty = tasks_in(f"1. cd4 *\n\n{BOOK}\nW:Wa2:Bb8")
    assert [(task.fen, task.line) for task in tasks] == [(SHOT, LINE), ("W:WKa1,c1,e1:Ba3", ())]
    assert (game, faulty) == (None, None)


def test_a_set_reads_back_from_its_pdn():
    tasks = [
        SetTask(RUSSIAN, SHOT, LINE, note="Удар", drawings="[%cal Be5f6]"),
        SetTask(RUSSIAN, "B:Wa1:Bh8"),
    ]
    assert tasks_in(write_set(TaskSet(title="1", tasks=tuple(tasks)))) == tasks


def test_a_typed_solution_is_read_or_refused():
    assert read_solution("1.ef6 e:g5 2.h:h2", SetTask(RUSSIAN, SHOT)) == LINE
    assert read_solution("ef6", SetTask(RUSSIAN, SHOT)) == LINE[:1]
    for text in ("e5-e6", "no idea"):
        with pytest.raises(NotationError):
            read_solution(text, SetTask(RUSSIAN, SHOT))


async def editor_in(tab, task_set):
    await tab.store[SETS].load()
    return SetEditor(tab.store[SETS], task_set)


async def test_new_tasks_are_checked_once_and_a_set_has_a_limit():
    editor, index = await editor_in(Player(), TaskSet()), puzzle_index()
    assert editor.add([SetTask(RUSSIAN, SHOT)] * 2) == (1, 1, 0)
    editor.check(WorkerClient(InlineThread), lambda: None)
    await until(lambda: not editor.unchecked)
    assert editor.set.tasks[0].line == LINE
    many = await asyncio.gather(*map(index.open, index.russian[-70:]))
    assert editor.add(SetTask(RUSSIAN, each.fen) for each in many) == (MOST_TASKS - 1, 0, 11)


async def test_two_tabs_change_one_set_and_neither_loses_its_work():
    first, second, third = (SetTask(RUSSIAN, f"W:W{square}:Bh8") for square in ("a1", "c1", "e1"))
    here = await editor_in(tab := Player(), TaskSet())
    here.add([first, second])
    there = await editor_in(tab.another(), here.set)
    await settle()
    here.change(first.key, note="mine")
    here.remove(second.key)
    there.add([third])
    there.update(title="Удары")
    await settle()
    assert here.set == there.set
    assert [(task.fen, task.note) for task in here.set.tasks] == [
        (first.fen, "mine"),
        (third.fen, ""),
    ]
    assert here.set.title == "Удары"


def test_puzzles_are_found_by_every_field_and_by_likeness():
    index = puzzle_index()
    found = browse(index, PuzzleFilter(theme="shot", band="hard", moves="3"))
    assert len(found) > 12
    assert {("shot" in p.kind.themes, 1300 <= p.rating < 1800, p.kind.moves) for p in found} == {
        (True, True, 3)
    }
    alike = like(index, found[0], [found[0].id], Random(0))[:12]
    assert found[0] not in alike
    assert {(p.kind.moves, "shot" in p.kind.themes) for p in alike} == {(3, True)}


def test_a_remote_steps_through_tasks_and_through_an_answer_only_once_it_is_asked_for():
    show = Presentation(
        TaskSet(tasks=(SetTask(RUSSIAN, SHOT, LINE), SetTask(RUSSIAN, "W:Wa1:Bh8"))), 1
    )
    seen = []
    for key in (
        "PageDown",
        "PageDown",
        "b",
        "PageUp",
        ".",
        "PageDown",
        "PageDown",
        "PageUp",
        "PageDown",
        "PageDown",
    ):
        assert show.press(key)
        seen.append((show.number, show.game.ply))
    assert seen == [(2, 0), (2, 0), (2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (1, 2), (1, 3), (2, 0)]
    assert (show.answer_shown, show.press("x")) == (False, False)


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        ("Белые начинают и делают ничью. 1. cd4", "Белые начинают и делают ничью."),
        ("Ход чёрных. Белые выигрывают.", "Белые выигрывают."),
        ("Ход белых.", ""),
    ],
)
def test_a_problems_aim_becomes_its_note(ending, note):
    (task,) = tasks_in(f"Белые: a3, c3. Чёрные: b6, h8. {ending}")
    assert task.note == note


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Белые: Кр. a1, c3, e3 (3)\nЧёрные: b6, d6, дамка h8 (3)\nХод черных", "unknown-word"),
        ("Белые: c3, e3 (3). Чёрные: d6, b6 (2).", "wrong-count"),
    ],
)
def test_a_mistyped_position_is_one_error_that_names_its_cause(text, cause):
    assert [game.error.cause for game in read_pdn(text)] == [cause]


async def test_a_task_without_a_solution_shifts_no_number_of_the_homework():
    editor = SetEditor(Player().store[SETS], TaskSet())
    editor.add([SetTask(RUSSIAN, "W:Wa1:Bh8", soundness="none")])
    editor.add([SetTask(RUSSIAN, "W:Wc3:Bd4", ("c3:e5",), soundness="sound")])
    assert editor.set.tasks[:1] == editor.set.answered


async def test_tasks_that_turn_out_to_have_no_solution_keep_their_order():
    editor = SetEditor(Player().store[SETS], TaskSet())
    editor.add([SetTask(RUSSIAN, f"W:W{square}:Bh8") for square in ("a1", "c1", "e1")])
    keys = [task.key for task in editor.set.tasks]
    for key in keys:
        editor.change(key, soundness="none")
    assert [task.key for task in editor.set.tasks] == keys
