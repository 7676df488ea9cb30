"""Each reason on a position where it holds, and every sentence over many careless moves."""

import re
from functools import cache

import pytest

from shashki.coach import Coach, Flaw, Merit, Rating
from shashki.coach.assessment import Evidence, assess
from shashki.coach.features import SideView
from shashki.coach.reasons import explanation_of, merit_of
from shashki.engine import Engine, Line, finish
from shashki.learn.lines import read_line
from shashki.notation import parse_fen, parse_move
from shashki.rules import VARIANTS, Color, Game, Position
from shashki.web.screens.coach import reasons, words
from shashki.web.ui import i18n
from tools.coach.check_reasons import rated_moves
from tools.site import catalogues

START = "W:Wa1,a3,b2,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8"


def line(position, moves, score=0, plies_to_end=None):
    return Line(read_line(position, moves.split()), score, 0.5 + score / 400, plies_to_end)


#: The position, the best line and the played one, and the squares that the reason is about.
CASES = {
    Flaw.CENTRE: """B:Wa1,c1,c5,d4,e3,g1:Ba7,c7,d8,f6,h2,h8
        f6-g5 e3-f4 g5:e3 d4:f2 | h8-g7 e3-f4 g7-h6 a1-b2 | c5 d4 f4""",
    Flaw.EDGE: f"{START} g3-f4 b6-a5 h2-g3 a7-b6 | g3-h4 b6-a5 h2-g3 a7-b6 | h4",
    Flaw.ATTACKED: f"{START} c3-d4 b6-a5 b2-c3 a7-b6 | e3-f4 f6-g5 c3-b4 g5:e3 d2:f4 | f4",
    Flaw.BACK_ROW: """B:Wa3,a5,f4,g1:Ba7,d6,e7,f8
        d6-c5 g1-f2 e7-d6 f2-g3 | f8-g7 a3-b4 e7-f6 b4-c5 | f8""",
    Flaw.FLANK: """W:Wb2,d2,g1,g3:Ba7,b8,c7,h8
        g1-f2 h8-g7 f2-e3 g7-f6 | d2-e3 h8-g7 g1-f2 g7-f6 | a7 b8 c7""",
    Flaw.MAIN_ROAD: """B:Wb4,Kd8,g1,h4,h6:BKd4,d6,f8,h2
        d6-e5 d8-g5 d4-f2 g1:e3 | d4-c5 d8-c7 c5:a3 c7:e5 | e5""",
    Flaw.LETS_CROWN: "W:Wc1,g1:Ba3,h8 g1-f2 h8-g7 f2-e3 g7-f6 | c1-d2 a3-b2 g1-f2 b2-c1 | c1",
    Flaw.SLOW_TO_CROWN: "W:Wa1,b6:Bh6 b6-a7 h6-g5 a7-b8 g5-f4 | a1-b2 h6-g5 b2-c3 g5-f4 | b8",
    Flaw.OUTPOST: """W:Wg1,h2:Bc5,h8
        g1-f2 h8-g7 f2-e3 g7-f6 | h2-g3 c5-b4 g3-h4 b4-c3 h4-g5 | c3""",
    Flaw.TEMPO: """W:Wb2,c3,g3:Ba7,d6,g5
        c3-d4 a7-b6 g3-h4 d6-c5 h4:f6 c5:e3 | c3-b4 a7-b6 b4-a5 b6-c5 g3-h4 g5-f4 b2-c3 d6-e5 |""",
    Flaw.OPPOSITION: "W:Wa1,b2,c3:Bb8,e5,h8 b2-a3 h8-g7 | c3-d4 e5:c3 b2:d4 |",
    Flaw.BIND: """B:Wa3,a5,b4,d4,e5,h2:Ba7,b6,c7,d8,g5,g7
        d8-e7 b4-c5 g5-h4 e5-d6 | g7-h6 b4-c5 g5-f4 e5:g3 |""",
    Flaw.CRAMPED: """W:Wa1,a3,c1,c3,d2,f2,g3:Ba7,b8,c5,d6,g7,h4,h8
        g3-f4 g7-f6 f4-g5 h8-g7 | a1-b2 g7-f6 g3-f4 h8-g7 |""",
    Flaw.UNSUPPORTED: """B:Wa1,a3,b4,d2,e1,g1,h2,h4:Ba7,b6,b8,e5,e7,f6,f8,h8
        b6-a5 h2-g3 a5:c3 d2:b4 | e5-f4 a1-b2 h8-g7 b2-c3 | f4""",
    Flaw.CENTRE_MISSED: """B:Wa3,a5,b2,c1,e1,g1,g3:Ba7,c7,e5,f8,g5,h8
        g5-f4 g3-h4 f8-e7 a3-b4 | h8-g7 a3-b4 a7-b6 b2-c3 | f4""",
    Flaw.EXCHANGE_MISSED: """W:Wa1,a3,b2,c1,d2,e3,f2,g1,h2:Bb8,c5,c7,d6,d8,f6,g5,g7,h6
        e3-f4 g5:e3 f2:d4:b6 c7:a5 | d2-c3 g5-h4 h2-g3 c7-b6 |""",
    Flaw.DEVELOPMENT: """B:Wa1,a3,b2,b4,d2,g1,g3,h2:Ba7,b8,c5,c7,d6,f6,f8,h6
        a7-b6 b4-a5 f6-g5 b2-c3 | c7-b6 d2-e3 b6-a5 b2-c3 | a7""",
}


@pytest.mark.parametrize("flaw", CASES)
def test_reason_holds_for_the_played_move_and_not_for_the_best(flaw):
    fen, rest = CASES[flaw].split(maxsplit=1)
    position, (*lines, squares) = parse_fen(fen), rest.split("|")
    best, played = (line(position, moves) for moves in lines)
    found = explanation_of(position, best, played)
    assert (found.flaw, found.squares) == (flaw, tuple(squares.split()))
    assert explanation_of(position, played, played) is None


def test_piece_given_for_something_is_not_called_lost():
    position = parse_fen("B:Wa3,c3,e3,f2,h2,h4:Bb8,c5,e5,f6,f8,h6")
    best, moves = line(position, "f8-e7 f2-g3 e7-d6 g3-f4", 40), "h6-g5 f2-g3 c5-d4 e3:c5"
    lost, given = (explanation_of(position, best, line(position, moves, s)) for s in (-80, 0))
    assert (lost.flaw, lost.count) == (Flaw.SLOW_LOSS, 1)
    assert not given or given.flaw is not Flaw.SLOW_LOSS


@pytest.mark.parametrize(("ends", "flaw"), [((9, None), "win-let-go"), ((None, -9), "forced-loss")])
def test_proven_result_comes_first(ends, flaw):
    position = parse_fen(START)
    lines = (
        line(position, move, 0, end) for move, end in zip(("c3-d4", "g3-h4"), ends, strict=True)
    )
    assert explanation_of(position, *lines).flaw == flaw


def test_whoever_has_the_opposition_wins_a_duel_on_one_file():
    for turn in "WB":
        position, waiting = (
            parse_fen(f"{turn}:Wd4:Bd6"),
            Color.BLACK if turn == "W" else Color.WHITE,
        )
        assert SideView(position, waiting).has_opposition
        assert not SideView(position, waiting.other).has_opposition
        assert finish(Engine().search(Game(position))).lines[0].plies_to_end < 0


def test_slight_loss_with_no_reason_is_not_marked():
    position = parse_fen(START)
    best = line(position, "c3-b4")
    ratings = [
        assess(Game(), Evidence(best, line(position, "a3-b4", score))).rating
        for score in (-28, -44)
    ]
    assert ratings == [Rating.GOOD, Rating.INACCURACY]


@pytest.mark.parametrize(
    ("fen", "move", "merit"),
    [
        ("W:Wc3:Bd4,h8", "c3:e5", Merit.WINS_MATERIAL),
        ("W:Wc3:Bd4,f6,g7", "c3:e5", None),
        ("W:Wa7:Bh6", "a7-b8", Merit.CROWNS),
        ("W:Wa1,d4:Be5,f6", "d4-c5", Merit.SAVES),
        (START, "c3-d4", Merit.CENTRE),
        (START, "a3-b4", None),
    ],
)
def test_merit(fen, move, merit):
    position = parse_fen(fen)
    assert merit_of(position, line(position, move)) is merit


@cache
def careless(variant):
    """The ratings, threats and hints of some careless games, with few nodes."""
    moves = list(rated_moves(range(6 if variant.name == "russian" else 1), 400, variant))
    coach, games = Coach(Engine(variant)), [Game(parse_fen(m.best.fen, variant)) for m in moves]
    threats = [finish(coach.threat(game, nodes=200)) for game in games]
    return moves, threats, [finish(coach.hint(game, nodes=200)) for game in games[::3]]


@pytest.fixture(params=["en", "ru", "kk"])
def language(request):
    for bundle in ("core", "coach"):
        if compiled := catalogues.compiled(request.param, bundle):
            i18n.add_catalogue(request.param, compiled)
    i18n.use(request.param)
    yield request.param
    i18n.use("en")


def test_every_sentence_over_careless_games_is_whole(language):
    said = [reasons.flaw(flaw) for flaw in Flaw]
    for variant in VARIANTS.values():
        moves, threats, hints = careless(variant)
        said += map(words.threat, threats)
        said += [words.idea(hint, variant) for hint in hints]
        for move in moves:
            said += words.headline(move), words.explanation(move), words.gain(move.best)
            said += words.simply(move)
            assert not move.reason or words.sentence(move)
    assert len(set(said)) > 200
    assert [text for text in said if re.search(r"[{}]|  | [.,:]|^ |:$", text)] == []
    english = [text for text in said if re.search("[a-wyz]{2}", text)]
    assert language == "en" or english == []


def test_threat_to_crown_is_put_into_words():
    game = Game(parse_fen("W:Wa3,e3,g3,h4:Ba7,b2,f6,g7,h8"))
    assert words.threat(finish(Coach(Engine()).threat(game))).endswith(": Black crowns a man.")


def test_line_of_every_reason_is_legal_and_begins_with_one_of_the_two_moves():
    explained = [move for move in careless(Position.start().variant)[0] if move.explanation]
    for move in explained:
        shown = read_line(parse_fen(move.best.fen), move.explanation.moves)
        assert str(shown[0]) in (move.move, move.best_move)
    assert len({move.reason for move in explained}) > 5


@pytest.mark.parametrize(("more", "merit"), [("", None), (",e5", Merit.WINS_MATERIAL)])
def test_taking_back_is_praised_only_if_it_takes_more(more, merit):
    game = Game(parse_fen(f"B:Wc1,d4,f2,g1:Bc5,h8,a7{more}"))
    game.push(parse_move("c5:e3", game.position))
    taking = max(game.position.legal_moves, key=lambda move: len(move.captured))
    assert finish(Coach(Engine()).rate(game, taking, nodes=2000)).merit is merit
