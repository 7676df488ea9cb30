from functools import partial

import pytest

from players import played
from shashki.app.analysis import guessing as module
from shashki.app.analysis.guessing import Guessing
from shashki.app.board import playback
from shashki.app.jobs.client import WorkerClient
from shashki.coach import Coach, review
from shashki.engine import Engine, finish
from shashki.notation import parse_move
from shashki.rules import Color
from stand_ins import InlineThread, until

#: White's second move gives a man away, and Black's capture of it is forced.
GAME = played("1. gf4 bc5 2. ab4 c:a3 3. cd4 ab6 4. hg3 ba5").game


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(playback, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(playback, "_SECONDS_A_CAPTURE", 0)
    monkeypatch.setattr(module, "RATING_NODES", 10)


async def answer(guessing, text):
    await until(lambda: guessing.asking)
    guessing.guess(parse_move(text, guessing.shown[0]))
    await until(lambda: not guessing.judging)


async def test_a_sound_move_scores_as_the_games_own_and_the_game_goes_on_as_played(worker):
    guessing = Guessing(GAME, Color.WHITE, None, worker, lambda: None)
    await answer(guessing, "c3-d4")
    assert (guessing.points, str(guessing.played), guessing.asking) == (3, "g3-f4", False)
    guessing.go_on()
    await answer(guessing, "a3-b4")
    assert (guessing.record, guessing.assessment.rating.is_error) == ("+=", True)
    guessing.go_on()
    await answer(guessing, "f4-e5")
    guessing.go_on()
    await until(lambda: guessing.asking)
    assert guessing.shown == (GAME.positions[6], GAME.moves[5])
    guessing.skip()
    await until(lambda: guessing.finished)
    assert (guessing.record, guessing.points, guessing.shown[0]) == ("+=-?", 6, GAME.position)


async def test_forced_moves_are_not_asked_and_a_record_resumes(worker):
    guessing = Guessing(GAME, Color.BLACK, None, worker, lambda: None, "=x")
    assert (guessing.total, guessing.points, guessing.shown[0]) == (3, 3, GAME.positions[5])
    guessing.close()
    assert Guessing(GAME, Color.BLACK, None, worker, lambda: None, "=" * 9).finished


async def test_a_failed_worker_costs_no_try_and_a_reviewed_move_keeps_its_rating():
    reviewed = finish(review(Coach(Engine()), GAME, nodes=1000))
    dead = WorkerClient(partial(InlineThread, dies_after=0))
    guessing = Guessing(GAME, Color.WHITE, reviewed, dead, lambda: None, "=")
    await answer(guessing, "h2-g3")
    assert (guessing.failed, guessing.asking, guessing.record) == (True, True, "=")
    await answer(guessing, "a3-b4")
    assert (guessing.failed, guessing.assessment) == (False, reviewed.moves[2])
