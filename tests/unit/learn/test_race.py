import asyncio
import json
from random import Random

import pytest

from players import Player
from shashki.app.drill.drill import Stage
from shashki.app.puzzles import race as race_module
from shashki.app.puzzles.puzzle_run import PuzzleRun
from shashki.app.puzzles.race import Race, RacePhase
from shashki.app.puzzles.training import RACE, Training
from shashki.store.core.backend import Trouble
from shashki.store.records.puzzle_runs import RaceState
from stand_ins import puzzle_index, settle, until
from tools.memory_storage import Profile
from tools.site import ROOT

PUZZLES = puzzle_index()


@pytest.fixture(autouse=True)
def _no_interval(monkeypatch):
    monkeypatch.setattr(race_module, "_SECONDS_BETWEEN", 0)


class Racer:
    @classmethod
    async def open(cls, tab=None, seed=1):
        self = cls()
        self.tab, self.time = tab or Player(), 0.0
        self.training = await Training(PUZZLES, self.tab.store, Random(seed)).load()
        self.race = Race(
            self.training,
            None,
            lambda: None,
            lambda: asyncio.ensure_future(self.race.next()),
            self.timer,
        )
        return self

    def timer(self):
        return self.time

    async def puzzle(self):
        await until(lambda: self.race.clock_runs)
        return self.race.run.puzzle

    async def answer(self, *, seconds=5, right=True):
        puzzle, race = await self.puzzle(), self.race
        run, self.time = race.run, self.time + seconds
        if not right:
            race.play(next(m for m in puzzle.position.legal_moves if m != run.line[0]))
        while not run.first_event and race.phase is RacePhase.RUNNING:
            race.play(run.line[run.drill.game.ply])
            await until(lambda: run.drill.stage is not Stage.WAITING)
        return puzzle


async def test_race_lasts_three_minutes_grows_harder_and_is_not_rated():
    racer, given = await Racer.open(), []
    racer.race.start()
    while racer.race.phase is RacePhase.RUNNING:
        given.append(await racer.answer(seconds=11))
    assert (len(given), len(racer.race.state.solved), racer.race.state.missed) == (17, 16, ())
    assert len({puzzle.id for puzzle in given}) == 17
    assert given[-1].rating > given[0].rating + 300
    assert (racer.training.best_race, racer.training.standing.rated) == (16, 0)
    assert racer.training.best_run == 0


async def test_misses_cost_ten_seconds_and_are_kept_to_go_over_and_to_repeat():
    racer = await Racer.open()
    racer.race.start()
    wrong, skipped = await racer.answer(right=False), await racer.puzzle()
    racer.race.skip()
    racer.race.skip()
    assert racer.race.seconds_left == 155
    racer.race.finish()
    await settle()
    training = (await Racer.open(racer.tab.another())).training
    assert {name for name, _ in training.to_repeat()} == {wrong.id, skipped.id}
    for miss in (wrong, skipped):
        assert await training.next_in(RACE) == miss
        PuzzleRun(miss, training, None, lambda: None).drill.reveal()
    assert await training.next_in(RACE) is None


async def test_race_that_is_left_goes_on_with_its_time_score_and_puzzle():
    racer = await Racer.open()
    racer.race.start()
    await racer.answer()
    puzzle = await racer.puzzle()
    racer.time += 20
    racer.race.pause()
    racer.time += 1_000
    await settle()
    again = await Racer.open(racer.tab.another(), seed=2)
    assert (again.race.phase, again.race.seconds_left) == (RacePhase.PAUSED, 155)
    again.race.resume()
    assert (await again.puzzle(), len(again.race.state.solved)) == (puzzle, 1)


async def test_worse_race_leaves_the_best_score_which_a_backup_carries():
    racer = await Racer.open()
    for count in (3, 1):
        racer.race.start()
        for _ in range(count):
            await racer.answer()
        racer.race.finish()
    assert (racer.race.state.to_beat, racer.training.best_race) == (3, 3)
    await (other := Player()).restore(await racer.tab.backup())
    assert (await Racer.open(other)).training.best_race == 3


async def test_miss_in_the_last_ten_seconds_ends_the_race_even_in_full_storage():
    racer = await Racer.open()
    racer.tab.profile.trouble = Trouble.FULL
    racer.race.start()
    await racer.answer(seconds=172, right=False)
    assert (racer.race.phase, len(racer.race.state.missed)) == (RacePhase.OVER, 1)


async def test_runs_of_version_1_open_whole():
    stored = json.loads((ROOT / "tests/fixtures/stored/puzzle-runs-1.json").read_text("utf-8"))
    profile = Profile({key: json.dumps(data) for key, data in stored.items()})
    training = (await Racer.open(Player(profile))).training
    assert training.race == RaceState(61.5, ("abcd2345",), ("bcde3456",), "cdef4567", (), 9)
    assert (training.run, training.best_race) == (("abcd2345",), 9)


async def test_puzzle_that_cannot_be_fetched_pauses_the_race_and_costs_no_time(monkeypatch):
    async def refuse(_listed):
        raise ConnectionError

    training = await Training(PUZZLES, Player().store, Random(1)).load()
    race = Race(training, None, lambda: None, lambda: None)
    race.start()
    monkeypatch.setattr(PUZZLES, "open", refuse)
    with pytest.raises(ConnectionError):
        await race.next()
    assert (race.phase, race.seconds_left) == (RacePhase.PAUSED, 180)
