import pytest

from shashki.app.analysis.editor import Editor
from shashki.notation import parse_fen, write_fen
from shashki.rules import BRAZILIAN, INTERNATIONAL, Color, Piece, Position


def test_a_tap_puts_replaces_or_takes_off_a_piece():
    editor = Editor(parse_fen("W:Wa1,c3:Bh8"))
    editor.tool = Piece.BLACK_KING
    for square in ("a1", "d4", "e5", "e5"):
        editor.touch(square)
    editor.tool = None
    editor.touch("h8")
    editor.touch("g7")
    editor.give_move(Color.BLACK)
    assert write_fen(editor.position) == "B:Wc3:BKa1,Kd4"


@pytest.mark.parametrize(
    ("square", "cause"), [("b8", "man-on-crowning-row"), ("d4", "too-many-pieces")]
)
def test_an_impossible_tap_is_refused(square, cause):
    editor = Editor(Position.start())
    editor.touch(square)
    assert (editor.refusal.cause, editor.position, editor.can_undo) == (
        cause,
        Position.start(),
        False,
    )


def test_the_board_may_be_emptied_and_undo_fills_it_again():
    editor = Editor(parse_fen("B:Wa1:B"))
    editor.touch("a1")
    assert (editor.position.pieces(), editor.ready) == ({}, False)
    assert Editor.recall(editor.memo()).position == editor.position
    editor.undo()
    assert write_fen(editor.position) == "B:Wa1:B"


def test_pieces_stay_between_variants_on_the_same_board():
    editor = Editor(parse_fen("W:Wa1:Bh8"))
    editor.choose_variant(BRAZILIAN)
    assert Editor.recall(editor.memo()).position == parse_fen("W:Wa1:Bh8", BRAZILIAN)
    editor.choose_variant(INTERNATIONAL)
    assert editor.position == Position.start(INTERNATIONAL)


def test_a_typed_fen_outlasts_a_visit_and_a_bad_one_is_never_passed_over():
    editor = Editor(Position.start())
    editor.draft = "W:Wc3, e4:Bh6"
    editor = Editor.recall(editor.memo())
    assert (editor.read_draft(), editor.draft) == (False, "W:Wc3, e4:Bh6")
    assert (editor.refusal.cause, editor.position) == ("no-such-square", Position.start())
    editor.draft = "W:Wc3:Bh6"
    assert write_fen(Editor.recall(editor.memo()).position) == "W:Wc3:Bh6"
