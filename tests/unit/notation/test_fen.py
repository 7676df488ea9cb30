import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shashki.notation import (
    ImpossibleFenError,
    NotationError,
    UnreadableFenError,
    parse_fen,
    write_fen,
)
from shashki.rules import INTERNATIONAL, RUSSIAN, Position
from strategies import positions, variants


@pytest.mark.parametrize(
    "text",
    [
        "W:Wa1,Kc3:Bb8,d8",
        "W:WKc3,a1:Bd8,b8",
        "W:Bb8,d8:Wa1,Kc3",
        "W:W29,K22:B1,2.",
        "W:W29,K22:B01,02",
        "W:Wa1,Kc3:B1-2:H0:F1",
        "w:wa1,kc3:bb8,d8",
        "W:WA1,KC3:BB8,D8",
        " W : W a1, Kc3 : B b8, d8, \r\n",
        "W:Wа1,Кс3:Вb8,d8",
        '\ufeff[FEN "W:Wa1,Kc3:Bb8,d8."]',
    ],
)
def test_forms_of_one_position(text):
    assert write_fen(parse_fen(text)) == "W:Wa1,Kc3:Bb8,d8"


def test_ranges_give_the_start_on_both_boards():
    assert parse_fen("W:W21-32:B1-12") == Position.start(RUSSIAN)
    assert parse_fen("W:W31-50:B1-20", INTERNATIONAL) == Position.start(INTERNATIONAL)


def test_range_of_kings_and_an_empty_side():
    assert write_fen(parse_fen("B:WK9-11:B", INTERNATIONAL)) == "B:WK9,K10,K11:B"


@pytest.mark.parametrize(
    ("text", "cause", "subject"),
    [
        ("W:Wa2:Bb8", "no-such-square", "a2"),
        ("W:Wi9:Bb8", "no-such-square", "i9"),
        ("W:W33:B1", "no-such-square", "33"),
        ("W:W0:B1", "no-such-square", "0"),
        ("W:Wa1,a1:Bb8", "square-twice", "a1"),
        ("W:Wc3:BKc3", "square-twice", "c3"),
        ("W:Wa1,29:Bb8", "square-twice", "29"),
        ("W:Wb8:Bh8", "man-on-crowning-row", "b8"),
        ("W:Wc3:Bg1", "man-on-crowning-row", "g1"),
        ("W:W20-32:B1", "too-many-pieces", "white"),
        ("W:W:B", "empty-board", ""),
    ],
)
def test_impossible_position_says_which(text, cause, subject):
    with pytest.raises(ImpossibleFenError) as caught:
        parse_fen(text)
    assert (caught.value.cause, caught.value.text) == (cause, subject)
    assert subject in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hello",
        "X:Wa1:Bb8",
        "W:Wa1",
        "W:Wa1:Wc3",
        "W:Wa1:Bb8:Bd8",
        "W:Wa1 c3:Bb8",
        "W:W12-5:B1",
        "W:W²:B1",
        "W:W1-99999999999:B",
        "W:W" + "a1," * 1000 + ":B",
    ],
    ids=lambda text: text[:20],
)
def test_text_that_is_no_fen_is_refused(text):
    with pytest.raises(UnreadableFenError, match="FEN"):
        parse_fen(text)


@given(positions)
def test_every_position_reads_back(position):
    assert parse_fen(write_fen(position), position.variant) == position


@settings(max_examples=100)
@given(positions, variants, st.integers(0, 60), st.integers(0, 3), st.text(max_size=4))
def test_damaged_fen_is_read_or_refused_in_one_line(position, variant, at, cut, noise):
    fen = write_fen(position)
    try:
        answer = write_fen(parse_fen(fen[:at] + noise + fen[at + cut :], variant))
    except NotationError as error:
        answer = str(error)
    assert answer.isprintable()
