"""The reader's quick ways through plain text give what its full rules give."""

from random import Random

import pytest

from shashki.notation import NotationError, PdnGame, moves, parse_move, splitting, write_pdn
from shashki.notation.limits import GameLimits
from shashki.rules import VARIANTS, Game, Position
from tools.fuzz.mutation import spoil_text

WORDS = ["\n", "\n\n", "{", "}", "(", ")", " 1. ", " 12. ", '[White "A"]\n', " 1-0 ", " сдались "]


def random_game(random, variant):
    game = Game(Position.start(variant))
    while not game.outcome and game.ply < 60:
        game.push(random.choice(game.position.legal_moves))
    return game


def test_spoilt_files_are_split_alike(monkeypatch):
    random, tags = Random(1), {"Event": "Клуб", "White": "A", "Black": "B"}
    played = [random_game(random, VARIANTS[name]) for name in ("russian", "international") * 2]
    text = "\n".join(write_pdn(PdnGame.from_game(game, tags)) for game in played)
    texts = [spoil_text(random, text, WORDS)[:5000] for _ in range(150)]

    def split():
        return [repr(list(splitting.split_games(t.split("\n"), GameLimits(5000)))) for t in texts]

    quick = split()
    for name in ("_read_plain_moves", "_read_plain_tag"):
        monkeypatch.setattr(splitting._Splitter, name, lambda *_: False)
    assert split() == quick


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_a_step_is_read_alike(monkeypatch, variant):
    texts = [text for white in (True, False) for text in moves._steps_of_men(variant, white)]
    positions = random_game(Random(2), variant).positions[::5]

    def read(text, position):
        try:
            return parse_move(text, position).raw
        except NotationError as error:
            return error.cause

    quick = [read(text, position) for position in positions for text in texts]
    monkeypatch.setattr(moves, "_steps_of_men", lambda *_: {})
    assert [read(text, position) for position in positions for text in texts] == quick
