import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shashki.notation import LimitError, NotPdnError, read_pdn, write_fen, write_pdn
from shashki.rules import BRAZILIAN, INTERNATIONAL, RUSSIAN, Color, Draws

MOVES = "1. c3-d4 b6-c5 2. d4:b6 a7:c5"
LINE = ["c3-d4", "b6-c5", "d4:b6", "a7:c5"]
GAME = f'[White "Иванов И."]\n[Black "Ёлкин"]\n\n{MOVES} {{размен}} 1-0\n'


def line_of(game):
    return [str(node.move) for node in game.root.main_line()]


def only(text, variant=RUSSIAN):
    (game,) = read_pdn(text, variant)
    return game


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866"]
)
def test_any_encoding_and_line_end_reads_the_same(encoding, line_end):
    game = only(GAME.replace("\n", line_end).encode(encoding))
    assert write_pdn(game) == write_pdn(only(GAME))
    assert (game.tags["White"], game.end.comment) == ("Иванов И.", "размен")


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1251", "Цирик З.", "Кубок СССР"),
        ("cp866", "Ким", "Ли"),
        ("koi8-r", "Иванов И.", "Ёлкин"),
        ("kz1048", "Әлиев", "Қасымов"),
        ("cp1252", "René Müller", "Smit"),
    ],
)
def test_two_names_tell_the_code_page(encoding, white, black):
    data = f'[White "{white}"]\n[Black "{black}"]\n{MOVES}\x1a'.encode(encoding)
    assert only(data).tags == {"White": white, "Black": black}


def test_named_encoding_is_not_second_guessed():
    data = f'[White "ИВАНОВ"]\n{MOVES}'.encode("koi8-r")
    assert next(read_pdn(data, encoding="koi8-r")).tags == {"White": "ИВАНОВ"}


def test_text_that_is_not_in_the_file_s_encoding_is_reported():
    first, second = read_pdn(GAME.encode() + GAME.encode("cp1251"), encoding="utf-8")
    assert (first.left_out, [each.line for each in second.left_out]) == ((), [5, 6, 8])


@pytest.mark.parametrize(
    "text",
    [
        "1.c3-d4 b6-c5 2.d4xb6 a7×c5",
        "1. C3—D4 B6–C5 2. D4XB6 A7:C5",
        "1. c3 - d4 b6 - c5 2. d4 : b6 a7 : c5",
        "1.cd4 bc5 2.d:b6 a:c5",
        "01. 22-18 09-14 02. 18x 9 5x14",
        "c3-d4 b6-c5 d4:b6 a7:c5",
        "1 c3-d4 b6-c5 2 d4:b6 a7:c5",
        "1. c3-d4 1... b6-c5 2. d4:b6 2. ... a7:c5",
        "1. c3-d4\n1… b6-c5\n\n2. d4:b6 a7:c5.",
        "1.c3-d4, b6-c5; 2.d4:b6 a7:c5X",
        "1. c3-d4! b6-c5?! 2. d4:b6* a7:c5(?) +-",
        "1.\u00a0c3-d4\tb6-c5 ; a remark\n% ignored\n2. d4:b6 a7:c5 3. - -",
        f'[FEN "W:W21-32:B1-12."]\n{MOVES}',
        f"W:W21-32:B1-12\n{MOVES}",
        f"{MOVES} 1-0 Black resigned",
    ],
)
def test_forms_of_the_same_moves(text):
    game = only(text)
    assert (game.error, line_of(game), game.variant) == (None, LINE, RUSSIAN)


@pytest.mark.parametrize(
    "title",
    [
        "Иванов — Петров, Москва 1950",
        "Club championship 2024-25 (final)",
        "Партия 1.",
        "1. Ivanov - Petrov 1-0",
        "12. А. Иванов – Б. Петров",
        "25.12.2024 Almaty",
        "2024-12-25",
        "10-11 May, Riga",
        "1950",
        "*** My games ***",
        "----------",
        "# Round 3",
        "[Draft]",
        "Дебют 1.c3-d4",
        "White: Ivanov, Black: Petrov",
    ],
)
@pytest.mark.parametrize("layout", ["{title}\n{moves} *\n", '{title}\n\n[Event "x"]\n{moves} *\n'])
def test_title_above_a_game_is_passed_over(title, layout):
    games = list(read_pdn(layout.format(title=title, moves=MOVES) * 2))
    assert [(game.error, line_of(game)) for game in games] == [(None, LINE)] * 2


def test_title_between_games_that_have_no_result():
    games = read_pdn(f"Ivanov - Petrov\n{MOVES}\n\nPetrov - Ivanov\n{MOVES}\n")
    assert [(game.error, line_of(game)) for game in games] == [(None, LINE)] * 2


def test_title_may_follow_the_tags_or_share_the_first_line():
    assert line_of(only(f'[Event "x"]\nIvanov - Petrov\n{MOVES}')) == LINE
    assert line_of(only(f"Ivanov - Petrov {MOVES}")) == LINE


def test_forms_of_tags():
    game = only(
        '  [ White  " A " ] [black "B"][Event "The \\"Cup\\" [1]"]\n'
        f'[Site "The "Volga" hotel"]\n[Round 3]\n[Date “1950”] {MOVES}'
    )
    assert line_of(game) == LINE
    assert game.tags == {
        "White": "A",
        "Black": "B",
        "Event": 'The "Cup" [1]',
        "Site": 'The "Volga" hotel',
        "Round": "3",
        "Date": "1950",
    }


@pytest.mark.parametrize(
    ("result", "forms"),
    [
        ("1-0", ["1-0", "2-0", "1:0", "2 – 0"]),
        ("0-1", ["0-1", "0-2"]),
        ("1/2-1/2", ["1/2-1/2", "1-1", "½-½"]),
        ("*", ["*", "0-0", ""]),
    ],
)
def test_forms_of_results(result, forms):
    for form in forms:
        for text in (f"{MOVES} {form}", f'[Result "{form}"] {MOVES} *'):
            game = only(text)
            assert (game.result, game.error, line_of(game)) == (result, None, LINE)


def test_odd_score_is_no_move_and_names_no_winner():
    game = only('[Result "4-6"]\n1. 32-28 19-23 4-6')
    assert (game.error, len(line_of(game)), game.result) == (None, 2, "*")
    assert '[Result "4-6"]' in write_pdn(game)


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        (f"{MOVES} 1-0 {MOVES} * {MOVES}", [4, 4, 4]),
        (f"{MOVES}\n{MOVES}", [4, 4]),
        (f'[White "A"]\n1. - - 1-0\n[White "B"]\n1. 0-1\n[White "C"]\n{MOVES}', [0, 0, 4]),
        (f'[White "A"]\n[Black "B"]\n\n[White "C"]\n{MOVES}[White "D"]', [0, 4, 0]),
        (f"{{About this file}}\n{GAME}{{Black lost on time}}\n\n{GAME}", [4, 4]),
    ],
)
def test_where_games_end(text, lengths):
    assert [(g.error, len(line_of(g))) for g in read_pdn(text)] == [(None, n) for n in lengths]


@pytest.mark.parametrize("opening", ["23... ", "23. ... ", "23. - ", "23…"])
def test_black_starts_in_mid_game(opening):
    game = only(f'[FEN "B:Wa1:Bh8"] {opening}h8-g7 24. a1-b2')
    assert write_pdn(game).endswith("23... h8-g7 24. a1-b2 *\n")


@pytest.mark.parametrize(("number", "first"), [(0, 1), (999, 999), (1000, 1), (999_999, 1)])
def test_first_move_number_is_one_that_can_be_read_again(number, first):
    again = only(write_pdn(only(f'[GameType "20"] {number}. 32-28 19-23 28x19')))
    assert (again.error, again.first_move, again.end.ply) == (None, first, 3)


def test_tag_whose_name_has_no_plain_capital_can_be_written():
    assert only(write_pdn(only('[ǰ "x"]'))).tags["ǰ"] == "x"


def test_comments_variations_and_glyphs_make_a_tree():
    game = only(
        "{Start} 1. c3-d4!? $14 {a (1-0)\n b} "
        "({Or} 1. a3-b4 b6-a5 (1... f6-e5 {deep})) {Then} b6-a5"
    )
    main, other = game.root.children
    assert (game.root.comment, main.comment, main.nags) == ("Start", "a (1-0) b", [5, 14])
    assert (other.lead_in, main.children[0].lead_in) == ("Or", "Then")
    assert [(str(n.move), n.comment) for n in other.children] == [("b6-a5", ""), ("f6-e5", "deep")]


def test_variation_that_repeats_the_move_does_not_take_over_the_main_line():
    assert line_of(only("1. c3-d4 (1. c3-d4 f6-g5 1-0) b6-a5")) == ["c3-d4", "b6-a5"]


MAJORITY = '[FEN "W:Wc3:Bb4,d4,f6"] 1. c3:a5'
PASSING = '[FEN "W:Wb6:Bc7,f6"] 1. b6:d8'


@pytest.mark.parametrize(
    ("text", "preferred", "variant"),
    [
        (f'[GameType "26"] {MOVES}', RUSSIAN, BRAZILIAN),
        (f'[GameType "25,W,8,8,A0,0"] {MOVES}', INTERNATIONAL, RUSSIAN),
        ('[GameType "20,W,10,10,N1,0"]', RUSSIAN, INTERNATIONAL),
        (f'[Variant "Brazilian"] {MOVES}', RUSSIAN, BRAZILIAN),
        (MOVES, BRAZILIAN, BRAZILIAN),
        (MOVES, INTERNATIONAL, RUSSIAN),
        ("1. 32-28", RUSSIAN, INTERNATIONAL),
        ("1. 22-18", INTERNATIONAL, RUSSIAN),
        ('[FEN "W:W46:B5"]', RUSSIAN, INTERNATIONAL),
        ('[FEN "W:W22:B5"]', INTERNATIONAL, INTERNATIONAL),
        (MAJORITY, BRAZILIAN, RUSSIAN),
        (PASSING, RUSSIAN, BRAZILIAN),
    ],
)
def test_variant_is_the_stated_one_or_the_one_that_fits(text, preferred, variant):
    game = only(text, preferred)
    assert (game.variant, game.error) == (variant, None)


def test_stated_variant_is_not_second_guessed():
    assert only(f'[GameType "26"] {MAJORITY}').error.cause == "must-take-most"


def test_game_that_fits_no_variant_fails_on_its_own_board():
    game = only("1. 32-28 19-23 2. 31-27")
    assert (game.variant, game.error.cause) == (INTERNATIONAL, "must-capture")


def test_casual_draws_are_read_from_their_tag():
    assert only(f'[Draws "casual"] {MOVES}').draws is Draws.CASUAL
    assert only(MOVES).draws is Draws.OFFICIAL


def test_error_names_game_move_and_cause_and_keeps_the_legal_part():
    _, bad, after = read_pdn(f"{GAME}\n1. c3-d4 f6-e5\n2. a3-b4 b6-a5 *\n\n{GAME}")
    error = bad.error
    assert (error.game, error.line, error.move_number, error.turn) == (2, 7, 2, Color.WHITE)
    assert (error.cause, error.text, error.candidates) == ("must-capture", "a3-b4", ("d4:f6",))
    assert str(error) == (
        "game 2, line 7, move 2 (White): a3-b4 is illegal: White must capture (legal: d4:f6)"
    )
    assert (line_of(bad), after.error) == (["c3-d4", "f6-e5"], None)


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        ('[GameType "21"] 1. 11-15', "unknown-game-type", "English draughts"),
        ('[GameType "99"] *', "unknown-game-type", "99"),
        ('[GameType "25,W,10,8,A0,0"] *', "unknown-game-type", "25,W,10,8"),
        ('[FEN "W:Wa2:Bb8"] *', "no-such-square", "a2"),
        ('[FEN "W:Wb8:Bh8"] *', "man-on-crowning-row", "b8"),
        ('[FEN "W:W46,46:B5"] *', "square-twice", "46"),
        (f'[White "A\n[Black "B"]\n{MOVES}', "damaged-tag", "White"),
        ("1. c3-d4 {never closed\n b6-a5", "unclosed-comment", "line 1"),
        ("1. c3-d4\n(1. a3-b4\nb6-a5 1-0", "unclosed-variation", "line 2"),
        ("1. c3-d4) b6-a5", "stray-bracket", ")"),
        ("1. (1. a3-b4) c3-d4", "stray-bracket", "before any move"),
        ("1. c3-d4 " + "(1. a3-b4 " * 101 + ")" * 101, "nested-too-deep", "100"),
        ("1. c3-d4 " + "(" * 1_000_000, "nested-too-deep", "100"),
        ("1. e4 e5 2. Nf3 *", "not-a-move", "e4"),
        ("1. c3-d4 b6-a55 *", "not-a-move", "b6-a55"),
        ("1. c3-d4 b6-a5 2. - - 3. b2-c3", "not-a-move", "move 2"),
        ("zc3-d4 b6-a5 *", "not-a-move", "zc3-d4"),
        ('[GameType "20"][FEN "W:WK4:B13,20,32,37"] 1. 4x15', "ambiguous-move", "4x27x38x15"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_game_says_why_and_does_not_stop_the_next(text, cause, words):
    bad, good = read_pdn(f"{text}\n\n{GAME}")
    assert (bad.error.cause, bad.error.game) == (cause, 1)
    assert words in str(bad.error)
    assert (good.error, line_of(good), len(good.tags)) == (None, LINE, 2)


def test_fault_in_a_variation_costs_only_the_rest_of_it():
    game = only("1. c3-d4 (1. a3-b4 a7-a5 (1... b6-a5) 2. b2-a3) b6-c5 2. d4:b6 a7:c5")
    assert (game.error.text, line_of(game)) == ("a7-a5", LINE)


def test_variations_nested_a_hundred_deep_are_read():
    game = only("1. c3-d4 " + "(1. a3-b4 " * 100 + ")" * 100)
    assert (game.error, len(game.root.children)) == (None, 101)


def test_long_game_is_read_to_its_end_past_every_draw():
    game = only('[FEN "W:WKc1:BKh2"]\n' + "c1-d2 h2-g1 d2-c1 g1-h2\n" * 500)
    again = only(write_pdn(game)).game()
    assert (again.ply, again.outcome.ply, write_fen(again.position)) == (2000, 8, "W:WKc1:BKh2")


@pytest.mark.parametrize("hop", ["a1 - ", "29 x "])
def test_endless_series_is_not_scanned_again_from_each_square(hop):
    game = only(f"1. c3-d4 {hop * 50_000}{hop[:2]}z")
    assert (line_of(game), game.error.cause) == (["c3-d4"], "no-piece")


def test_line_of_unclosed_quotes_is_not_scanned_again_from_each_tag():
    assert only("[Event“x]" + "[Site“y]" * 40_000).tags == {"Event": "“x", "Site": "“y"}


def test_file_over_the_limit_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "huge.pdn").open("w+b") as file:
        file.truncate((128 << 20) + 1)
        with pytest.raises(LimitError, match="128 MB"):
            read_pdn(file)
        assert file.tell() == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no-games"),
        (b"Dear reader,\nthere is no game here.\n", "no-games"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "not-text"),
    ],
)
def test_file_without_games_is_refused(data, cause):
    with pytest.raises(NotPdnError) as caught:
        list(read_pdn(data))
    assert caught.value.cause == cause


def test_file_stays_open():
    file = io.BytesIO(GAME.encode())
    assert (len(list(read_pdn(file))), file.closed) == (1, False)


def test_file_is_read_game_by_game_with_progress():
    file = io.BytesIO(GAME.encode() * 1000)
    reader = read_pdn(file)
    next(reader)
    assert 0 < reader.progress < 0.1
    progress = [reader.progress for _ in reader]
    assert (progress == sorted(progress), progress[-1], reader.count) == (True, 1, 1000)


FRAGMENTS = [
    *'(){}[]"\\*-!;%.x',
    *["1.", "2.", "1...", "c3-d4", "b6-c5", "d4:b6", "32-28", "1-0", "$3", "word", "+-"],
    *["\n", "\n\n", '[White "A"]', '[FEN "B:Wa1:Bh8"]', '[Result "4-6"]', "4-6", "(ab)"],
]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(" ".join)
    | st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=25).map("".join)
    | st.binary(max_size=60)
)
def test_any_input_gives_games_that_read_back_or_clear_refusals(source):
    try:
        games = list(read_pdn(source))
    except NotPdnError:
        return
    for game in games:
        assert game.error is None or str(game.error).isprintable()
        again = only(write_pdn(game))
        assert (again.error, line_of(again)) == (None, line_of(game))
