"""Each draw of each variant falls on its exact ply, whatever is played until then."""

import random

import pytest

from shashki.notation import parse_fen, parse_move
from shashki.rules import BRAZILIAN, INTERNATIONAL, RUSSIAN, Draws, Game, Reason

EIGHT_BY_EIGHT = [
    ("W:WKc1,Ke1,a3,h2:BKb8,Kf8,a7,h6", Reason.KINGS_ONLY, 30),
    ("W:WKc1,Ke1,Kg1:BKb8", Reason.KINGS_ONLY, 30),
    ("W:WKc1:BKb8", Reason.SMALL_ENDING, 10),
    ("W:WKc1,a3:BKb8", Reason.SMALL_ENDING, 10),
    ("W:WKc1,Ke1,a3:BKh8", Reason.LONG_DIAGONAL, 10),
    ("W:WKc1,h2:BKd8,a7", Reason.NO_PROGRESS, 60),
    ("W:WKc1,a3,h2:BKd8,a7", Reason.NO_PROGRESS, 60),
    ("W:WKc1,e1,g1:BKd8,b8,f8", Reason.NO_PROGRESS, 120),
    ("W:WKc1,a1,e1,g1:BKd8,b8,f8", Reason.NO_PROGRESS, 120),
]
CASES = [(variant, *case) for variant in (RUSSIAN, BRAZILIAN) for case in EIGHT_BY_EIGHT] + [
    (INTERNATIONAL, "W:WK47,K48,36:BK3,K4,15", Reason.KINGS_ONLY, 50),
    (INTERNATIONAL, "W:WK47,K48,K49,K50:BK3", Reason.KINGS_ONLY, 50),
    (INTERNATIONAL, "W:WK47,K48,K49:BK3", Reason.SMALL_ENDING, 32),
    (INTERNATIONAL, "W:WK47,48,49:BK3", Reason.SMALL_ENDING, 32),
    (INTERNATIONAL, "B:WK47:BK3,K2,1", Reason.SMALL_ENDING, 32),
    (INTERNATIONAL, "W:WK47,K48:BK3", Reason.SMALL_ENDING, 10),
    (INTERNATIONAL, "W:WK47,48:BK3", Reason.SMALL_ENDING, 10),
    (INTERNATIONAL, "W:WK47:BK3", Reason.SMALL_ENDING, 10),
]


def quiet_moves(game, reason, rng):
    """Moves that take nothing, offer nothing, repeat nothing and keep the rule's count going."""
    position, diagonal = game.position, game.variant.board.long_diagonal
    kings_only = next(c.plies for c in game.countdowns if c.reason is Reason.KINGS_ONLY)
    man_is_due = reason is Reason.NO_PROGRESS and kings_only > 24
    for move in rng.sample(position.legal_moves, len(position.legal_moves)):
        after = position.play(move)
        on_diagonal = (after.white | after.black) & diagonal
        if (
            position.piece_at(move.start).is_king != man_is_due
            and not move.crowns
            and after not in game.positions
            and after.legal_moves
            and not after.legal_moves[0].captured
            and (reason is not Reason.LONG_DIAGONAL or on_diagonal == after.black)
            and (reason is not Reason.KINGS_ONLY or not on_diagonal)
        ):
            yield move


def wander(start, reason, rng):
    """A quiet game that goes on until the rules end it."""
    game = Game(start)
    while not game.outcome:
        if move := next(quiet_moves(game, reason, rng), None):
            game.push(move)
        else:
            game = game.until(max(0, game.ply - rng.randint(1, 30)))
    return game


@pytest.mark.parametrize(("variant", "fen", "reason", "ply"), CASES)
def test_draw_falls_on_its_exact_ply(variant, fen, reason, ply):
    rng = random.Random(1)
    for _ in range(2):
        outcome = wander(parse_fen(fen, variant), reason, rng).outcome
        assert (outcome.reason, outcome.ply, outcome.winner) == (reason, ply, None)


def play(variant, fen, moves):
    game = Game(parse_fen(fen, variant))
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


@pytest.mark.parametrize(
    ("variant", "fen", "shuffle"),
    [
        (BRAZILIAN, "W:WKc1,a3:BKh2,a7", "c1-d2 h2-g1 d2-c1 g1-h2 "),
        (INTERNATIONAL, "W:WK47,36:BK3,15", "47-42 3-8 42-47 8-3 "),
    ],
)
def test_third_time_is_a_draw(variant, fen, shuffle):
    outcome = play(variant, fen, shuffle * 2).outcome
    assert (outcome.reason, outcome.ply) == (Reason.REPETITION, 8)


def test_international_mans_move_restarts_the_kings_count_but_not_the_endings():
    game = play(INTERNATIONAL, "W:WK47,48,49:BK3", "47-41 3-8 49-44")
    counts = {count.reason: count.plies for count in game.countdowns}
    assert counts == {Reason.KINGS_ONLY: 0, Reason.SMALL_ENDING: 3}


def test_international_two_against_two_is_no_small_ending():
    game = Game(parse_fen("W:WK47,48:BK3,4", INTERNATIONAL))
    assert [count.reason for count in game.countdowns] == [Reason.KINGS_ONLY]


def test_casual_international_game_keeps_only_the_fifty_plies():
    game = Game(parse_fen("W:WK47:BK3", INTERNATIONAL), draws=Draws.CASUAL)
    assert [(count.reason, count.limit) for count in game.countdowns] == [(Reason.KINGS_ONLY, 50)]
