import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from shashki.app.coach import mistakes
from shashki.app.drill.drill import Stage
from shashki.app.learn.items import KINDS, Passed, Tried, decode_item, encode_item
from shashki.app.learn.progress import Progress
from shashki.app.library.backup import Item
from shashki.app.library.merging import merge
from shashki.app.puzzles import puzzle_run, training
from shashki.app.puzzles.puzzle_run import PuzzleRun
from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RATED, Training
from shashki.coach import Coach
from shashki.engine import Engine, finish
from shashki.learn.puzzles import PuzzleSet
from shashki.learn.schedule import DAY, Card
from shashki.learn.standing import Standing, Streak
from shashki.notation import parse_fen, parse_move
from shashki.rules import RUSSIAN, Color, Game
from shashki.store.backend import Trouble
from stand_ins import MemoryRecords, until
from tools.puzzles.collection import FILE

PUZZLES = PuzzleSet(FILE.read_bytes())
FIXTURE = Path(__file__).parents[2] / "fixtures/stored/progress-1.json"
STORED = {key: json.dumps(item) for key, item in json.loads(FIXTURE.read_text()).items()}


@pytest.fixture
def clock(monkeypatch):
    """`clock[0]` is the time."""
    time = [20_000 * DAY]
    for module in (mistakes, puzzle_run, training):
        monkeypatch.setattr(module, "now", lambda: time[0])
    for module in (puzzle_run, training):
        monkeypatch.setattr(module, "today", lambda: time[0] // DAY)
    return time


async def trainee(records=None, troubles=None):
    report = pytest.fail if troubles is None else troubles.append
    progress = await Progress(records or MemoryRecords(), report).load(*KINDS)
    return Training(PUZZLES, progress, Random(1))


async def attempt(player, puzzle, *, first=None):
    run = PuzzleRun(puzzle, player, None, lambda: None)
    drill = run.drill
    if first == "wrong":
        drill.play(next(m for m in drill.game.position.legal_moves if m != run.line[0]))
        drill.retry()
    elif first == "hint":
        drill.ask_hint()
    while not drill.is_over:
        drill.play(run.line[drill.game.ply])
        await until(lambda: drill.stage is not Stage.WAITING)
    await player.progress.settled()
    return run


def missed_shot():
    game = Game(parse_fen("W:Wc5,e5,h6:Ba5,e7,g3"))
    return finish(Coach(Engine()).rate(game, parse_move("c5-b6", game.position), nodes=5_000))


async def test_only_the_first_go_is_rated_and_a_hint_makes_it_unrated(clock):
    player = await trainee()
    first, second, third = PUZZLES.path[20:23]
    assert (await attempt(player, first)).gain > 0
    assert (await attempt(player, first, first="wrong")).gain is None
    assert (await attempt(player, second, first="wrong")).gain < 0
    assert (await attempt(player, third, first="hint")).gain is None
    assert player.progress.standing.rated == 2
    assert player.solved == {name for name, _ in player.to_repeat()}


async def test_a_failed_puzzle_comes_back_at_growing_intervals_until_learnt(clock):
    player, puzzle, waits = await trainee(), PUZZLES.path[10], []
    await attempt(player, puzzle, first="wrong")
    while player.to_repeat():
        waits.append(0)
        while not player.due():
            clock[0] += DAY
            waits[-1] += 1
        assert await player.next_in(MISTAKES) == puzzle
        await attempt(player, puzzle)
    assert waits == [1, 3, 7, 21]


async def test_endless_puzzles_follow_the_rating_and_do_not_repeat(clock):
    player, given = await trainee(), []
    for _ in range(25):
        rating, puzzle = player.progress.standing.rating, await player.next_in(RATED)
        assert abs(puzzle.rating - rating) < 100
        given.append(puzzle)
        await attempt(player, puzzle)
    assert len({puzzle.id for puzzle in given}) == 25
    assert given[-1].rating > given[0].rating + 400
    assert "shut-in" in (await player.next_in("shut-in")).themes


async def test_the_path_returns_to_what_was_skipped_and_then_ends(clock):
    player, path = await trainee(), PUZZLES.path
    for puzzle in path[1:]:
        await attempt(player, puzzle)
    assert await player.next_in(PATH, path[-1].id) == await player.next_in(PATH) == path[0]
    await attempt(player, path[0])
    assert await player.next_in(PATH, path[0].id) is None


async def test_daily_puzzles_make_a_streak_that_a_missed_day_breaks(clock):
    player, lengths = await trainee(), []
    for days in (0, 1, 0, 1, 2):
        clock[0] += days * DAY
        await attempt(player, await player.next_in(DAILY))
        lengths.append(player.progress.streak.days)
    assert lengths == [1, 2, 2, 3, 1]


async def test_a_missed_shot_becomes_a_puzzle_once_and_asks_only_its_first_move(clock):
    player, said = await trainee(), missed_shot()
    mistakes.keep_mistakes(player.progress, RUSSIAN, [replace(said, clear=False)])
    mistakes.keep_mistakes(player.progress, RUSSIAN, [said], Color.BLACK)
    assert not player.due()
    mistakes.keep_mistakes(player.progress, RUSSIAN, [said], Color.WHITE)
    run = await attempt(player, await player.next_in(MISTAKES))
    assert [str(move) for move in run.drill.game.moves] == ["e5-f6"]
    await until(lambda: str(run.drill.shown[1]) == "h6:f4:h2")
    mistakes.keep_mistakes(player.progress, RUSSIAN, [said])
    assert (len(player.to_repeat()), player.due()) == (1, [])
    assert player.progress.standing == Standing()


async def test_progress_of_version_1_opens_whole_and_is_written_the_same():
    progress = (await trainee(MemoryRecords(dict(STORED)))).progress
    assert progress.lessons == {"board": Passed(("squares", "written-move"))}
    assert progress.puzzles == {"abcd2345": Tried(True, Card(1, 1_800_000_000_000))}
    assert progress.mistakes["own-0a1b2c3d"].played == "c5-b6"
    assert (progress.standing, progress.streak) == (Standing(912, 7), Streak(20_800, 3))
    for key, text in STORED.items():
        item = decode_item(key.split("/")[1], text)
        assert json.loads(encode_item(item, 1_790_000_000_000)) == json.loads(text)
        assert merge(Item(key, text, False), encode_item(item, 1)).changes == {key: text}


async def test_damaged_items_are_set_aside_and_newer_ones_left_alone(clock):
    newer, troubles = '{"version":2}', []
    unplayable = STORED["progress/mistake/own-0a1b2c3d"].replace("e5-f6", "e5-e6")
    records = MemoryRecords(
        {
            "progress/rating/own": STORED["progress/rating/own"].replace("912", "99999999"),
            "progress/mistake/own-1": unplayable,
            f"progress/puzzle/{PUZZLES.path[0].id}": newer,
        }
    )
    player = await trainee(records, troubles)
    assert await player.next_in(MISTAKES) is None
    await attempt(player, PUZZLES.path[0])
    assert sum(key.startswith("damaged/") for key in records.texts) == 2
    assert records.texts[f"progress/puzzle/{PUZZLES.path[0].id}"] == newer
    assert set(troubles) == {Trouble.DAMAGED, Trouble.TOO_NEW}


async def test_two_tabs_add_to_one_rating(clock):
    records = MemoryRecords()
    here, there = await trainee(records), await trainee(records.other_tab())
    await attempt(here, PUZZLES.path[0])
    await attempt(there, PUZZLES.path[1])
    assert (await here.progress.load("rating")).standing.rated == 2


async def test_full_storage_keeps_progress_in_the_tab_and_saves_it_later(clock):
    records, troubles = MemoryRecords(), []
    player = await trainee(records, troubles)
    records.trouble = Trouble.FULL
    await attempt(player, PUZZLES.path[0])
    assert (await player.progress.load(*KINDS)).standing.rated == 1
    assert set(troubles) == {Trouble.FULL}
    records.trouble = None
    await attempt(player, PUZZLES.path[1])
    assert (await trainee(records)).progress.standing.rated == 2
