"""Going from task to task, and picking puzzles for a set."""

import asyncio
from random import Random

from players import Player
from shashki.app.drill.runner import DrillRunner
from shashki.app.drill.solution import ply_on_board, solution_game
from shashki.app.puzzles.puzzle_run import Series
from shashki.app.puzzles.training import DAILY, PATH, RATED, STREAK, Training
from shashki.app.sets.browsing import PuzzleBrowser
from shashki.serialise import to_json
from stand_ins import puzzle_index, settle

PUZZLES = puzzle_index()


async def runner_of(name, kind=Series):
    training = await Training(PUZZLES, Player().store, Random(1)).load()
    series = kind(training, name)
    return series, DrillRunner(series, await training.next_in(name), None, lambda: None)


async def test_two_taps_during_one_download_go_on_by_one_task():
    class SlowSeries(Series):
        async def after(self, run):
            await settle()
            return await super().after(run)

    _series, runner = await runner_of(PATH, SlowSeries)
    begun, begin = [], runner.begin
    runner.begin = lambda task: (begun.append(task.id), begin(task))
    assert await asyncio.gather(runner.next(), runner.next()) == [True, True]
    assert begun == [PUZZLES.path[1].id]


async def test_the_daily_puzzle_leads_to_endless():
    series, runner = await runner_of(DAILY)
    daily = runner.task
    assert await runner.next()
    assert (series.name, runner.task == daily) == (RATED, False)


async def test_a_failure_ends_the_streak_and_the_next_begins_from_nothing():
    series, runner = await runner_of(STREAK)
    series.training.extend_run("an earlier puzzle")
    runner.drill.reveal()
    assert runner.run.ended_streak
    assert await runner.next()
    assert (series.training.run, series.training.best_run) == ((), 1)


async def test_a_revealed_solution_is_the_main_line_from_its_start():
    _series, runner = await runner_of(PATH)
    runner.drill.reveal()
    game = solution_game(runner.drill, runner.run.line)
    assert (tuple(game.moves), ply_on_board(runner.drill, game)) == (runner.run.line, 0)
    runner.close()


async def test_picked_puzzles_are_filled_up_to_a_dozen_and_outlast_a_reload():
    browser = PuzzleBrowser(PUZZLES, "not a state", Random(1))
    browser.narrow("moves", "3")
    await browser.load()
    first, second = (each.id for each in browser.shown[:2])
    for name in (first, second, second):
        browser.pick(name)
    browser.fill_dozen()
    reloaded = PuzzleBrowser(PUZZLES, to_json(browser.state), Random(2))
    picked = [each.id for each in await reloaded.take_picked()]
    assert (picked[0], len(set(picked))) == (first, 12)
    assert (reloaded.state.picked, reloaded.state.filter.moves) == ((), "3")
