"""Sound positions and games in every variant, as the project itself makes them."""

from __future__ import annotations

from functools import cache
from random import Random

from shashki.notation import PdnGame, write_pdn
from shashki.rules import VARIANTS, Color, Draws, Game, Piece, Position, Variant

NAMES = ("Иванов И.", "Ёлкин", "Ким", "Kim", 'The "Volga" club', "Кубок СССР, финал")
_DIFFERENT_GAMES = 200


def variant(random: Random) -> Variant:
    return random.choice(list(VARIANTS.values()))


def position(random: Random) -> Position:
    """Scattered pieces, or kings against a lattice of men, which has the most capture routes."""
    rules = variant(random)
    board, places = rules.board, rules.board.coordinates
    squares = random.sample(board.numbered, len(board.numbered))
    lattice = random.random() < 0.2
    if lattice:
        inner = range(1, board.size - 1)
        black = [s for s in squares if places[s][0] in inner[::2] and places[s][1] in inner]
        white = [s for s in squares if s not in black][: random.randint(1, 4)]
    else:
        black = squares[: random.randint(1, rules.men)]
        white = squares[-random.randint(1, rules.men) :]
    pieces = {}
    for color, side, far in ((Color.WHITE, white, board.size - 1), (Color.BLACK, black, 0)):
        for square in side:
            king = places[square][1] == far or random.random() < (0.8 if lattice else 0.2)
            pieces[square] = Piece.of(color, king=king)
    return Position.of(pieces, random.choice(list(Color)), rules)


def game(random: Random) -> Game:
    """Shared between cases, so not to be changed."""
    return _game(random.randrange(_DIFFERENT_GAMES))


def pdn(random: Random) -> str:
    """A game with tags, comments, glyphs and variations."""
    return _pdn(random.randrange(_DIFFERENT_GAMES))


@cache
def _game(number: int) -> Game:
    random = Random(number)
    start = position(random) if random.random() < 0.3 else Position.start(variant(random))
    played, plies = Game(start, draws=random.choice(list(Draws))), random.choice((0, 2, 6, 12, 40))
    while played.ply < plies and not played.outcome:
        played.push(random.choice(played.position.legal_moves))
    return played


@cache
def _pdn(number: int) -> str:
    random = Random(-number)
    tags = {name: random.choice(NAMES) for name in ("Event", "White", "Black")}
    tags["Result"] = random.choice(("1-0", "0-2", "1/2-1/2", "*"))
    record = PdnGame.from_game(_game(number), tags)
    nodes = [record.root, *record.root.main_line()]
    for _ in range(random.choice((0, 3, 10))):
        node = random.choice(nodes)
        node.comment = random.choice(("", *NAMES))
        node.nags = random.sample(range(20), random.randint(0, 2))
        if node.position.legal_moves:
            nodes.append(node.add(random.choice(node.position.legal_moves)))
    return write_pdn(record)
