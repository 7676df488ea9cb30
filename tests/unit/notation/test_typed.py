"""Games and positions as people type them, and as books print them."""

import json

import pytest

from shashki.notation import (
    AmbiguousMoveError,
    NotationError,
    parse_fen,
    parse_move,
    read_pdn,
    write_fen,
    write_pdn,
)
from shashki.rules import BRAZILIAN, INTERNATIONAL, RUSSIAN, VARIANTS, Position

MOVES = "1. c3-d4 b6-c5 2. d4:b6 a7:c5"
LINE = ["c3-d4", "b6-c5", "d4:b6", "a7:c5"]
POSITION = "W:Wa3,Ke1,h2:Bd6,g7"


def only(text, variant=RUSSIAN):
    (game,) = read_pdn(text, variant)
    assert game.error is None
    return game


def line_of(game):
    return [str(node.move) for node in game.root.main_line()]


def comments(game):
    return [text for node in game.root.main_line() for text in (node.lead_in, node.comment) if text]


def test_reference_inputs_give_the_reference_results(reference_data):
    folder = reference_data / "typed"
    for case in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        data, expected = (folder / case["file"]).read_bytes(), case["expect"]
        variant = INTERNATIONAL if "international" in case["command"] else RUSSIAN
        if "lines" in expected:
            positions = [parse_fen(line, variant) for line in data.decode().splitlines()]
            assert positions == [parse_fen(each["position"], variant) for each in expected["lines"]]
            continue
        for game, wanted in zip(read_pdn(data), expected["each"], strict=True):
            assert (game.error, game.end.ply) == (None, wanted["plies"]), case["file"]
            assert game.end.position == parse_fen(wanted["fen"], VARIANTS[wanted["variant"]])
            assert game.result == wanted.get("result", game.result)
            assert wanted.get("tags", {}).items() <= game.tags.items()


@pytest.mark.parametrize(
    "text",
    [
        "Белые: дамка e1, простые a3, h2; чёрные: d6, g7",
        "белые: a3, h2, Д e1 (3); черные: пр. d6, g7 (2).",
        "Белые — аЗ, h2, Де1. Чёрные — Д6, g7. Белые начинают и выигрывают.",
        "Б: a3 h2 e1 (дамка)  Ч: d6 g7",
        "Чёрные: шашки d6 и g7. Белые: дамка на e1, шашки a3 и h2. Ход белых",
        "№ 12. Этюд. Бел.: дам. e1; пр. a3, h2. Чёрн.: d6, g7.",
        "White: a3, h2, king e1; Black: d6, g7. White to play and win.",
        "White king on e1, men on a3 and h2. Black men on d6 and g7.",
        "W: a3, h2, Ke1; B: d6, g7",
        "Ақтар: a3, h2, дамка e1; қаралар: d6, g7. Ақтардың жүрісі",
        "?:Wa3,Ke1,h2:Bd6,g7",
        "W:W:Wa3,Ke1,h2:Bd6,g7",
        "W:WaЗ,Kel,h2:BД6,g7",
    ],
)
def test_forms_of_a_position_alone_and_above_its_moves(text):
    assert write_fen(parse_fen(text)) == POSITION
    for gap in (" ", "\n", "\n\n"):
        games = read_pdn(f"{text}{gap}1. a3-b4\n\n{text}{gap}1. h2-g3 g7-h6")
        assert [(g.error, write_fen(g.root.position), g.end.ply) for g in games] == [
            (None, POSITION, 1),
            (None, POSITION, 2),
        ]


@pytest.mark.parametrize(
    ("text", "variant", "fen"),
    [
        ("Белые: дамки a1, c1; чёрные: h8. Ход чёрных", RUSSIAN, "B:WKa1,Kc1:Bh8"),
        ("Белые: Д a1, c1; чёрные: h8", RUSSIAN, "W:WKa1,c1:Bh8"),
        ("Белые: Д a1, c1, простая e1; чёрные: h8", RUSSIAN, "W:WKa1,Kc1,e1:Bh8"),
        ("Black to move. White: kings a1, c1; Black: h8", RUSSIAN, "B:WKa1,Kc1:Bh8"),
        ("Белые: 31, 32, Д4 (3); чёрные: 1-3", INTERNATIONAL, "W:WK4,31,32:B1,2,3"),
        ("W:B:W27,K44:B8", INTERNATIONAL, "B:W27,K44:B8"),
    ],
)
def test_kings_and_the_side_to_move(text, variant, fen):
    assert write_fen(parse_fen(text, variant)) == fen


def test_position_on_several_lines_and_a_first_move_that_shows_whose_turn_it_is():
    lists = "Белые: a3, h2\nЧёрные: d6, g7\n"
    for text in (f"{lists}Ход чёрных\n", f"{lists}1... g7-h6", '[FEN "?:Wa3,h2:Bd6,g7"] 1. g7-h6'):
        assert write_fen(only(text).root.position) == "B:Wa3,h2:Bd6,g7"
    assert line_of(only(f'[FEN "?"] {MOVES}')) == LINE


@pytest.mark.parametrize(
    "position",
    [
        "Белые: a3, e3, c3",
        "Белые: a3, c3 (3); чёрные: b6",
        "Белые: a3, ферзь c3; чёрные: b6",
        "Белые: a3, c4; чёрные: b6",
        "Белые: a3, c3; чёрные: b6. Ход белых. Ход чёрных",
        "a3, c3, e3 против b6, d6",
        "Диаграмма 5: W:Wa3,c3:Bb6,zz",
    ],
)
def test_position_that_cannot_be_read_is_never_passed_over(position):
    (game,) = read_pdn(f"{position}\n1. c3-d4 b6-a5")
    assert (
        game.error.cause
        in ("not-a-fen", "one-side", "unknown-word", "wrong-count", "no-such-square"),
        game.end.ply,
    ) == (True, 0)


@pytest.mark.parametrize(
    "text",
    [
        '[[White "А"] [Black "Б"] {}',
        '[[White "А"]]\n[Black "Б"]\n{}',
        'Партия 3 [White "А"] [Black "Б"]\n{}',
        "Белые: А\nЧёрные: Б\n\n{}",
        "White: А, Black: Б\n{}",
        "Белые — А; чёрные — Б\n{}",
        '[White "А"]\\r\n[Black "Б"]\\r\n\\r\n{}\\r',
        '[White "А"]\\n[Black "Б"]\\r\\n\\n{}\\n',
    ],
)
@pytest.mark.parametrize("between", ["\n\n", " 1-0\n"])
def test_names_are_kept(text, between):
    games = read_pdn(between.join([text.format(MOVES)] * 2))
    assert [(g.error, g.tags, line_of(g)) for g in games] == [
        (None, {"White": "А", "Black": "Б"}, LINE)
    ] * 2


def test_tags_after_words_after_a_result_begin_the_next_game():
    games = read_pdn(f'{MOVES} 1-0 следующая [White "А"] {MOVES}')
    assert [game.tags for game in games] == [{}, {"White": "А"}]


def test_backslash_and_look_alikes_in_tags_and_comments_are_text():
    game = only(f'[Site "C:\\new Ь6-а5"] {MOVES} {{Ь6-а5 \\n}}')
    assert (game.tags["Site"], game.end.comment) == ("C:\\new Ь6-а5", "Ь6-а5 \\n")


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Белые сдались.", "0-1"),
        ("и чёрные сдались", "1-0"),
        ("Черные сдались ввиду 3. a3-b4.", "1-0"),
        ("Ничья.", "1/2-1/2"),
        ("Соперники согласились на ничью", "1/2-1/2"),
        ("Победа чёрных!", "0-1"),
        ("Black resigned.", "1-0"),
        ("White wins", "1-0"),
        ("Draw agreed", "1/2-1/2"),
        ("Ничья была рядом.", "*"),
        ("Белые выиграли шашку.", "*"),
        ("Если бы белые сдались", "*"),
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_result_in_words(words, result, gap):
    first, second = read_pdn(f"{MOVES}{gap}{words}\n\n{MOVES}{gap}{words}")
    for game in (first, second):
        assert (game.error, line_of(game), game.result) == (None, LINE, result)
    assert second.end.comment == words


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1. cd4. Занимая центр, как учат. 1... bc5 2. d:b6 a:c5", "Занимая центр, как учат."),
        ("1. cd4 хороший ход bc5 2. d:b6 a:c5", "хороший ход"),
        ("1. cd4\n\nA fine move\n\n1... bc5 2. d:b6 a:c5 X", "A fine move"),
        ("1. cd4 Спокойнее 1. ab4. 1... bc5 2. d:b6 a:c5", "Спокойнее 1. ab4."),
        ("1. cd4 Грозит 2. dc5. 1... bc5 2. d:b6 a:c5", "Грозит 2. dc5."),
        ("1. cd4 Если 1... fe5 то 2. d:f6. 1... bc5 2. d:b6 a:c5", "Если 1... fe5 то 2. d:f6."),
        (
            "1. cd4 bc5 Нападая на d4 — так играли в 1950 году. 2. d:b6 a:c5",
            "Нападая на d4 — так играли в 1950 году.",
        ),
        ("1. cd4 bc5 2. d:b6 a:c5 с идеей ab4.", "с идеей ab4."),
        ("1. cd4 bc5 2. d:b6 a:c5 Теперь грозит 3. ab4", "Теперь грозит 3. ab4"),
        ("1. cd4 (грозит 2. dc5) bc5 2. d:b6 a:c5", "грозит 2. dc5"),
        ("1. cd4 bc5 Далее: 2. d:b6 a:c5", "Далее:"),
    ],
)
def test_prose_becomes_a_comment_with_the_moves_that_it_only_mentions(text, said):
    game = only(text)
    assert (line_of(game), comments(game)) == (LINE, [said])
    assert write_pdn(only(write_pdn(game))) == write_pdn(game)


@pytest.mark.parametrize(
    "bracket", ["(лучше 1…fg5)", "(лучше fg5, с игрой)", "(better 1... f6-g5!)"]
)
def test_bracketed_advice_is_a_variation(bracket):
    game = only(f"1. cd4 bc5 {bracket} 2. d:b6 a:c5")
    other = game.root.children[0].children[1]
    assert (line_of(game), str(other.move), other.lead_in) == (
        LINE,
        "f6-g5",
        bracket.split()[0][1:],
    )


@pytest.mark.parametrize(
    "text", ["1. cd4 Хорошо. 2. dc5 fg5", "1. cd bc5", "1. cd4 Хорошо. 1... b6-a55"]
)
def test_prose_hides_no_fault(text):
    assert next(read_pdn(text)).error


@pytest.mark.parametrize(
    "text",
    ["l. сЗ-Д4 Ь6-с5 2. д4:В6 а7:с5", "1. c3xd4 b6:c5 2. d4-b6 a7-c5", "1. cd4 bc5 2. b6 a:c5"],
)
def test_look_alikes_stray_capture_signs_and_landing_squares(text):
    assert line_of(only(text)) == LINE


def test_landing_square_that_two_moves_reach_is_not_guessed():
    assert str(parse_move("h4", Position.start())) == "g3-h4"
    with pytest.raises(AmbiguousMoveError, match="c3-d4 or e3-d4"):
        parse_move("d4", Position.start())


def test_ambiguous_move_is_settled_by_a_later_one_or_not_at_all():
    assert line_of(only("1. d4 ba5 2. bc3 (2. gh4) fg5"))[0] == "c3-d4"
    with pytest.raises(NotationError, match="ambiguous"):
        raise next(read_pdn("1. d4 ba5 2. gh4 hg5")).error


@pytest.mark.parametrize(
    ("corner", "moves"),
    [("W,8,8,N0", "10-14 21-17"), ("W,8,8,N1", "11-15 24-20"), ("B,8,8,N3", "10-14 21-17")],
)
def test_game_type_says_where_square_1_is(corner, moves):
    game = only(f'[GameType "26,{corner},0"] [FEN "W:W1-12:B21-32"] 1. {moves}')
    assert (game.root.position, line_of(game)) == (Position.start(BRAZILIAN), ["c3-d4", "b6-a5"])
    assert line_of(only(f'[GameType "26,{corner},0"] 1. 22-18 9-13')) == ["c3-d4", "b6-a5"]


def test_game_that_is_read_in_another_variant_says_so():
    games = read_pdn(f'{MOVES} * 1. 32-28 * [GameType "20"] 1. 32-28 *')
    assert [game.variant_guessed for game in games] == [False, True, False]


@pytest.mark.parametrize("text", [POSITION, "Белые: a3, Д e1, h2;\nчёрные: d6, g7."])
def test_positions_one_under_another_are_so_many_games(text):
    games = read_pdn(f"{text}\n" * 3)
    assert [(g.error, write_fen(g.root.position)) for g in games] == [(None, POSITION)] * 3


@pytest.mark.parametrize("end", [" 2-0", "", "\n\nЧёрные сдались."])
def test_a_heading_with_two_names_gives_the_players_of_the_game_below_it(end):
    moves = "1. c3-d4 b6-a5" + end
    text = f"Иванов — Петров\nМосква, 1950\n{moves}\n\nА. Ким - Әбенов Н.\n\n{moves}\n\n{moves}"
    players = [(game.tags.get("White"), game.tags.get("Black")) for game in read_pdn(text)]
    assert players == [("Иванов", "Петров"), ("А. Ким", "Әбенов Н."), (None, None)]


def test_two_names_never_replace_a_tag_nor_cut_a_game_that_mentions_them():
    text = '[White "Ким"]\n\nИванов — Петров\n1. c3-d4 b6-a5\n\nСоков — Блиндер, 1938\n\n2. d4-c5'
    first, second = read_pdn(text + "\n\n1. g3-h4 b6-a5")
    assert (first.tags, first.game().ply, first.error, second.tags) == (
        {"White": "Ким"},
        3,
        None,
        {},
    )


@pytest.mark.parametrize(
    ("rest", "tags"),
    [
        (", первенство клуба, 2024", {"Event": "первенство клуба", "Date": "2024.??.??"}),
        (" (Алматы, 1975 г.)", {"Event": "Алматы", "Date": "1975.??.??"}),
        (", 1950", {"Date": "1950.??.??"}),
        (", финал", {"Event": "финал"}),
    ],
)
def test_the_rest_of_a_heading_gives_the_event_and_the_year(rest, tags):
    (game,) = read_pdn(f"Иванов - Петров{rest}\n1. c3-d4 b6-a5")
    assert (game.tags, game.error) == ({"White": "Иванов", "Black": "Петров", **tags}, None)
