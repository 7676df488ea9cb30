"""Telling what a pasted text or a chosen file is."""

from __future__ import annotations

import re

from shashki.app.library.reading import read_games
from shashki.notation import PdnGame
from shashki.rules import Position, Variant

_LINK = re.compile(rb"#/(?:analysis|play/\w+)(\?(?:\S*&)?(?:fen|pdn)=[!-~]*)\s*")
_LONGEST_LINK = 40_000


def linked_query(data: bytes) -> str | None:
    """The query of one of the app's own links, whichever site it came from.

    >>> linked_query(b"https://example.org/#/analysis?fen=W:Wa1:Bh8 ")
    '?fen=W:Wa1:Bh8'
    """
    if len(data) > _LONGEST_LINK or b"#/" not in data[:2000]:
        return None
    match = _LINK.fullmatch(data[data.index(b"#/") :])
    return match[1].decode(errors="replace") if match else None


def only_game(data: bytes, variant: Variant) -> PdnGame | None:
    """The one game or position, or None if there are several. Raises `NotationError`.

    A game with a fault is given with its `error`, unless nothing of it could be read.
    """
    games = read_games(data, variant)
    game = next(games)
    if next(games, None):
        return None
    usual_start = game.root.position == Position.start(game.variant)
    if game.error and usual_start and not game.root.children:
        raise game.error
    return game
