from random import Random

import pytest

from shashki.engine import Engine, Limits, Verdict, finish
from shashki.engine.tables import Numbering, Tables
from shashki.notation import parse_fen, parse_move
from shashki.rules import BRAZILIAN, RUSSIAN, Color, Draws, Game, Piece, Position
from tools.engine.check_tables import inconsistent, three_kings_against_one
from tools.engine.data_files import shipped
from tools.engine.endings import endings

TRIANGLE = "B:WKa1,Kb2,Kc3:BKh2"
DRAW = Verdict(0, None)


@pytest.fixture(scope="module")
def tables():
    return Tables(RUSSIAN, shipped("russian.tables"))


def dawdle(engine, game, plies):
    """Add king moves that repeat nothing and bring a table win no nearer and no further."""
    far = engine.verdict(Game(game.position)).plies - 1
    if not plies:
        return True
    for move in game.position.legal_moves:
        after = game.position.play(move)
        verdict = engine.verdict(Game(after))
        if after not in game.positions and verdict.plies in (far, far + 2) and verdict.plies > 18:
            game.push(move)
            if dawdle(engine, game, plies - 1):
                return True
            game.pop()
    return False


@pytest.mark.parametrize(
    ("fen", "verdict"),
    [
        (TRIANGLE, Verdict(-1, 26)),
        ("W:WKa5,a7:BKg1", Verdict(1, 9)),
        ("W:WKc1,Ke1,Kg1:BKh8", DRAW),
        ("B:Wa1:B", Verdict(-1, 0)),
        ("W:Wa1:B", None),
        ("W:Wa1,c1,e1:Bb8,d8,f8", None),
    ],
)
def test_verdicts(engine, fen, verdict):
    assert engine.verdict(Game(parse_fen(fen))) == verdict


def test_russian_tables_do_not_judge_another_variant():
    assert Engine(BRAZILIAN).verdict(Game(parse_fen(TRIANGLE, BRAZILIAN))) is None


def test_entries_follow_from_the_moves(tables):
    """All of three pieces, and a sample of four."""
    random, sample = Random(0), []
    while len(sample) < 4_000:
        pieces = {s: random.choice(list(Piece)) for s in random.sample(RUSSIAN.board.numbered, 4)}
        try:
            position = Position.of(pieces)
        except ValueError:
            continue
        if position.white and position.black:
            sample.append(position.raw[:3])
    assert not list(inconsistent(tables, [*endings(Numbering(RUSSIAN), 3), *sample]))


def test_the_consistency_check_notices_a_wrong_entry(tables, monkeypatch):
    raw, true = parse_fen("W:WKa5,a7:BKg1").raw, tables.distance
    monkeypatch.setattr(
        tables, "distance", lambda *position: true(*position) + 2 * (position == raw)
    )
    assert list(inconsistent(tables, [raw[:3]]))


def test_a_table_win_is_shown_to_its_end(engine):
    game = Game(parse_fen(TRIANGLE))
    line = finish(engine.search(game)).lines[0]
    assert line.plies_to_end == -len(line.moves) == -26
    assert Game(game.start, line.moves).outcome.winner is Color.WHITE


def test_a_search_reaches_into_the_tables(engine):
    game = Game(parse_fen("W:WKa1,Kb2,Kc3:BKh2,d4,f6"))
    line = finish(engine.search(game, Limits(depth=1))).lines[0]
    assert line.plies_to_end == len(line.moves)


@pytest.mark.parametrize(
    ("draws", "verdict"), [(Draws.OFFICIAL, DRAW), (Draws.CASUAL, Verdict(1, 9))]
)
def test_the_small_ending_count_cuts_a_win_off(engine, draws, verdict):
    game = Game(parse_fen("W:WKa5,a7:BKg1"), draws=draws)
    for text in ("a5-b6", "g1-h2", "b6-a5", "h2-g1"):
        game.push(parse_move(text, game.position))
    assert engine.verdict(game) == verdict


def test_wasted_king_moves_let_the_triangle_go_on_the_exact_ply(engine):
    game = Game(parse_fen(TRIANGLE))
    assert dawdle(engine, game, 16)
    verdicts = [engine.verdict(game.until(ply)) for ply in range(17)]
    last = max(ply for ply, verdict in enumerate(verdicts) if verdict != DRAW)
    assert 4 <= last < 16
    won = game.until(last)
    for move in finish(engine.search(won)).lines[0].moves:
        won.push(move)
    assert (won.outcome.winner, won.ply) == (Color.WHITE, last + verdicts[last].plies)


def test_each_verdict_follows_from_the_next_ones_while_counts_run(engine):
    game = Game(parse_fen(TRIANGLE))
    dawdle(engine, game, 12)
    for ply in range(game.ply):
        now, results = game.until(ply), []
        for move in now.position.legal_moves:
            now.push(move)
            results.append(-engine.verdict(now).result)
            now.pop()
        assert engine.verdict(now).result == max(results)


def test_master_wins_and_holds_three_kings_against_one(tables):
    assert three_kings_against_one(tables, 10) == {"won within 15 moves": 5, "held": 5}
