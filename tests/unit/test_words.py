import json
from pathlib import Path
from typing import get_args

import pytest

from shashki.app.library.own_games import STAND_IN_NAMES
from shashki.coach import Motif, explain
from shashki.notation import Cause, NotationError, parse_fen, parse_move, read_pdn
from shashki.rules import INTERNATIONAL, RUSSIAN, Color, Game
from shashki.store.records.games.record import GameEnd, Stop
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui import i18n, notation_words, words
from shashki.web.ui.html import h
from tools.rooms.games import first_game
from tools.site import catalogues

LINES = (Path(__file__).parents[1] / "fixtures/endings.jsonl").read_text().splitlines()


@pytest.fixture
def in_language():
    def use(code):
        for bundle in ("core", "coach"):
            if compiled := catalogues.compiled(code, bundle):
                i18n.add_catalogue(code, compiled)
        i18n.use(code)

    yield use
    i18n.use("en")


def played(fen, moves):
    game = Game(parse_fen(fen))
    for text in moves.split():
        game.push(parse_move(text, game.position))
    return game


def test_text_and_attributes_are_escaped_and_elements_are_not():
    html = h("p.a", "<b>", h("i", 1), [None, False, "&"], title='"><x', hidden=False)
    assert html == '<p class="a" title="&quot;&gt;&lt;x">&lt;b&gt;<i>1</i>&amp;</p>'


def test_a_game_that_is_too_long_is_told_the_limit():
    (game,) = read_pdn('[FEN "W:WKc1:BKh2"]' + "cd2 hg1 dc1 gh2 " * 500 + "cd2")
    assert "1000 moves by each side" in notation_words.explain(game.error)


def test_each_ending_is_announced_and_names_its_rule():
    said = set()
    for ending in map(json.loads, LINES):
        game = played(ending["fen"], ending["moves"])
        said.add(words.ending(GameEnd(game.outcome.reason, game.outcome.winner), game))
        if ending["reason"] not in ("win", "repetition"):
            assert words.countdown(game.until(game.ply - 1)).startswith("Draw in 1 move: ")
    assert said >= {
        "The same position arose three times.",
        "Only kings moved for 15 moves, with no capture.",
        "So small an ending must be won within 5 moves.",
        "The lone king held the main road for 5 moves.",
        "Nothing was captured or crowned for 30 moves.",
        "Nothing was captured or crowned for 60 moves.",
    }


def test_three_kings_against_one_have_their_own_count_and_the_opening_has_none():
    game = played("W:WKa1,Kc1,Ke1:BKh2", "")
    assert words.countdown(game) == "Draw in 15 moves: catch the lone king"
    assert words.countdown(Game()) == ""


def test_every_cause_of_bad_notation_and_every_motif_has_words():
    causes = {notation_words.explain(NotationError(cause, "")) for cause in get_args(Cause)}
    assert len(causes) == len(get_args(Cause))
    assert len({coach_words.motif(motif) for motif in Motif}) == len(Motif)


@pytest.mark.parametrize(
    ("language", "clause"),
    [
        ("en", "White gives one man and takes two men"),
        ("ru", "белые отдают одну шашку и забирают две шашки"),
        ("kk", "ақтар бір тас береді және екі тас жейді"),
    ],
)
def test_a_shot_is_told_with_its_true_counts(in_language, language, clause):
    in_language(language)
    game = played("W:Wc1,d2,e3,g3:Bb8,e5,g5,h8", "e3-f4 g5:e3 d2:f4:d6")
    assert coach_words.deeds(explain(game.start, game.moves)) == clause


@pytest.mark.parametrize("code", ["en", "ru", "kk"])
@pytest.mark.parametrize("variant", [RUSSIAN, INTERNATIONAL], ids=["8x8", "10x10"])
def test_copied_list_of_pieces_reads_back(in_language, code, variant):
    in_language(code)
    game = first_game(lambda game: game.position.kings, variant)
    for position in game.positions[::-5]:
        text = notation_words.piece_list(position)
        assert parse_fen(text, variant) == position
        assert next(read_pdn(text, variant)).root.position == position


def test_a_beginner_is_told_what_the_reply_really_took(in_language):
    fen = "W:Wa1,c3,f2:Bc5,h8"
    in_language("ru")
    assert "мог" in coach_words.cost(played(fen, "c3-d4"), Color.WHITE)
    taken = coach_words.cost(played(fen, "c3-d4 c5:e3:g1"), Color.WHITE)
    assert taken == "В ответ у вас забрали 2 шашки"


def test_a_result_is_told_from_the_players_side():
    won = GameEnd(Stop.RESIGNATION, Color.BLACK)
    assert [words.headline(won, side) for side in (Color.BLACK, Color.WHITE, None)] == [
        "You won!",
        "Your opponent won",
        "Black won",
    ]


@pytest.mark.parametrize("code", ["en", "ru", "kk"])
def test_the_names_that_an_export_gives_nameless_players_are_known_on_import(in_language, code):
    in_language(code)
    assert {i18n._("You"), *map(words.color, Color)} <= STAND_IN_NAMES
