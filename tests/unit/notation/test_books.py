"""Problems and games as books, columns and worksheets print them."""

import json

import pytest

from shashki.notation import LeftOut, NotationError, parse_fen, read_pdn, write_fen, write_pdn
from shashki.rules import INTERNATIONAL, VARIANTS

LISTS = "Белые: a3, c3, e3; чёрные: b6, d6, f6"
PIECES = "Wa3,c3,e3:Bb6,d6,f6"
OTHER = "Белые: a1, g1; чёрные: b8, h8"
NUMBERS = "WK5,32,33,37:B7,8,9,K46"


def summary(text):
    """Each game's start and number of plies. Nothing may be wrong or left out."""
    games = list(read_pdn(text))
    assert [(game.error, game.left_out) for game in games] == [(None, ())] * len(games)
    return [(write_fen(game.root.position), game.end.ply) for game in games]


def test_reference_inputs_give_the_reference_results(reference_data):
    folder = reference_data / "books"
    for case in map(json.loads, (folder / "expected.jsonl").read_text("utf-8").splitlines()):
        games = read_pdn((folder / case["file"]).read_bytes())
        for game, wanted in zip(games, case["expect"]["each"], strict=True):
            assert (game.error, game.end.ply) == (None, wanted["plies"]), case["file"]
            assert game.end.position == parse_fen(wanted["fen"], VARIANTS[wanted["variant"]])
            assert game.result == wanted.get("result", game.result)


@pytest.mark.parametrize(
    "text",
    [
        "Белые: a3, c3,\ne3; чёрные: b6,\nd6,\nf6",
        "Белые: a3, c3\ne3 (3); чёрные: b6, d6\nf6 (3).",
        "Белые: a3 c3\ne3\nЧёрные: b6\nd6 f6",
        "Белые: a3, c3, e3\n(3); чёрные: b6, d6\n, f6",
        "Белые:\na3, c3, e3\nЧёрные:\nb6, d6, f6",
        "Белые: a3, c3 и\ne3.\n\nЧёрные: b6,\n\nd6\nи f6.",
        "Белые: a3, c3, e3; чёрные: простые\nb6, d6, f6",
        "Белые (3): a3, c3, e3. Чёрные (3): b6, d6, f6.",
        "Белые: a3, c3, e3 — 3 шашки\nЧёрные: b6, d6, f6 (3 шашки)",
        "Белые: a3, c3, e3; чёрные: b6, d6, f6 (3+3)",
        "Белые (Орлов): a3, c3, e3; дамки: нет\nЧёрные (Ким): b6, d6, f6",
        "Белые простые: А3, С3, Е3\nЧерные простые: В6, Д6, F6",
        "Б. пп. a3, c3, e3; Ч.пп.b6, d6, f6.",
        "Б.: п. a3, п. c3, п. e3. Ч.: пп. b6, d6, f6.",
        "2. Миниатюра В. Орлова - белые: пр. a3, c3, e3 (3); черные: пр. b6, d6, f6(3).",
        "Белыя: простыя a3, c3, e3. Чорныя: b6, d6 і f6. Белыя пачынаюць і выйграюць.",
        "Білі: прості a3, c3, e3; чорні: b6, d6 та f6. Хід білих.",
        "Ақтар: a3, c3, e3 (3). Қаралар: b6, d6 және f6 (3). Ақтар бастап, ұтады.",
        "Ақ тастар: a3, c3, e3\nҚара тастар: b6, d6, f6",
        f"\ufeff{LISTS} (А. Смирнов, 1975). Выигрыш",
        f"№ 9. А. Смирнов\n{LISTS}\nНайдите комбинацию.\nОтвет:",
        f"Задание 2. {LISTS}. White wins",
        f"12. {LISTS} — выигрыш в 3 хода",
        f"12.05.1992\n12.\n{LISTS}\n1 приз, 1992",
        f'[Event "Урок"] {LISTS}',
        f'{LISTS}\n[Event "Урок"]',
    ],
)
def test_forms_of_one_list(text):
    assert summary(text) == [(f"W:{PIECES}", 0)]
    assert summary(f"{text}\n1. cd4 ba5\n{text}\n\n1. ab4") == [(f"W:{PIECES}", n) for n in (2, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Белыя: дамка 5, простыя 32, 33, 37 (4).\nЧорныя: 7, 8, 9, Д46 (4).",
        "Білі: Д5, 32, 33,\n37; чорні: 7, 8\n9, дамка 46",
        "Zwart: 3 schijven op 7, 8, 9 en dam op 46.\nWit: 3 schijven op 32, 33, 37 en 1 dam op 5.",
        "Zwart 7/9, dam 46. Wit 32, 33, 37, dam 5. Wit speelt en wint.",
        "Z: 7 t/m 9, D46\nW: 32, 33, 37, D5",
        "Blancs : pions 32, 33, 37, dame 5. Noirs : 7 à 9 et dame en 46. Trait aux Blancs.",
        "Les Blancs jouent et gagnent.\nNoirs : 7, 8, 9, D 46\nBlancs : 32, 33, 37, D 5",
        "Blancs : 32-33-37, dame 5\nNoirs : 7-8-9, dame 46",
        "Zw. drie schijven op 7, 8, 9 en dam op 46; wit 32, 33, 37, dam 5",
        "Б. Д. 5, пп. 32, 33, 37; Ч. пп. 7-9, Д. 46.",
        "Белые: 32, 33, 37, 5 — дамка; чёрные: 7, 8, 9, 46 (д)",
    ],
)
def test_lists_of_numbers(text):
    assert write_fen(parse_fen(text, INTERNATIONAL)) == f"W:{NUMBERS}"
    assert summary(f"{text}\n1. 33-29\n{text} 1. 32-28") == [(f"W:{NUMBERS}", 1)] * 2


def test_list_of_numbers_is_of_the_large_board():
    (game,) = read_pdn("Белые: 28, 32; чёрные: 9, 17")
    assert (game.variant, game.variant_guessed) == (INTERNATIONAL, True)


@pytest.mark.parametrize(
    ("pieces", "read"),
    [
        ("a3, c1 — простые, g1 — дамка", "a3,c1,Kg1"),
        ("g1-дамка, a3, c1", "a3,c1,Kg1"),
        ("a3, c1, g1 дамка", "a3,c1,Kg1"),
        ("дамка g1, a3, c1 — простые", "a3,c1,Kg1"),
        ("g1 (дамка), a3, c1", "a3,c1,Kg1"),
        ("g1 (Д) a3 c1", "a3,c1,Kg1"),
        ("a3, c1.\nДамка: g1", "a3,c1,Kg1"),
        ("простые a3, c1 (2), дамка g1 (1)", "a3,c1,Kg1"),
        ("a3 — простая, c1, g1 — дамки", "a3,Kc1,Kg1"),
        ("a3; c1 и g1 (дамки)", "a3,Kc1,Kg1"),
        ("c1, g1 — дамки, a3 — простая", "a3,Kc1,Kg1"),
        ("дд. c1, g1, п. a3", "a3,Kc1,Kg1"),
        ("a3, g1 - king, c1 - king", "a3,Kc1,Kg1"),
    ],
)
def test_word_for_a_king_before_or_after_its_squares(pieces, read):
    assert summary(f"Белые: {pieces}; чёрные: b8") == [(f"W:W{read}:Bb8", 0)]
    assert summary(f"Чёрные: b8. Белые: {pieces}") == [(f"W:W{read}:Bb8", 0)]


@pytest.mark.parametrize(
    "words",
    [
        "Ход чёрных",
        "Задание 4. Ход черных.",
        "ХОД ЧЁРНЫХ:",
        "Ход за чёрными",
        "Очередь хода — чёрные",
        "Найдите при ходе черных удар.",
        "Чёрные выигрывают",
        "Чёрные начинают, белые выигрывают.",
        "Белые выигрывают. Ход чёрных.",
        "Найдите комбинацию за чёрных.",
        "Ход Ч.",
        "Чёрные\nначинают",
        "Ход чорных",
        "Чорні починають і виграють",
        "Қаралардың жүрісі",
        "Жүріс қараларда",
        "Black to play and win",
        "Black wins.",
        "Black's move",
        "Zwart aan zet",
        "Trait aux Noirs",
    ],
)
def test_side_to_move_above_beside_or_below_the_list(words):
    for layout in ("{0}\n{1}", "{0}\n\n{1}", "{0} {1}", "{1}. {0}", "{1}\n{0}", "{1}\n\n{0}\n"):
        (game,) = read_pdn(layout.format(words, LISTS))
        assert (write_fen(game.root.position), game.turn_assumed) == (f"B:{PIECES}", False), layout
        assert (game.error, game.left_out) == (None, ())


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("Задание 1\n{0}\nЗадание 2. Ход чёрных.\n{0}\nЗадание 3\n{0}", "WBW"),
        ("Задание 1\n{0}\nХод чёрных.\nЗадание 2\n{0}", "BW"),
        ("№ 1. {0}. Ход чёрных. № 2. {0}. № 3. Ход чёрных. {0}.", "BWB"),
        ("1. {0}\n2. {0}. Ход чёрных\n3. {0}", "WBW"),
        ("Ход белых\n{0}\nХод чёрных\n{0}\nЧёрные выигрывают\n{0}", "WBB"),
        ("{0}\nХод чёрных\n{0}\nХод белых", "BW"),
        ("{0}\n\nХод чёрных\n{0}", "WB"),
        ("{0}\nХод чёрных\n\n{0}", "BW"),
        ("{0}\n1. cd4 ba5\nХод чёрных\n{0}", "WB"),
        ("{0}\n1. cd4 ba5\nЧёрные выигрывают.\n{0}", "WB"),
        ("{0}\n1. cd4 ba5\nЧёрные выигрывают.\n\n{0}", "WW"),
        ("{0}. 1. cd4 ba5. Ход чёрных. {0}", "WB"),
        ("{0}\n1. cd4 ba5 0-2\nХод чёрных\n{0}", "WB"),
    ],
)
def test_side_to_move_between_two_problems_goes_to_its_own(text, turns):
    assert "".join(fen[0] for fen, _ in summary(text.format(LISTS))) == turns


@pytest.mark.parametrize(
    ("text", "turn", "assumed"),
    [
        (LISTS, "W", True),
        ("?:Wa3:Bb6", "W", True),
        ("W:Wa3:Bb6", "W", False),
        (f"{LISTS} 1. cd4", "W", False),
        (f"{LISTS} 1. ba5", "B", False),
        (f"{LISTS}. Чёрные выигрывают. 1. cd4?", "W", False),
        ("Белые: c3; чёрные: e5. 1. d4", "W", True),
        ("Белые: c3; чёрные: e5. 1... d4", "B", False),
    ],
)
def test_side_is_assumed_unless_words_or_moves_settle_it(text, turn, assumed):
    (game,) = read_pdn(text)
    assert (write_fen(game.root.position)[0], game.turn_assumed) == (turn, assumed)


@pytest.mark.parametrize(
    "between",
    [
        "\n",
        " ",
        ".\nЗадание 2.\n",
        ". Задание 2. ",
        "X. № 9 ",
        "\n№ 9\nА. Смирнов, 1975\nНайдите комбинацию.\n",
        " (А. Смирнов)\n9. ",
        "\n9.\n",
        " и выигрыш.\n2-тапсырма\n",
        ". White wins\n* * *\n",
        ";\n",
    ],
)
@pytest.mark.parametrize(
    "solution", ["1. cd4 ba5", "Решение: cd4, ba5", "Ответ:\n1. c3-d4 (b6-a5)"]
)
def test_run_of_problems_without_blank_lines(between, solution):
    text = f"{LISTS}. {solution}{between}{OTHER}\n1. ab2{between}{LISTS}"
    assert summary(text) == [(f"W:{PIECES}", 2), ("W:Wa1,g1:Bb8,h8", 1), (f"W:{PIECES}", 0)]


@pytest.mark.parametrize(
    "solution",
    [
        "1. ed4 (c5:e3) 2. gf4 (e3:g5) 3. h4:b6",
        "1. ed4 (1... c:e3) 2. gf4! (e:g5 вынужденно) 3. h:b6X",
        "ed4 (e3) gf4 (g5) b6+",
        "1. ed4, gf4, b6x.",
        "Решение: d4, f4!, b6×",
        "Ответ: ed4; gf4; b6",
        "1. ed4 2. gf4 3. h:b6",
        "1. ed4, затем 2. gf4 и 3. h:b6 с выигрышем.",
        "1. d4 (e3) f4,\nb6 x",
        "e3-d4, g3-f4, h4:b6",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_solution_with_replies_in_brackets_or_left_out(solution, gap):
    (game,) = read_pdn(f"Белые: a3, e3, g3, h4; чёрные: c5, c7, e7.{gap}{solution}")
    assert (game.error, game.left_out) == (None, ())
    assert (game.end.ply, write_fen(game.end.position)) == (5, "B:Wa3,Kb6:B")
    assert next(read_pdn(write_pdn(game))).end.position == game.end.position


@pytest.mark.parametrize(
    "solution",
    [
        "22, 3x.",
        "1. 22, 3.",
        "1. 22 3x",
        "22! (28) 3",
        "Oplossing: 28-22 (17x28) 32x3.",
        "Решение: 22! 3+",
    ],
)
@pytest.mark.parametrize("gap", [". ", ".\n", "\n", " (3)\n"])
def test_solution_in_numbers(solution, gap):
    text = f"Белые: 28, 32, 37; чёрные: 9, 17, 19{gap}{solution}"
    problem = "W:W28,32,37:B9,17,19", 3
    assert summary(text) == summary(f"{text} Выигрыш.") == [problem]
    assert summary(f"{text.rstrip('.')}. 2. {text}") == [problem] * 2


def test_reply_that_is_not_forced_is_never_guessed():
    (game,) = read_pdn(f"{LISTS}. 1. cd4, ab4")
    assert (game.error.text, game.end.ply) == ("ab4", 1)


def test_bracket_stays_a_variation_where_it_can_be_one():
    (game,) = read_pdn("1. cd4 (1. ab4) (b6-a5) 2. bc3 (fg5)")
    assert (game.error, game.end.ply, len(game.root.children)) == (None, 4, 2)


@pytest.mark.parametrize(
    "text",
    [
        "1. c3-d4, f6-e5; Размен. 2. d4:f6, g7:e5;",
        "1. c3-d4 f6-e5 ; размен в центре; 2. d4:f6 g7:e5",
        "1. c3-d4; хорошо; f6-e5;\n\nТеперь бой. 2. d4:f6 g7:e5",
        "1. c3-d4 Лучший ход. 1. . . f6-e5 2. d4:f6\n\n2 . . . g7:e5",
        "1. c3-d4\nСильный ход, за которым следует\n1. . . f6-e5 2. d4:f6 2…, g7:e5",
        "1. c3-d4 f6-e5 [размен] 2. d4:f6 g7:e5 — (Москва, 1950) №12 👍",
        "Белые:\nИванов\nЧёрные:\nПетров\n1. c3-d4 f6-e5 2. d4:f6 g7:e5",
        "1. c3-d4 5 минут f6-e5 2. d4:f6 g7:e5",
        "1. c3-d4 f6-e5\nБелые: что теперь?\n2. d4:f6 g7:e5",
    ],
)
def test_words_between_moves_cost_no_move(text):
    assert [plies for _, plies in summary(text)] == [4]


@pytest.mark.parametrize(
    "heading",
    [
        "Иванов (кмс) – Петров (кмс)",
        "Иванов (1 разряд) — Петров (Алматы)",
        "Партия 12. Иванов(мс)-Петров(гр.)",
        "Иванов–Петров",
        "Wit: Иванов – Zwart: Петров",
    ],
)
def test_heading_with_titles_gives_the_names(heading):
    games = read_pdn(f"{heading}\n1. cd4 ba5\n" * 2)
    assert [(g.tags, g.end.ply) for g in games] == [({"White": "Иванов", "Black": "Петров"}, 2)] * 2


def test_tag_given_twice_is_one_game_and_the_second_value_is_left_out():
    (game,) = read_pdn('[Event "A"]\n[White "B"]\n[Event "A"]\n[White "C"]\n\n1. cd4 *')
    assert (game.tags, game.left_out) == (
        {"Event": "A", "White": "B"},
        (LeftOut(4, '[White "C"]'),),
    )
    assert len(summary('[FEN "W:Wa1:Bb8"]\n[FEN "W:Wc1:Bb8"]')) == 2
    assert len(summary('[Round "1"][FEN "W:Wa1:Bb8"]\n\n[FEN "W:Wa1:Bb8"] 1. ab2')) == 1


@pytest.mark.parametrize(
    "position",
    [
        "Białe: 32, 33, 37\nCzarne: 7, 8, 9",
        "Brancas: 32-33-37-38\nPretas: 7-8-9-18",
        "Weiß: 32, 33. Schwarz: 17, 18.",
        "Brancas 32 33 37 / Pretas 7 8 9",
        "B : 32, 33, 37\nN : 7, 8, 9",
        "Baltie: c3, e3; melnie: b6",
        "Белые: 32, 33, 37; синие: 7, 8, 9",
        "Белые: 32, 33 (3); чёрные: 18",
        "Белые: 32, 33, туры 37, 38; чёрные: 18",
        "Белые: 32, 33\nа также 37, 38, 39\nЧёрные: 18",
    ],
)
@pytest.mark.parametrize("before", ["", "1. cd4 ba5\n", "1. cd4 ba5 *\n\n"])
@pytest.mark.parametrize("after", ["", "\n1. 32-28 18-22", " 1. 32-28 18-22"])
def test_list_that_is_not_understood_is_an_error_that_names_its_line(position, before, after):
    *sound, game = read_pdn(f"{before}{position}{after}")
    assert [(each.error, each.end.ply) for each in sound] == [(None, 2)] * bool(before)
    assert game.end.ply == 0
    assert 0 < game.error.line - before.count("\n") <= position.count("\n") + 1


def test_table_above_a_game_with_tags_is_no_list_of_pieces():
    (game,) = read_pdn('Иванов  2 1 2 1\n\n[White "Иванов"]\n1. cd4 *')
    assert (game.error, game.end.ply) == (None, 1)


def test_damaged_game_does_not_swallow_the_next_list():
    bad, good = read_pdn(f'[White "A\n1. cd4\n{LISTS}\n1. cd4')
    assert (bad.error.cause, write_fen(good.root.position)) == ("damaged-tag", f"W:{PIECES}")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{LISTS}. Как выиграть шашку d6?", "d6"),
        (f"Последний ход белых\n{LISTS}", "белых"),
        (f"Ход чёрных\nW:{PIECES}", "чёрных"),
        ("Ход чёрных\n1. cd4 ba5", "чёрных"),
        pytest.param(f"{'слово ' * 400}и поле d4\n1. cd4", "d4", id="long heading"),
        ("Дебют 1.c3-d4\n1. c3-d4 b6-a5", "c3-d4"),
        ("1. cd4 ba5 ; или fg5\n2. bc3", "fg5"),
        ("1. cd4 ba5\n% 2. bc3", "bc3"),
        ("1. cd4 ba5 Теперь грозит 2. dc5", "dc5"),
        ("1. cd4 (грозит 2. dc5) ba5", "dc5"),
        ("1. cd4 ba5 2-0 после bc3", "bc3"),
        ("1. 32-28 Слабо поле 33.", "33"),
        ("1. cd4 ba5, и белые шашки c1, e1 не у дел.", "c1"),
        ('[White "\ufffd"] 1. cd4', "\ufffd"),
    ],
)
def test_what_is_in_no_position_and_no_line_is_reported(text, said):
    (game,) = read_pdn(text)
    assert game.error is None
    assert [said in each.text for each in game.left_out] == [True]


def test_position_alone_leaves_nothing_out():
    for text in (f"{LISTS}. И ещё h2", f"{LISTS}. {OTHER}", f"{LISTS}. 1. cd4"):
        with pytest.raises(NotationError):
            parse_fen(text)


def test_words_round_a_problem_are_its_comment_up_to_the_solution():
    (game,) = read_pdn(f"№ 4. Ход белых.\n{LISTS}.\nНайдите удар.\nРешение: жертва. 1. cd4")
    assert game.root.comment == "№ 4. Найдите удар."
