import json
from pathlib import Path

import pytest

from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import BRAZILIAN, INTERNATIONAL, RUSSIAN, IllegalMoveError, Position, perft

CASES = json.loads((Path(__file__).parents[2] / "fixtures/moves.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_every_route_and_its_result(case):
    position = parse_fen(case["fen"])
    routes = {
        str(route): write_fen(position.play(move))
        for move in position.legal_moves
        for route in move.routes
    }
    assert routes == case["routes"]
    assert len(position.legal_moves) == perft(position, 1) == case["moves"]


@pytest.mark.parametrize(
    ("position", "published"),
    [
        (Position.start(RUSSIAN), [7, 49, 302, 1469, 7482, 37986, 190146]),
        (Position.start(BRAZILIAN), [7, 49, 302, 1469, 7473, 37628, 187302, 907830]),
        (Position.start(INTERNATIONAL), [9, 81, 658, 4265, 27117, 167140, 1049442]),
        (
            parse_fen(
                "B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24", INTERNATIONAL
            ),
            [14, 55, 1168, 5432, 87195, 629010],
        ),
    ],
)
def test_perft_is_as_published(position, published):
    assert [perft(position, depth + 1) for depth in range(len(published))] == published


def test_route_says_what_each_hop_takes_and_where_it_crowns():
    route = parse_fen("W:Wh6:Bg7,c5,d2").legal_moves[0].route
    assert route.squares == ("h6", "f8", "b4", "e1")
    assert route.captured == ("g7", "c5", "d2")
    assert route.crowned_at == 1


def test_man_touching_its_own_back_row_is_not_crowned():
    (move,) = parse_fen("W:Wa3:Bb2,d2").legal_moves
    assert (str(move), move.crowns) == ("a3:c1:e3", False)


def test_brazilian_man_passing_the_far_row_stays_a_man():
    position = parse_fen("W:Wb6:Bc7,e7", BRAZILIAN)
    assert write_fen(position.play(position.legal_moves[0])) == "B:Wf6:B"


def test_move_from_another_position_takes_what_stands_here():
    takes_a_king = parse_move("c3:e5", parse_fen("W:Wc3:BKd4,h8"))
    assert parse_fen("W:Wc3:Bd4,h8").play(takes_a_king) == parse_fen("B:We5:Bh8")


def test_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError, match="c3-d4"):
        parse_fen("W:Wc3:Bb4").play(parse_move("c3-d4", Position.start()))
