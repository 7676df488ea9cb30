"""Known problems and games, laid out at random: each square, move and side is accounted for."""

import os
import re
from dataclasses import replace
from random import Random
from textwrap import fill

import pytest

from shashki.notation import read_pdn
from shashki.notation.moves import meanings, short_text
from shashki.rules import INTERNATIONAL, RUSSIAN, Color, Position

SEEDS = range(40 if os.environ.get("SHASHKI_LONG_TESTS") else 1)
#: White, Black, a king, kings, men, and two ways to say that a side is to move.
LANGUAGES = [
    ("Белые", "чёрные", "дамка", "дамки", "простые", "{} начинают.", "{} выигрывают."),
    ("Белые", "Черные", "дам.", "дд.", "пп.", "Ходят {}", "{} начинают и делают ничью"),
    ("Белыя", "Чорныя", "дамка", "дамкі", "простыя", "{} пачынаюць.", "{} выйграюць."),
    ("Білі", "Чорні", "дамка", "дамки", "прості", "Починають {}.", "{} виграють."),
    ("Ақтар", "Қаралар", "дамка", "дамкалар", "жай", "{} жүреді.", "{} ұтады."),
    ("White", "Black", "king", "kings", "men", "{} to move.", "{} wins."),
    ("Wit", "Zwart", "dam", "dammen", "schijven", "{} aan zet.", "{} wint."),
    ("Blancs", "Noirs", "dame", "dames", "pions", "Trait aux {}.", "Les {} gagnent."),
]
UNKNOWN = ("Białe", "Czarne", "damka", "damki", "piony", "Ruch: {}.", "{} wygrywają.")
NUMBERS = ["Задание {}.", "Задание {}", "№ {}", "{}.", "Problem {}:", "№{}. А. Смирнов"]
WORDS = ["Найдите комбинацию.", "(А. Смирнов, 1975)", "Выигрыш.", "Een mooi slot."]


def played(random, position, plies):
    line = []
    while position.legal_moves and len(line) < plies:
        line.append((position, random.choice(position.legal_moves)))
        position = position.play(line[-1][1])
    return line, position


def problem(random):
    """A start and a line from it."""
    while True:
        start = Position.start(random.choice([RUSSIAN, INTERNATIONAL]))
        _, start = played(random, start, random.randint(20, 70))
        if start.legal_moves and start.white and start.black:
            return start, played(random, start, random.choice([0, 1, 3, 6]))[0]


def side_list(random, start, side, language):
    names = start.variant.board.names
    kings, men = list(names(side & start.kings)), list(names(side & ~start.kings))
    random.shuffle(men)
    comma, form = random.choice([", ", ", ", ",", " "]), random.choice(["{1} {0}", "{0} — {1}"])
    groups = [form.format(comma.join(men), language[4])] * bool(men)
    if random.random() < 0.5:
        groups = [comma.join(men)] * bool(men) + [f"{language[2]} {each}" for each in kings]
    elif kings:
        groups.append(form.format(comma.join(kings), language[2 if len(kings) == 1 else 3]))
        random.shuffle(groups)
    count = f" ({side.bit_count()})"
    return ", ".join(groups) + random.choice([count, "" if comma != " " else count])


def solution(random, line):
    style, words = random.choice(["plain", "brackets", "forced"]), []
    for index, (position, move) in enumerate(line):
        forms = [str(move), short_text(move, position), move.end]
        text = random.choice([form for form in forms if meanings(form, position) == [move]])
        if not index % 2:
            words.append(f"{index // 2 + 1}. {text}{random.choice(['', '', '!'])}")
        elif style == "plain":
            words.append(text + random.choice(["", "", ";", "; Тихий ход."]))
        elif style == "brackets" or len(position.legal_moves) > 1 or index == len(line) - 1:
            words.append(f"({move})")
    return random.choice(["", "Решение: ", "Ответ:\n"]) + " ".join(words) if words else ""


def laid_out(random, number, start, line, language):
    sides = [(language[0], start.white), (language[1], start.black)]
    turn = random.choice(language[5:]).format(sides[start.turn is Color.BLACK][0])
    random.shuffle(sides)
    lists = [f"{name}: {side_list(random, start, side, language)}" for name, side in sides]
    lists = random.choice(["; ", ". ", ".\n"]).join(lists) + "."
    width = random.choice([25, 45, 200])
    lists = "\n".join(fill(part, width, break_long_words=False) for part in lists.split("\n"))
    parts = [lists, *random.sample(WORDS, random.randint(0, 2))]
    parts.insert(random.randint(0, 1), turn)
    parts = [random.choice(NUMBERS).format(number), *parts, solution(random, line)]
    return "".join(part + random.choice([" ", "\n", "\n", "\n\n"]) for part in parts) + "\n"


def content(game):
    return game.root.position, [node.move for node in game.root.main_line()]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_page_of_problems_is_read_whole(seed):
    random = Random(seed)
    for _ in range(40):
        problems = [problem(random) for _ in range(3)]
        language = random.choice(LANGUAGES)
        text = "".join(laid_out(random, n, *each, language) for n, each in enumerate(problems, 1))
        games = list(read_pdn(text))
        assert [(g.error, g.left_out, g.turn_assumed) for g in games] == [(None, (), False)] * 3, (
            text
        )
        wanted = [(start, [move for _, move in line]) for start, line in problems]
        assert list(map(content, games)) == wanted, text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_list_in_unknown_words_never_becomes_a_game_from_the_opening(seed):
    random = Random(seed)
    for _ in range(40):
        start, _ = problem(random)
        opening = solution(random, played(random, Position.start(start.variant), 4)[0])
        if max(start.white.bit_count(), start.black.bit_count()) > 3:
            text = laid_out(random, 1, start, [], UNKNOWN) + opening
            assert all(game.error for game in read_pdn(text)), text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stray_square_move_or_side_is_taken_reported_or_an_error(seed):
    random = Random(seed)
    for _ in range(150):
        start, line = problem(random)
        board, text = start.variant.board, laid_out(random, 1, start, line, LANGUAGES[0])
        square, other = random.sample(board.names(board.mask & ~start.white & ~start.black), 2)
        contrary = "Ход белых" if start.turn is Color.BLACK else "Ход чёрных"
        strays = [f"{square}-{other}", contrary, f"Д{square}" if board.numeric else square]
        stray, at = random.choice(strays), random.choice(list(re.finditer(r"\s", text))).start()
        spoilt = text[:at] + random.choice([" {}", " и ещё {}", "\n{}\n"]).format(stray) + text[at:]
        games = list(read_pdn(spoilt))
        if not any(game.error or game.left_out for game in games):
            (game,) = games
            nodes = [game.root, *game.root.main_line()]
            if stray == contrary:
                assert game.root.position == replace(start, turn=start.turn.other), spoilt
            else:
                in_line = any(node.move.end in (square, other) for node in nodes[1:])
                assert in_line or game.root.position.piece_at(square), spoilt
