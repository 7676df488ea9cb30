import shutil

import pytest

from shashki.engine import Engine, Limits, finish
from shashki.engine.engine import DATA
from shashki.engine.evaluation import learned_evaluation
from shashki.engine.materials import MATERIALS
from shashki.notation import parse_fen
from shashki.rules import BRAZILIAN, INTERNATIONAL, RUSSIAN, VARIANTS, Game, Position
from tools.engine.data_files import shipped

NAMES = ["russian.weights", "russian.policy", "russian.book", "russian.tables"]


def test_every_shipped_file_is_used():
    used = set().union(*(Engine(variant).loaded for variant in VARIANTS.values()))
    used |= {material.file_name(RUSSIAN) for material in MATERIALS}
    assert used == {path.name for path in DATA.iterdir()} >= set(NAMES)


def test_each_variant_takes_its_own_files_and_no_other():
    assert Engine(BRAZILIAN).loaded == {"brazilian.weights", "brazilian.policy"}
    assert Engine(INTERNATIONAL).loaded == {"international.weights", "international.policy"}


def test_tables_that_arrive_later_are_taken_up(bare_engine, tmp_path):
    game = Game(parse_fen("W:WKa5,a7:BKg1"))
    assert (bare_engine.load_data(), bare_engine.verdict(game)) == ({}, None)
    shutil.copy(DATA / "russian.tables", tmp_path)
    assert bare_engine.load_data() == {}
    assert bare_engine.verdict(game).plies == 9


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda data: data[:-1], "checksum"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "checksum"),
        (lambda data: b"<!doctype html>", "in format"),
        (lambda data: data.replace(b"\n", b"0\n", 1), "in format"),
    ],
)
def test_a_damaged_file_is_named_and_play_goes_on(tmp_path, name, damage, fault):
    (tmp_path / name).write_bytes(damage((DATA / name).read_bytes()))
    engine = Engine(folder=tmp_path)
    assert fault in engine.load_data()[name]
    assert not engine.loaded
    assert finish(engine.search(Game(), Limits(depth=2))).lines


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_evaluation_is_the_same_for_both_colours(variant, random_game):
    evaluate = learned_evaluation(variant, shipped(f"{variant.name}.weights"))
    span = variant.board.mask.bit_length()
    for seed in range(5):
        for position in random_game(variant, seed).positions:
            *masks, white = position.raw
            turned = [int(f"{mask:0{span}b}"[::-1], 2) for mask in masks]
            assert evaluate(*masks, white) == evaluate(*turned, not white)


@pytest.mark.parametrize("variant", [RUSSIAN, INTERNATIONAL, BRAZILIAN])
def test_a_huge_lead_is_never_mistaken_for_a_loss(variant):
    evaluate = learned_evaluation(variant, shipped(f"{variant.name}.weights"))
    fens = ["W:W21-32:B1-4", "W:WK21-32:B1", "W:W5-16:B20", "W:WK1-12:BK32"]
    if variant is INTERNATIONAL:
        fens = ["W:W31-50:B1-5", "W:WK31-50:B1", "W:W6-25:B35", "W:WK1-20:BK50"]
    for fen in fens:
        own, opp, kings, _ = parse_fen(fen, variant).raw
        assert evaluate(own, opp, kings, True) > 200 < -evaluate(opp, own, kings, False), fen


def test_book_moves_come_best_first_with_shares_that_add_up(engine):
    moves = engine.book_moves(Position.start())
    assert len(moves) >= 3
    assert sum(each.share for each in moves) == pytest.approx(1)
    assert [each.score for each in moves] == sorted((each.score for each in moves), reverse=True)


def test_the_book_is_for_russian_openings_only(engine):
    assert not engine.book_moves(parse_fen("W:Wa1:Bh8"))
    assert not engine.book_moves(Position.start(BRAZILIAN))
    assert not Engine(BRAZILIAN).book_moves(Position.start(BRAZILIAN))
