"""The two links, a pupil's work, and the class table."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from players import Player
from shashki.app.drill.drill import Stage
from shashki.app.jobs.client import WorkerClient
from shashki.app.jobs.local_thread import LocalThread
from shashki.app.jobs.runner import Runner
from shashki.app.sets.class_table import ClassTable, TooMuchTextError, take_results, wrong_moves
from shashki.app.sets.editing import SetEditor, task_of
from shashki.app.sets.homework import Assignment
from shashki.app.sets.links import (
    HOMEWORK_ROUTE,
    RESULT_ROUTE,
    homework_code,
    read_homework,
    read_result,
    result_code,
    words_before_results,
)
from shashki.app.sets.spreadsheet import as_csv
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.notation import parse_move
from shashki.rules import RUSSIAN
from shashki.store.records.homework import HOMEWORK, RESULTS, PupilWork, TaskTry
from shashki.store.records.task_sets import SETS, SetTask, TaskSet
from stand_ins import settle, until
from tools.site.puzzle_parts import puzzle_sets

SITE = "https://shashki-club.example.org/shashki/"
FIXTURE = json.loads((Path(__file__).parents[3] / "fixtures/sets-1.json").read_text("utf-8"))
PUZZLES = [list(each.by_id.values()) for each in puzzle_sets()]


def some_set(seed=0, count=12, variant=0):
    tasks = map(task_of, Random(seed).sample(PUZZLES[variant], count))
    return TaskSet(title="Удары в три хода, младшая группа", tasks=tuple(tasks), updated=0)


async def pupil(task_set, tab=None):
    await (records := (tab or Player()).store[HOMEWORK]).load()
    return Assignment(records, homework_code(task_set))


async def work_at(assignment, number, *steps):
    run = assignment.begin(assignment.puzzles[number], None, lambda: None)
    drill = run.drill
    for step in steps:
        if step == "wrong":
            drill.play(next(m for m in drill.game.position.legal_moves if m != drill.solution[0]))
            drill.retry()
        elif step == "solve":
            while not drill.is_over:
                drill.play(drill.solution[0])
                await until(lambda: drill.stage is not Stage.WAITING)
        else:
            getattr(drill, step)()
    drill.close()
    return run


def link_of(assignment):
    return SITE + RESULT_ROUTE + result_code(assignment.work, assignment.set)


@pytest.mark.parametrize("variant", range(3))
@pytest.mark.parametrize("seed", range(10))
def test_twelve_tasks_fit_short_links_and_read_back(seed, variant):
    task_set, random = some_set(seed, variant=variant), Random(seed)
    code = homework_code(task_set)
    assert read_homework(code) == task_set
    assert len(SITE + HOMEWORK_ROUTE + code) < 600
    tries = {
        task.fingerprint: TaskTry(
            "solved", True, tuple(random.sample([*range(9), *range(400, 409)], 3))
        )
        for task in task_set.tasks
    }
    work = PupilWork(task_set.key, name="Нұрсұлтанова Айгерім Бақытқызы", tries=tries)
    code = result_code(work, task_set)
    assert read_result(code) == work
    assert len(SITE + RESULT_ROUTE + code) < 400


def test_a_link_cut_anywhere_says_so_and_a_later_one_asks_for_an_update():
    code = homework_code(some_set(count=2))
    for length in range(len(code)):
        with pytest.raises(DamagedLinkError):
            read_homework(code[:length])
    with pytest.raises(DamagedLinkError):
        read_result(code)
    with pytest.raises(NewerLinkError):
        read_homework(f"3{code[1:]}")
    assert read_homework(f"{code}).") == read_homework(code)


def test_links_and_records_of_version_1_open_whole():
    stored, sent = SETS.read("", FIXTURE["set"]), read_homework(FIXTURE["homework link"])
    (task,) = sent.tasks
    assert (sent.key, sent.title, task.line) == (
        stored.key,
        "Удары",
        ("e5-f6", "e7:g5", "h6:f4:h2"),
    )
    assert (task.note, task.drawings, task.also) == ("Соққы", "[%cal Be5f6]", (("c5-d6",),))
    work = read_result(FIXTURE["result link"])
    assert (
        work == RESULTS.read("", FIXTURE["result"]) == HOMEWORK.read("", FIXTURE["homework"]).work
    )
    assert (work.name, wrong_moves(task, work.tries[task.fingerprint])) == ("Әлия", ["c5-b6"])


async def test_each_way_of_working_has_its_outcome_and_a_reload_hides_no_slip():
    task_set, tab = some_set(count=6), Player()
    assignment = await pupil(task_set, tab)
    ways = [["solve"], ["wrong"], ["ask_hint", "solve"], ["wrong", "reveal"], ["wrong"], []]
    for number, steps in enumerate(ways):
        await work_at(assignment, number, *steps)
    await settle()
    again = await pupil(task_set, tab.another())
    assert again.first_open() == again.puzzles[1]
    for number in (1, 3):
        await work_at(again, number, "solve")
    await work_at(again, 0, "wrong")
    outcomes = [again.try_of(each).outcome for each in again.puzzles]
    assert outcomes == ["at-once", "after-tries", "hint", "unsolved", "unsolved", "untried"]


async def test_before_a_try_a_hint_names_only_the_piece():
    run = await work_at(await pupil(some_set()), 0, "ask_hint")
    assert (run.has_tried, run.may_hint) == (False, False)
    run = await work_at(await pupil(some_set()), 0, "ask_hint", "wrong")
    assert (run.has_tried, run.may_hint) == (True, True)


async def test_a_second_solution_counts_as_right():
    task = SetTask(RUSSIAN, "W:Wa1,c1:Ba7", ("a1-b2",), (("c1-d2",),))
    assignment = await pupil(TaskSet(tasks=(task,)))
    run = assignment.begin(assignment.puzzles[0], None, lambda: None)
    run.drill.play(task.solutions[1][0])
    assert run.so_far.outcome == "at-once"


async def test_a_chats_links_fill_the_table_each_pupil_once_whatever_has_become_of_the_set():
    task_set = some_set(count=3)
    first, namesake = await pupil(task_set), await pupil(task_set)
    for each in (first, namesake):
        each.sign("Ким")
        await work_at(each, 0, "solve")
    await work_at(first, 1, "wrong")
    early = link_of(first)
    await work_at(first, 1, "solve")
    await work_at(first, 2, "solve")
    await work_at(namesake, 2, "solve")
    late, other = link_of(first), link_of(namesake)
    chat = f"[12:01] Ким: {early}\n{late}.\n{early}\n"
    chat += f"вот ({other[:70]}\r\n{other[70:]}\nok) {late[:-9]} ой"
    await (results := Player().store[RESULTS]).load()
    intake = take_results(results, chat)
    assert (intake.new, intake.updated, intake.repeated, intake.cut) == (2, 1, 1, 1)

    added = some_set(1, 1).tasks
    table = ClassTable(replace(task_set, tasks=(*added, *task_set.tasks[::-1])), results)
    assert sorted(map(table.solved, table.pupils)) == [2, 3]
    assert (table.hardest, table.try_of(first.work, 1)) == (3, None)
    assert len(wrong_moves(table.tasks[3], table.try_of(first.work, 3))) == 1
    assert sorted(table.names().values()) == ["Ким", "Ким (2)"]
    assert (table.has_gaps, ClassTable(task_set, results).has_gaps) == (True, False)
    with pytest.raises(TooMuchTextError):
        take_results(results, "#/result/1.a " * 501)


async def test_a_task_that_nobody_reached_is_not_the_hardest():
    only = await pupil(task_set := some_set(count=3))
    await work_at(only, 0, "solve")
    await work_at(only, 1, "wrong")
    await work_at(only, 1, "solve")
    await (results := Player().store[RESULTS]).load()
    take_results(results, link_of(only))
    assert ClassTable(task_set, results).hardest == 2


@pytest.mark.parametrize("name", ["=1+1", "+7 701", "-x", "@a", "007", "a,=1", 'a;"=1', "\t=1"])
@pytest.mark.parametrize("written", ",;")
@pytest.mark.parametrize("read", ",;")
def test_a_name_is_never_a_formula_or_a_number_with_either_separator(name, written, read):
    (row,) = csv.reader([as_csv([[name]], written)[1:]], delimiter=read)
    assert [cell for cell in row if not (cell[0].isalpha() or cell[0] == "'")] == []


def test_a_cut_result_is_known_by_the_words_before_it():
    chat = (
        "[18:06] Боря: https://x.org/#/result/1.ab\nАня\nhttps://x.org/#/result/1.c\n#/result/1.d"
    )
    assert list(words_before_results(chat)) == ["[18:06] Боря:", "Аня", ""]


async def table_of(task_set, *links):
    await (results := Player().store[RESULTS]).load()
    take_results(results, " ".join(links))
    return ClassTable(task_set, results)


async def test_two_pupils_on_one_phone_keep_their_own_work():
    task_set, tab = some_set(count=3), Player()
    phone = await pupil(task_set, tab)
    await work_at(phone, 0, "solve")
    phone.sign("Аня")
    sister, links = phone.work.pupil, [link_of(phone)]
    phone.hand_over("Боря")
    links.append(link_of(phone))
    await settle()
    phone = await pupil(task_set, tab.another())
    assert [work.name for work in phone.named_works] == ["Боря", "Аня"]
    phone.take_up(sister)
    await work_at(phone, 1, "solve")
    table = await table_of(task_set, *links, link_of(phone))
    assert [(w.name, table.solved(w)) for w in table.pupils] == [("Аня", 2), ("Боря", 0)]


@pytest.mark.parametrize("order", [1, -1])
async def test_the_later_name_stays_in_whichever_order_the_links_come(order):
    phone, links = await pupil(task_set := some_set(count=2)), []
    for name in ("Анька", "Аня Ким"):
        phone.sign(name)
        links.append(link_of(phone))
    assert [w.name for w in (await table_of(task_set, *links[::order])).pupils] == ["Аня Ким"]


def test_of_two_results_of_version_1_the_one_with_more_tries_is_the_later():
    early = PupilWork("0123456789", "0123456789", "Анька", {"a": TaskTry()})
    late = replace(early, name="Аня", tries={"a": TaskTry("solved")})
    assert early.joined(late) == late.joined(early) == late


async def test_an_earlier_homework_link_opens_the_later_set():
    early, tab = replace(some_set(count=2), updated=1), Player()
    late = replace(early, tasks=some_set(count=3).tasks, updated=2)
    await pupil(late, tab)
    assert (await pupil(early, tab)).set == late
    assert read_homework(tab.store[HOMEWORK].values[late.key].code) == late


async def test_many_results_come_in_pages_and_no_two_rows_have_one_name():
    task_set, names = some_set(count=60), ["A", "A", "A (2)", "a"] * 10
    works = [PupilWork(task_set.key, name=name) for name in names]
    table = await table_of(task_set, *(RESULT_ROUTE + result_code(w, task_set) for w in works))
    assert len({name.casefold() for name in table.names().values()}) == 40
    assert [len(page) for page in table.pages] == [15, 15, 10]


@pytest.mark.parametrize(("text", "outcome"), [("a1-e5", "at-once"), ("e1-a5", "at-once")])
async def test_any_move_that_wins_is_right(text, outcome):
    assert await judged(SetTask(RUSSIAN, "W:WKa1,Kc1,Ke1:Bb8", ("c1-f4",)), text) == outcome


async def test_a_move_that_does_not_win_is_wrong():
    task = SetTask(RUSSIAN, "W:Wc5,e5,h6:Ba5,e7,g3", ("e5-f6", "e7:g5", "h6:f4:h2"))
    assert await judged(task, "c5-b6") == "unsolved"


async def judged(task, text):
    assignment = await pupil(TaskSet(tasks=(task,)))
    worker = WorkerClient(lambda: LocalThread(Runner().handle))
    run = assignment.begin(assignment.puzzles[0], worker, lambda: None)
    run.drill.play(parse_move(text, task.position))
    assert (run.drill.judging, run.has_tried) == (True, False)
    await until(lambda: run.drill.stage is not Stage.WAITING)
    run.drill.close()
    return run.so_far.outcome


async def test_a_tasks_side_to_move_changes_unless_that_side_cannot_move():
    tasks = SetTask(RUSSIAN, "W:Wa1:Bh8", ("a1-b2",), note="!"), SetTask(RUSSIAN, "W:Wg1:Bh2")
    await (sets := Player().store[SETS]).load()
    editor = SetEditor(sets, TaskSet(tasks=tasks))
    assert [editor.change_turn(task.key) == task.key for task in tasks] == [False, True]
    assert editor.set.tasks == (SetTask(RUSSIAN, "B:Wa1:Bh8", note="!"), tasks[1])


def test_links_and_records_of_version_2_open_whole():
    fixture = json.loads((Path(__file__).parents[3] / "fixtures/sets-2.json").read_text("utf-8"))
    homework, work = HOMEWORK.read("", fixture["homework"]), read_result(fixture["result link"])
    assert read_homework(fixture["homework link"]).updated == homework.edition == 7
    assert work == RESULTS.read("", fixture["result"]) == homework.work
    assert (work.renamed, [each.name for each in homework.others]) == (2, ["Боря"])
