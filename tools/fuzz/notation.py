"""FEN, move text and PDN."""

from __future__ import annotations

import math
import re
from random import Random

from shashki.notation import (
    NotationError,
    PdnGame,
    parse_fen,
    parse_move,
    read_pdn,
    write_fen,
    write_pdn,
)
from shashki.notation.decoding import CODE_PAGES
from shashki.notation.limits import MAX_CHARACTERS, MAX_MOVES, MAX_PLIES
from shashki.rules import Position, Variant
from tools.fuzz import samples
from tools.fuzz.mutation import pump, spoil_bytes, spoil_text
from tools.fuzz.running import Reader

FEN_WORDS = (*":,.-WBKкВ ", "1-50", "K1-20", "a1", "h8", "46", ":H0:F1", '[FEN "', '"]')
FEN_WORDS += ("Белые: ", " чёрные: ", "дамки ", "Д", " (3)", "?", "king ")
PDN_WORDS = (
    *'(){}[]"“”\\*-–:x×!?;%.…$, \n',
    *("\n\n", "1. ", "1... ", "1. - -", "\n999999. ", "$255", "(?)", "+-", "(so)", "{so}", "word"),
    *(" 1-0 ", " ½-½ ", " 4-6 ", " c3-d4 ", " cd4 ", " 32-28 ", "a1 - ", "12 x ", "(1. a3-b4 "),
    *(
        " Лучше ",
        " если ",
        ". ",
        " Белые сдались. ",
        "Белые: a3, Д c3; ",
        "чёрные: b6. ",
        "Ход чёрных",
    ),
    *(
        "\nЗадание 2. ",
        "№ 9 ",
        " Решение: ",
        " — дамка",
        "Wit: 32, 33,\n",
        " (5)",
        "(b6-a5)",
        " 3x",
    ),
    *("Чорныя: 7, 8", " Чёрные выигрывают ", "2. . . ", "Иванов (кмс) – Петров", "Białe: 1, 2, 3"),
    *(
        "\\r",
        "\\n",
        "[[",
        " X ",
        " d4 ",
        "сЗ-Ь4",
        "(лучше ",
        '[GameType "26,W,8,8,N0,0"]',
        "?:W:B1",
    ),
    *('[Event "x"]', "[Round 3]", "[Site“x]", '[ǰ "x"]', '[Result "4-6"]', '[GameType "21"]'),
    *('[FEN "B:WKa1:BKh2"]', "\nW:W31-50:B1-20\n", '[Variant "Brazilian"]', "/FEN "),
)
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866")
LINE_ENDS = ("\n", "\r\n", "\r")
TITLES = ("Иванов — Петров, 1950", "Club championship 2024-25 (final)", "Партия 1.", "```")
_GAMES_WRITTEN = 10
_FEWER_MOVES = MAX_MOVES // 10
_LAST_GAME = '[Event "x"]\n1. c3-d4 *'


def assert_clear(error: NotationError) -> None:
    message = str(error)
    assert message.isprintable(), "the refusal is not one clean line"
    assert 0 < len(message) < 1000, "the refusal is too long to read"


def assert_reads_back(game: PdnGame) -> None:
    text = write_pdn(game)
    (again,) = read_pdn(text)
    assert again.error is None, again.error
    assert _content(again) == _content(game), "the game has changed"
    assert write_pdn(again) == text, "the game is written differently"


def _content(game: PdnGame) -> list[object]:
    found: list[object] = [game.result, game.draws, game.root.position]
    pending = [game.root]
    while pending:
        node = pending.pop()
        found.append((node.move, node.nags, len(node.children)))
        pending += node.children
    return found


def _make_fen(random: Random) -> tuple[str, Variant]:
    position = samples.position(random)
    variant = position.variant if random.random() < 0.9 else samples.variant(random)
    return spoil_text(random, write_fen(position), FEN_WORDS), variant


def _check_fen(text: str, variant: Variant) -> bool:
    try:
        position = parse_fen(text, variant)
    except NotationError as error:
        assert_clear(error)
        return False
    assert parse_fen(write_fen(position), variant) == position
    for move in position.legal_moves[:5]:
        assert parse_move(str(move), position) == move
    return True


def _make_move(random: Random) -> tuple[str, Position]:
    position = samples.position(random)
    squares = random.choice([move.route.squares for move in position.legal_moves] or [("a1",)])
    named = [square for square in squares if random.random() < 0.8]
    words = (*"-–:x×!? ", *random.sample(position.variant.board.numbered, 5))
    return spoil_text(random, random.choice("-:x").join(named), words), position


def _check_move(text: str, position: Position) -> bool:
    try:
        move = parse_move(text, position)
    except NotationError as error:
        assert_clear(error)
        return False
    assert move in position.legal_moves
    assert parse_move(str(move), position) == move
    return True


def spoilt_pdn(random: Random) -> str:
    games = [samples.pdn(random) for _ in range(random.choice((1, 1, 2)))]
    if random.random() < 0.3:
        games = [re.sub(r"\[(?!FEN).*\n", "", game) for game in games]
    if random.random() < 0.1:
        games.append("".join(random.choices(PDN_WORDS, k=random.randint(1, 20))))
    return spoil_text(random, "\n".join(games), PDN_WORDS)


def _make_pdn(random: Random) -> tuple[bytes | str, Variant]:
    text = spoilt_pdn(random)
    data = text.replace("\n", random.choice(LINE_ENDS)).encode(random.choice(ENCODINGS), "replace")
    sources = (text, data, data, data, spoil_bytes(random, data))
    return random.choice(sources), samples.variant(random)


def _make_long_pdn(random: Random) -> tuple[str, Variant]:
    text = random.choice((samples.pdn(random), "1. c3-d4 ", "1. 32-28 ", '[Event "x"]\n'))
    return pump(random, text, PDN_WORDS), samples.variant(random)


def _check_pdn(source: bytes | str, variant: Variant) -> bool:
    sound = True
    try:
        for index, game in enumerate(read_pdn(source, variant)):
            if game.error:
                sound = False
                assert_clear(game.error)
            assert all(each.text.isprintable() and len(each.text) < 200 for each in game.left_out)
            # The part before a fault can be kept too.
            if index < _GAMES_WRITTEN:
                assert_reads_back(game)
    except NotationError as error:
        assert_clear(error)
        return False
    return sound


def _make_oversized_pdn(random: Random) -> tuple[bytes]:
    """A game of legal moves or of plain text, around one of the limits or far past it."""
    scale = random.choice((0.01, 0.999, 1.001, 5))
    gap = random.choice((" ", "\n"))
    cycle = f"c1-d2 h2-g1 d2-c1 g1-h2{gap}"
    words = random.choice(("x", "so ", "я ", "\U0001f600")) * 30 + gap
    head, part, count, tail = random.choice(
        (
            ("", cycle, MAX_PLIES / 4, ""),
            ("c1-d2 (", cycle, MAX_PLIES / 4, ")"),
            ("c1-d2 ", f"({cycle * 100})", _FEWER_MOVES / 400, ""),
            ("c1-d2 {", words, MAX_CHARACTERS / len(words), "}"),
            ("c1-d2 ", f"{{{words}}}", MAX_CHARACTERS / (len(words) + 2), ""),
        )
    )
    text = f'[FEN "W:WKc1:BKh2"]\n{head}{part * math.ceil(count * scale)}{tail} *\n{_LAST_GAME}'
    return (text.encode(random.choice(ENCODINGS[:3])),)


def _check_oversized_pdn(data: bytes) -> bool:
    game, last = read_pdn(data, max_moves=_FEWER_MOVES)
    assert (last.error, last.end.ply) == (None, 1), "the next game is lost"
    nodes = [game.root]
    for node in nodes:
        nodes += node.children
    assert len(nodes) - 1 <= _FEWER_MOVES
    assert max(node.ply for node in nodes) <= MAX_PLIES
    assert sum(len(node.comment) for node in nodes) <= MAX_CHARACTERS
    if game.error:
        assert game.error.cause == "game-too-long", game.error
        assert_clear(game.error)
    return not game.error


def _make_resaved(random: Random) -> tuple[bytes, str | None, list[str]]:
    """The same games, as another editor or typist would leave them."""
    games = [samples.pdn(random) for _ in range(random.randint(1, 3))]
    text = "\n".join(_retyped(random, game) for game in games)
    encoding = random.choice(ENCODINGS)
    data = text.replace("\n", random.choice(LINE_ENDS)).encode(encoding, "replace")
    # A few letters do not always tell their code page, so the player names it.
    return data, encoding if encoding in CODE_PAGES else None, games


def _retyped(random: Random, game: str) -> str:
    tags, _, moves = game.partition("\n\n")
    case = random.choice((str, str.upper, str.lower))
    gap = random.choice((" ", " ", "  ", "\t", "\xa0", "\n", "\n\n"))
    sign = random.choice((r"\1", r" \1 "))
    dot = random.choice((". ", "."))

    def retyped(part: str) -> str:
        spaced = case(part).replace(". ", dot).replace(" ", gap)
        return re.sub("([-:xX])", sign, spaced)

    moves = "".join(p if p[:1] == "{" else retyped(p) for p in re.split(r"(\{.*?\})", moves))
    tags = re.sub(r"(?m)^\[(?:(?:FEN|Draws).*|\w+)", lambda name: case(name[0]), tags)
    tags = tags.replace("\n", random.choice(("\n", "\n", "", " ", "\n\n", " \n  ")))
    title = random.choice(("", random.choice(TITLES) + random.choice(("\n", "\n\n"))))
    return title + tags + random.choice(("\n\n", "\n", " ")) + moves


def _check_resaved(data: bytes, encoding: str | None, games: list[str]) -> bool:
    read = [str(game.error or write_pdn(game)) for game in read_pdn(data, encoding=encoding)]
    assert read == games, read
    return True


READERS = {
    "fen": Reader(_make_fen, _check_fen),
    "move": Reader(_make_move, _check_move),
    "pdn": Reader(_make_pdn, _check_pdn),
    "long-pdn": Reader(_make_long_pdn, _check_pdn, thinning=20),
    "oversized-pdn": Reader(_make_oversized_pdn, _check_oversized_pdn, thinning=20),
    "resaved-pdn": Reader(_make_resaved, _check_resaved),
}
