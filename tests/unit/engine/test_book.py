from statistics import median

import pytest

from shashki.coach import OPENINGS
from shashki.engine import Engine, Level, finish
from shashki.engine.book import Book, pack_book
from shashki.engine.datafile import seal
from shashki.engine.engine import DATA
from shashki.notation import parse_move, read_pdn
from shashki.rules import Game, Position
from tools.engine.check_book import plies_in_book
from tools.engine.make_book import Searched, human_shares, playable_moves

START = Position.start()


@pytest.fixture(scope="module")
def shared_engine():
    return Engine()


def scored(position, scores):
    return {parse_move(text, position): score for text, score in scores.items()}


def after(position, text):
    return position.play(parse_move(text, position))


def test_a_book_reads_back_with_shares_for_the_best_moves_only():
    reply = after(START, "c3-d4")
    scores = {
        START: scored(START, {"a3-b4": 2, "c3-d4": 6, "g3-h4": -14}),
        reply: scored(reply, {"f6-g5": -6}),
    }
    book = Book(pack_book(scores, trusted={START}))
    moves = book.moves(START)
    assert [(str(m.move), m.score) for m in moves] == [("c3-d4", 6), ("a3-b4", 2), ("g3-h4", -14)]
    assert [m.share for m in moves] == pytest.approx([0.69, 0.31, 0], abs=0.01)
    assert (book.is_trusted(START), book.is_trusted(reply)) == (True, False)
    assert (len(book.moves(reply)), book.moves(after(START, "a3-b4"))) == (1, ())


def test_a_book_of_another_format_is_named_and_left_out(tmp_path):
    (tmp_path / "russian.book").write_bytes(seal("russian.book", b"book 3\n"))
    engine = Engine(folder=tmp_path)
    assert (list(engine.load_data()), engine.book_moves(START)) == (["russian.book"], ())


def test_people_are_taken_to_fall_for_a_move_that_looks_good():
    sound, trap, plainly_bad = human_shares(Searched([0, -150, -150], [0, 5, -150], 1))
    assert sound > trap > 0.05 > 1_000 * plainly_bad


def test_a_move_is_dropped_once_a_later_position_refutes_it():
    first = START.play(START.legal_moves[0])
    found = {START: Searched([9] + [0] * 6, [], 1), first: Searched([80] + [0] * 6, [], 1)}
    assert list(playable_moves(found)[START]) == list(START.legal_moves[1:])


@pytest.mark.parametrize("opening", OPENINGS, ids=lambda opening: opening.id)
def test_the_book_goes_on_beyond_each_named_opening(opening, shared_engine):
    game = opening.game()
    for _ in range(4):
        game.push(shared_engine.book_moves(game.position)[0].move)
    assert plies_in_book(shared_engine, game) == len(opening.moves) + 4


def test_master_plays_from_the_book_at_once_and_searches_in_its_rare_lines(engine):
    game = Game()
    assert list(engine.choose(game, Level.MASTER.strength, seed=0)) == []
    while engine.plays_from_book(game.position):
        game.push(engine.book_moves(game.position)[-1].move)
    assert engine.book_moves(game.position)
    while len(game.position.legal_moves) == 1:
        game.push(game.position.legal_moves[0])
    finish(engine.choose(game, Level.MASTER.strength, seed=0, seconds=0))
    assert engine._cache.evaluations


def test_championship_games_stay_in_a_small_book_for_twelve_plies(engine, reference_data):
    records = read_pdn((reference_data / "pdn/ussr-1950.utf8.pdn").read_bytes())
    assert median(plies_in_book(engine, record.game()) for record in records) >= 12
    assert (DATA / "russian.book").stat().st_size < 500_000
