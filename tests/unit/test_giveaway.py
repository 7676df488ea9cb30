"""Giveaway, from its rules to the coach's words."""

from random import Random

import pytest

from shashki.cli.review_text import comment
from shashki.coach import Coach, Idea, Motif, Praise, Rating, explain, review
from shashki.engine import Engine, Level, Limits, Verdict, finish
from shashki.engine.tables import Tables
from shashki.notation import PdnGame, parse_fen, parse_move, read_pdn, write_pdn
from shashki.rules import GIVEAWAY, INTERNATIONAL, RUSSIAN, Color, Game, Position, Reason, perft
from shashki.store.records.games.record import GameEnd, Mode
from shashki.store.records.setup import Setup
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui import words
from tools.engine.check_levels import level_player, mobility_player
from tools.engine.check_tables import inconsistent
from tools.engine.data_files import shipped
from tools.engine.match import play_match, random_openings

GIVE_BOTH = "W:Wc3,e3:Bb8,c5"
MATERIAL = set(Motif) - {
    Motif.GIVE_ALL,
    Motif.SELF_BLOCK,
    Motif.MISSED_WIN,
    Motif.WRONG_CAPTURE,
    Motif.THROWN_WIN,
    Motif.THROWN_DRAW,
}


def played(fen, moves=""):
    game = Game(parse_fen(fen, GIVEAWAY))
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


def random_game(seed):
    game, random = Game(Position.start(GIVEAWAY)), Random(seed)
    while not game.outcome:
        game.push(random.choice(game.position.legal_moves))
    return game


@pytest.fixture(scope="module")
def engine():
    return Engine(GIVEAWAY)


def test_the_moves_are_those_of_russian_draughts():
    assert perft(Position.start(GIVEAWAY), 5) == 7482


@pytest.mark.parametrize(
    ("fen", "moves", "winner", "said"),
    [
        (GIVE_BOTH, "e3-d4 c5:e3 c3-d4 e3:c5", Color.WHITE, "White has no pieces left."),
        ("W:We1,g3:Bh4", "e1-f2", Color.BLACK, "Black has no move left."),
    ],
)
def test_the_side_that_cannot_move_wins(fen, moves, winner, said):
    game = played(fen, moves)
    assert (game.outcome.reason, game.outcome.winner) == (Reason.WIN, winner)
    assert words.ending(GameEnd(Reason.WIN, winner), game) == said
    assert PdnGame.from_game(game).result == ("1-0" if winner is Color.WHITE else "0-1")


def test_only_repetition_and_the_kings_count_draw():
    game = played("W:WKa3:BKh4")
    assert [count.reason for count in game.countdowns] == [Reason.KINGS_ONLY]
    assert played("W:WKa3:BKh4", "a3-c1 h4-d8 c1-a3 d8-h4 " * 2).outcome.reason is Reason.REPETITION


def test_there_are_no_odds():
    assert Setup(GIVEAWAY, odds=2).new_game(Mode.LOCAL, 0).game.start == Position.start(GIVEAWAY)


def test_pdn_names_it_in_a_tag_and_reads_back():
    text = write_pdn(PdnGame.from_game(played(GIVE_BOTH, "e3-d4")))
    assert '[GameType "25,W,8,8,A0,0"]\n[Variant "Giveaway"]' in text
    assert next(read_pdn(text)).variant is GIVEAWAY
    russian = write_pdn(PdnGame.from_game(Game(), {"Variant": "Giveaway"}))
    assert next(read_pdn(russian)).variant is RUSSIAN


@pytest.mark.parametrize(
    ("text", "preferred", "variant"),
    [
        ('[Variant "Поддавки"] 1. cd4', RUSSIAN, GIVEAWAY),
        ('[GameType "25"][Variant "обратные русские шашки"] 1. cd4', RUSSIAN, GIVEAWAY),
        ('[Variant "Russian give-away checkers"] 1. cd4', RUSSIAN, GIVEAWAY),
        ('[Variant "Poddavki"] 1. cd4', RUSSIAN, GIVEAWAY),
        ('[GameType "20"][Variant "Giveaway"] 1. 32-28', RUSSIAN, INTERNATIONAL),
        ("1. cd4", GIVEAWAY, GIVEAWAY),
        ('[GameType "25"] 1. cd4', GIVEAWAY, RUSSIAN),
    ],
)
def test_its_usual_names_are_read(text, preferred, variant):
    assert next(read_pdn(text, preferred)).variant is variant


def test_table_entries_follow_from_the_moves():
    tables = Tables(GIVEAWAY, shipped("giveaway.tables"))
    endings = (p for seed in range(150) for p in random_game(seed).positions if tables.covers(p))
    whites = [p.raw[:3] for p in endings if p.turn is Color.WHITE and p.white]
    assert len(whites) > 100
    assert not list(inconsistent(tables, whites, GIVEAWAY))


def test_the_search_proves_what_the_tables_say(engine, tmp_path):
    game = played(GIVE_BOTH)
    assert engine.verdict(game) == Verdict(1, 4)
    line = finish(Engine(GIVEAWAY, tmp_path).search(game, Limits(depth=8))).lines[0]
    assert line.plies_to_end == 4


def test_announced_wins_come_true(engine):
    announced = 0
    for seed in range(12):
        whole = random_game(seed)
        game = whole.until(whole.ply - 12)
        line = finish(engine.search(game, Limits(nodes=2_000))).lines[0]
        if (line.plies_to_end or 0) > 0:
            announced += 1
            winner, random, last = game.position.turn, Random(seed), game.ply + line.plies_to_end
            while not game.outcome:
                best = finish(engine.search(game, Limits(nodes=4_000))).lines[0].moves[0]
                own = game.position.turn is winner
                game.push(best if own else random.choice(game.position.legal_moves))
            assert (game.outcome.winner, game.ply <= last) == (winner, True)
    assert announced >= 3


def test_strong_beats_a_search_for_mobility():
    strong, plain = level_player(GIVEAWAY, Level.STRONG.strength), mobility_player(GIVEAWAY, 0)
    assert sum(play_match(strong, plain, random_openings(GIVEAWAY, 3, 0), 6).points) >= 5


def test_giving_everything_away_is_the_best_move_and_the_hint(engine):
    game, coach = played(GIVE_BOTH), Coach(engine)
    hint = finish(coach.hint(game))
    assert (hint.idea, hint.line.motifs) == (Idea.TACTIC, (Motif.GIVE_ALL,))
    assert coach_words.idea(hint) == "You can make your opponent take all your pieces."
    assert coach_words.deeds(hint.line) == "White gives every piece away and wins"
    assert finish(coach.rate(game, parse_move(hint.move, game.position))).rating is Rating.BEST


def test_being_shut_in_is_the_gain_and_shutting_in_is_none():
    game = played("W:We1,g3:Bh4", "e1-f2")
    assert explain(game.start, game.moves).motifs == ()
    game = played("B:We1,f2,g3:Bg5", "g5-h4 e1-d2")
    assert explain(game.start, game.moves, 29_998).motifs == (Motif.SELF_BLOCK,)


def test_a_line_that_needs_the_opponents_help_is_not_called_a_win():
    game = played("B:We1,f2,g3:Bg5", "g5-h4 e1-d2")
    assert explain(game.start, game.moves, 0).motifs == ()


def test_no_motif_of_material_is_named_in_a_review(engine):
    said = [
        m for s in range(4) for m in finish(review(Coach(engine), random_game(s), nodes=300)).moves
    ]
    lines = [line for move in said for line in (move.best, move.refutation) if line]
    motifs = {motif for each in (*said, *lines) for motif in each.motifs}
    assert Motif.GIVE_ALL in motifs
    assert not motifs & MATERIAL
    assert Praise.FOUND_SHOT not in {move.praise for move in said}
    assert all(move.loss >= 0.05 for move in said if move.refutation)
    assert not [m for m in said if " takes " in comment(m) + coach_words.explanation(m)]
