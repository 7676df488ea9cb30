import re

import pytest

from shashki.learn.course import endings, lessons, star_games
from shashki.web.ui import i18n
from shashki.web.ui.pronunciation import pronounced
from tools.site import catalogues


@pytest.fixture(scope="module", autouse=True)
def _catalogues():
    for code in catalogues.TRANSLATED:
        i18n.add_catalogue(code, catalogues.compiled(code, "speech"))
    yield
    i18n.use("en")


@pytest.mark.parametrize(
    ("code", "written", "spoken"),
    [
        ("en", "Play a3-b4", "Play A3 to B4."),
        ("en", "a1:c3:e5?", "A1 jumps to C3, E5?"),
        ("en", "32-28 and 28x19 on 10×10", "32 to 28 and 28 jumps to 19 on 10 by 10."),
        ("en", "A 12-move win, 2-0, by cd4: bad", "A 12-move win, 2-0, by C D4: bad."),
        ("ru", "Сыграйте g3-h4.", "Сыграйте же три, аш четыре."),
        ("ru", "Грозит c3:e5: удар", "Грозит цэ три бьёт на е пять: удар."),
        ("ru", "Поле \N{CYRILLIC SMALL LETTER ES}7, ход 28:19", "Поле цэ семь, ход 28 бьёт на 19."),
        ("kk", "b2 шаршысы, a1–h8", "бэ екі шаршысы, а бір, аш сегіз."),
        ("kk", "d6:f4", "дэ алты жеп, эф төрт."),
    ],
)
def test_squares_and_moves_are_said_as_players_say_them(code, written, spoken):
    i18n.use(code)
    assert pronounced([written]) == spoken


def test_each_line_ends_in_a_pause():
    assert pronounced(["White to move", "", "Find it!"]) == "White to move. Find it!"


@pytest.mark.parametrize("code", ["en", "ru", "kk"])
def test_no_text_of_a_lesson_leaves_notation_to_the_voice(code):
    i18n.use(code)
    for lesson in (*lessons(), *endings(), *star_games()):
        texts = [scene.text for scene in lesson.scenes]
        texts += [text for e in lesson.exercises for text in (e.task, e.why, e.point) if text]
        assert not re.findall(r"[a-h][1-8]|\d[-:×]\d", pronounced(each[code] for each in texts))
