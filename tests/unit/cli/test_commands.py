import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-S", "-m", "shashki"]
BARE = {**os.environ, "PYTHONPATH": str(ROOT / "py"), "PYTHONIOENCODING": "ascii"}
SHUFFLE = '[FEN "W:WKc1:BKh2"]\n' + "c1-d2 h2-g1 d2-c1 g1-h2 " * 8


@pytest.mark.parametrize(
    ("arguments", "leaves"),
    [
        ([0], 1),
        ([5], 7482),
        ([5, "--variant", "brazilian"], 7473),
        ([3, "--variant", "international"], 658),
        ([1, "--fen", "W:Wc3:Bb4,b6,d4,d6"], 1),
    ],
)
def test_perft_prints_the_leaf_count(shashki, arguments, leaves):
    assert shashki("perft", *arguments) == (0, [str(leaves)], [])


def test_moves_lists_each_move_once_by_its_first_route(shashki):
    cases = json.loads((ROOT / "tests/fixtures/moves.json").read_text())
    status, lines, _ = shashki("moves", "--json", stdin="\n".join(case["fen"] for case in cases))
    assert status == 0
    for case, line in zip(cases, lines, strict=True):
        first_route = {fen: route for route, fen in sorted(case["routes"].items(), reverse=True)}
        moves = json.loads(line)["moves"]
        assert len(moves) == case["moves"]
        assert {move["fen"]: move["move"] for move in moves} == first_route


def test_moves_answers_a_bad_line_and_goes_on(shashki):
    fens = "W:Wa2:Bb8\r\n\r\nW:Wa1:Bb8\r\n  \r\n".encode("utf-16")
    _, lines, _ = shashki("moves", "--json", stdin=fens)
    assert list(map(json.loads, lines)) == [
        {"error": "a2 is not a dark square of the 8×8 board"},
        {"moves": [{"move": "a1-b2", "fen": "B:Wb2:Bb8"}]},
    ]


def test_moves_without_json_prints_only_the_moves(shashki):
    assert shashki("moves", "--variant", "international", stdin="W:W47:B5")[1] == ["47-41 47-42"]


def test_moves_answers_each_line_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "moves"], env=BARE, bufsize=0, **pipes) as process:
        for fen, moves in ((b"W:Wa1:Bb8\n", b"a1-b2"), (b"B:Wa1:Bh8\n", b"h8-g7")):
            process.stdin.write(fen)
            assert process.stdout.readline().strip() == moves


def test_pdn_json_reports_every_game_and_fails_if_one_does(shashki):
    text = '[White "A"][FEN "W:Wc3:Bd4"] 1. c3:e5 1-0\n1. c3-d4 f6-e5 2. a3-b4 *\n1. cd4 *'
    status, lines, errors = shashki("pdn", "-", "--json", stdin=text)
    won, bad, unfinished = map(json.loads, lines)
    assert won == {
        "tags": {"White": "A", "FEN": "W:Wc3:Bd4"},
        "plies": 1,
        "fen": "B:We5:B",
        "ended": {"ply": 1, "reason": "win"},
        "error": None,
        "variant": "russian",
        "result": "1-0",
        "turn_assumed": False,
        "left_out": [],
    }
    assert (status, bad["plies"], errors) == (1, 2, [f"shashki: {bad['error']}"])
    assert "d4" in bad["fen"]
    assert "a3-b4" in bad["error"]
    assert (unfinished["ended"], unfinished["error"]) == (None, None)


@pytest.mark.parametrize(
    ("tag", "ended"),
    [
        ("", {"ply": 8, "reason": "repetition"}),
        ('[Draws "casual"]', {"ply": 30, "reason": "kings-only"}),
    ],
)
def test_ended_is_the_first_ending_under_the_games_own_draws(shashki, tag, ended):
    report = json.loads(shashki("pdn", "-", "--json", stdin=tag + SHUFFLE)[1][0])
    assert (report["plies"], report["ended"]) == (32, ended)


def test_pdn_writes_the_good_games_and_names_the_bad(shashki):
    status, lines, errors = shashki("pdn", "-", stdin="1. c3-c5 *\n1. cd4 *\n1. ab4 *")
    assert (status, len(errors)) == (1, 1)
    assert [line for line in lines if line.startswith("1.")] == ["1. c3-d4 *", "1. a3-b4 *"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "COMMAND"),
        (["fly"], "fly"),
        (["perft"], "DEPTH"),
        (["perft", "-1"], "whole number"),
        (["perft", "many"], "many"),
        (["perft", "5000"], "whole number"),
        (["perft", "1", "--variant", "czech"], "czech"),
        (["perft", "1", "--fen", "W:Wa1,a1:B"], "twice"),
        (["perft", "1", "--fen", ""], "empty"),
        (["pdn", "no-such-file.pdn"], "no-such-file.pdn"),
        (["pdn", ROOT], ROOT.name),
        (["pdn", "-"], "no game"),
    ],
)
def test_bad_input_gives_one_line_that_names_the_cause(shashki, arguments, words):
    status, lines, errors = shashki(*arguments)
    assert (status != 0, lines, len(errors)) == (True, [], 1)
    assert words in errors[0]


def test_a_huge_comment_is_refused_in_one_line(shashki):
    status, lines, errors = shashki("pdn", "-", stdin=b"1. c3-d4 {" + b"so " * 3_000_000 + b"}")
    assert (status, lines, len(errors)) == (1, [], 1)
    assert "the limit is 2,000,000 characters" in errors[0]


def test_what_was_left_out_or_assumed_is_a_line_on_standard_error(shashki):
    text = "Белые: a3, c3; чёрные: b6.\nКак выиграть шашку b6?"
    status, (line,), errors = shashki("pdn", "-", "--json", stdin=text)
    assert errors == [
        "shashki: game 1, line 2: left out: Как выиграть шашку b6?",
        "shashki: game 1 names no side to move, and was read with White to move",
    ]
    report, wanted = json.loads(line), [{"line": 2, "text": "Как выиграть шашку b6?"}]
    assert (status, report["turn_assumed"], report["left_out"]) == (0, True, wanted)
    assert shashki("explore", "-", stdin=text)[2] == errors


def test_encoding_can_be_named(shashki):
    data = '[White "ИВАНОВ"] 1. c3-d4'.encode("koi8-r")
    assert shashki("pdn", "-", "--encoding", "KOI8-R", stdin=data)[1][0] == '[White "ИВАНОВ"]'
    assert "try --encoding" in shashki("pdn", "-", "--encoding", "utf-8", stdin=data)[2][0]
    position = "Белые: a1; чёрные: b8".encode("cp866")
    assert shashki("moves", "--encoding", "cp866", stdin=position) == (0, ["a1-b2"], [])
    for name in ("morse", "hex"):
        status, output, errors = shashki("pdn", "-", "--encoding", name, stdin=data)
        assert (status, output, len(errors)) == (2, [], 1)


def test_running_out_of_memory_causes_no_traceback(shashki, monkeypatch):
    monkeypatch.setattr("shashki.cli.pdn.write_pdn", lambda _game: bytes(1 << 60))
    assert shashki("pdn", "-", stdin="1. c3-d4") == (1, [], ["shashki: there is not enough memory"])


def test_checkout_with_nothing_installed_writes_utf8(tmp_path):
    file = tmp_path / "dos.pdn"
    file.write_bytes('[White "Иванов"]\r\n1. c3-d4'.encode())
    done = subprocess.run([*COMMAND, "pdn", file], env=BARE, capture_output=True, check=True)
    assert '[White "Иванов"]' in done.stdout.decode()
    file.write_bytes('[White "Иванов"]\r\n1. c3-d4'.encode("cp866"))
    done = subprocess.run([*COMMAND, "pdn", file], env=BARE, capture_output=True, check=False)
    assert (done.returncode, done.stderr.count(b"\n"), b"chardet" in done.stderr) == (1, 1, True)


def test_reader_that_stops_early_causes_no_traceback(tmp_path):
    file = tmp_path / "many.pdn"
    file.write_text("1. c3-d4 *\n" * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "pdn", file], env=BARE, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
