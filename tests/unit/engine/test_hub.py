import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import shashki
from shashki.cli.hub_text import parse_line, parse_move, parse_position, write_move, write_position
from shashki.rules import RUSSIAN, VARIANTS
from tools.engine.match import HubPlayer, play_match, random_openings

HUB = [sys.executable, "-m", "shashki", "hub"]
START = "W" + "b" * 12 + "e" * 8 + "w" * 12


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(shashki.__file__).parents[1]))


def talk(*lines):
    done = subprocess.run(HUB, input="\n".join(lines) + "\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return [parse_line(line) for line in done.stdout.splitlines()]


def said(answers, command):
    return [arguments for each, arguments in answers if each == command]


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_positions_and_moves_read_back(variant, random_game):
    for position in random_game(variant, 0).positions:
        assert parse_position(write_position(position), variant) == position
        for move in position.legal_moves:
            assert parse_move(write_move(move, variant), position) == move


def test_level_lines_add_up_until_the_next_search():
    first = "level depth=2", "level nodes=50000", "go analyze"
    answers = talk(*first, "go analyze", "level nodes=3000", "go analyze")
    ends = [at for at, (command, _) in enumerate(answers) if command == "done"]
    depths = [int(answers[at - 1][1]["depth"]) for at in ends]
    assert depths[0] == depths[1] == 2 < depths[2]


def test_the_greeting_declares_the_parameters():
    answers = talk("hub", "something new", "init", "ping", "quit")
    assert [command for command, _ in answers] == ["id", *["param"] * 4, "wait", "ready", "pong"]
    declared = {each["name"]: each["value"] for each in said(answers, "param")}
    assert declared == {"variant": "russian", "level": "master", "book": "true", "square-1": "a1"}


@pytest.mark.parametrize(
    ("moves", "reply"), [("10-14 23-19", "14x23x19"), ("22-18 11-15", "18x11x15")]
)
def test_a_capture_is_answered_in_the_numbering_that_the_client_uses(moves, reply):
    answers = talk(f'pos pos={START} moves="{moves}"', "level depth=2", "go analyze")
    assert said(answers, "done")[0]["move"] == reply
    assert said(answers, "info")[-1]["depth"] == "2"


@pytest.mark.parametrize(
    "lines",
    [
        ["level infinite", "go analyze", "ping", "stop"],
        ["level depth=2", "go ponder", "ping", "ponder-hit"],
        ["level infinite", "go think", "ping"],
        ["level time=1 inc=0.1", "go think", "ping"],
    ],
)
def test_every_search_ends_in_one_move(lines):
    answers = talk("set-param name=book value=false", *lines)
    assert len(said(answers, "done")) == len(said(answers, "pong")) == 1
    assert parse_move(said(answers, "done")[0]["move"], parse_position(START, RUSSIAN))


def test_bad_input_is_named_and_the_engine_goes_on():
    answers = talk(
        "set-param name=level value=god",
        "level move-time=nan",
        "pos pos=Wbb",
        f"pos pos={START} moves=22-15",
        "go think",
        f"pos pos={START}",
        "go think",
    )
    causes = ["level must be", "move-time must be", "32 of", "22-15", "no position"]
    for error, cause in zip(said(answers, "error"), causes, strict=True):
        assert cause in error["message"]
    assert [bool(done) for done in said(answers, "done")] == [False, True]


def test_a_match_between_two_hub_engines():
    master = HubPlayer(shlex.join(HUB), ["book=false"], "nodes=1000")
    novice = HubPlayer(shlex.join(HUB), ["level=rung-2"], "nodes=1000")
    firsts = []
    openings = random_openings(RUSSIAN, 2, 0)
    score = play_match(master, novice, openings, 4, lambda _, first: firsts.append(first))
    master.close()
    novice.close()
    assert firsts == [True, False] * 2
    assert sum(score.points) > 2
