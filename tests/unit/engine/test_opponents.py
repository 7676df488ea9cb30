"""Styles, favourite openings and resigning."""

import pytest

from shashki.characters import CHARACTERS, Style
from shashki.engine import Engine, finish
from shashki.engine.inputs import MAN
from shashki.engine.levels import skill_at
from shashki.engine.opponent import opponent_move
from shashki.engine.policy import even_policy
from shashki.engine.resigning import is_hopeless
from shashki.engine.styles import likings
from shashki.engine.tactics import pieces_won, starts_exchange, threatens, traps_set
from shashki.ladder import LADDER
from shashki.notation import parse_fen, parse_move
from shashki.openings import OPENINGS
from shashki.rules import GIVEAWAY, RUSSIAN, VARIANTS, Game, Position
from tools.engine.check_resigning import is_lost
from tools.engine.check_styles import compare


def game_of(fen, moves="", variant=RUSSIAN):
    game = Game(parse_fen(fen, variant) if fen else Position.start(variant))
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


def where(holds, game):
    return {str(move) for move in game.position.legal_moves if holds(game.position, move)}


def test_every_rung_has_a_style_of_its_own_and_known_openings():
    assert list(CHARACTERS) == list(LADDER)
    assert {each.style for each in CHARACTERS.values()} == set(Style)
    assert {name for each in CHARACTERS.values() for name in each.openings} <= {
        each.id for each in OPENINGS
    }


def test_an_exchange_comes_out_even_and_a_hung_man_does_not():
    game = game_of("W:Wa1,b2,c3,g3:Bd6,e5,h6,g5")
    assert where(lambda *each: pieces_won(*each) < 0, game) == {"g3-f4"}
    assert where(starts_exchange, game) == {"c3-d4"}


def test_a_threat_needs_a_free_square_behind_the_piece():
    assert where(threatens, game_of("W:Wa1,g3:Bg5,b8")) == {"g3-h4"}
    assert where(threatens, game_of("W:Wa1,g3:Bg5,f6")) == set()


def test_a_trap_is_a_quiet_reply_that_loses_to_a_shot():
    # After h6-g5 comes e3-f4, which gives one man for two.
    position = game_of("W:Wc1,d2,e3,h2:Be5,h6,h8").position
    assert traps_set(position, parse_move("h2-g3", position)) > 0
    assert where(traps_set, game_of("W:Wa1,c1:Bf8,h8")) == set()


@pytest.mark.parametrize(
    ("style", "game", "best"),
    [
        (Style.ONE_PIECE, game_of("", "c3-b4 h6-g5"), {"b4-a5", "b4-c5"}),
        (Style.BACK_ROW, game_of("B:Wa1:Bb8,h6"), {"h6-g5"}),
        (Style.RIGHT_WING, game_of("B:Wa1:Bd6"), {"d6-c5"}),
        (Style.EDGES, game_of(""), {"g3-h4"}),
        (Style.TOGETHER, game_of("W:Wa3,c1:Bh8"), {"c1-b2"}),
        (Style.CENTRE, game_of("W:Wa1,e3,g1:Bh8"), {"e3-d4"}),
    ],
)
def test_what_a_style_likes_best(style, game, best):
    liked = likings(style, game, game.position.legal_moves)
    assert {str(move) for move, liking in liked.items() if liking > 0.999} == best


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_likings_stay_in_range_in_every_variant(variant, random_game):
    for seed in range(3):
        game = random_game(variant, seed, plies=15 + 12 * seed)
        for style in Style if (moves := game.position.legal_moves) else ():
            assert all(abs(each) <= 1 + 1e-9 for each in likings(style, game, moves).values())


class Extreme:
    def __init__(self, value):
        self.random = lambda: value


def test_no_style_likes_a_move_enough_to_give_a_man_for_it():
    for skill in map(skill_at, LADDER.values()):
        assert skill.bias(Extreme(1), 1) - skill.bias(Extreme(0), -1) < MAN


@pytest.mark.parametrize("level", list(LADDER)[3:7])
def test_above_the_first_three_nobody_leaves_a_man_to_be_taken(engine, level):
    game = game_of("W:Wa1,c1,e3,g1:Bb8,c5,d8,f8")
    for seed in range(20):
        move = finish(opponent_move(engine, game, level, LADDER[level], seed=seed))
        assert str(move) != "e3-d4"


def test_the_marmot_keeps_more_men_on_the_edges_than_the_plain_engine():
    assert compare(RUSSIAN, "novice", 0, 12).shows


@pytest.mark.parametrize("level", list(LADDER)[:-1])
def test_each_style_shows(on_request, level):
    assert compare(RUSSIAN, level, min(LADDER[level], 1), 60).shows


def test_an_opponent_mostly_answers_with_its_favourite_opening(engine):
    game = game_of("", "c3-d4")

    def replies(**options):
        thoughts = (opponent_move(engine, game, "rung-7", 0, seed=n, **options) for n in range(40))
        return [str(finish(each)) for each in thoughts]

    assert replies().count("d6-e5") > max(25, replies(book=False).count("d6-e5"))


def test_master_stays_within_its_book():
    engine = Engine()
    for seed in range(30):
        game = Game()
        while engine.plays_from_book(game.position) and game.ply < 8:
            move = finish(opponent_move(engine, game, "master", 3, seed=seed))
            assert move in {each.move for each in engine.book_moves(game.position) if each.share}
            game.push(move)
        assert game.ply > 3


#: White takes three men, and Black has two left against seven.
THREE_TAKEN = "W:Wa1,b2,c1,e1,g1,h2,a3:Bb4,d6,f6,a7,b8", "a3:c5:e7:g5"


@pytest.mark.parametrize(
    ("game", "strength", "resigns"),
    [
        (game_of(*THREE_TAKEN), 0, True),
        (game_of(*THREE_TAKEN), 3, True),
        (game_of(*THREE_TAKEN), LADDER["rung-3"], False),
        (game_of("B:Wa1,b2,c1,e1,g1,h2,g5:Ba7,b8"), 0, False),
        (game_of(THREE_TAKEN[0] + ",h6", THREE_TAKEN[1]), 0, False),
        (game_of("W:WKa3,Kc1,Ke1:Bb4,d6,Kh8", "a3:c5:e7"), 0, False),
        (game_of(*THREE_TAKEN, GIVEAWAY), 0, False),
    ],
    ids=["novice", "master", "hare", "given start", "capture due", "lone king", "giveaway"],
)
def test_who_resigns(engine, game, strength, resigns):
    player = engine if game.variant is RUSSIAN else Engine(game.variant)
    assert finish(player.resigns(game, strength)) is resigns


def test_being_behind_is_not_enough_while_the_search_finds_hope():
    assert not finish(
        is_hopeless(game_of(*THREE_TAKEN), lambda *_position: 0, even_policy(RUSSIAN), 0)
    )


@pytest.mark.parametrize(
    ("fen", "lost"), [("B:WKa1,Kc1:Bh8", True), ("B:WKc1,Ke1:BKh8", False), ("W:WKa1:Bh8", False)]
)
def test_the_check_of_resignations_tells_a_loss_from_a_draw_and_a_win(fen, lost):
    assert is_lost(game_of(fen), lambda game: game.position.legal_moves[0], Engine()) is lost
