"""Addresses that carry a position or a whole game, so that sharing needs no server."""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from urllib.parse import quote

from shashki.app.library.reading import LONGEST_GAME, MOST_MOVES
from shashki.app.routes import AppRoute
from shashki.links.codec import DamagedLinkError, LinkFormat, decode
from shashki.notation import LimitError, NotationError, PdnGame, write_fen, write_pdn
from shashki.notation.pdn_reading import read_pdn
from shashki.rules import Game, Position

GAME_LINK = LinkFormat("game", version=2, longest_code=30_000, longest_data=LONGEST_GAME)


def position_query(position: Position) -> str:
    """
    >>> from shashki.notation import parse_fen
    >>> position_query(parse_fen("B:Wa1,Kc3:Bh8"))
    '?fen=B:Wa1,Kc3:Bh8&variant=russian'
    """
    return f"?fen={quote(write_fen(position), safe=':,')}&variant={position.variant.name}"


def line_address(game: Game) -> str:
    """Shows a line from the usual start on an empty board, and stores nothing."""
    return AppRoute.ANALYSIS.address(variant=game.variant.name, line=",".join(map(str, game.moves)))


def game_query(record: PdnGame, ply: int, then: Sequence[str] = ()) -> str | None:
    """It opens at `ply` of the main line, then follows `then`. None if the game is too long."""
    code = GAME_LINK.write(write_pdn(record).encode(errors="replace"))
    try:
        linked_game(code)
    except (DamagedLinkError, LimitError):
        return None
    return f"?pdn={code}&ply={ply}" + (f"&then={','.join(then)}" if then else "")


def linked_game(code: str) -> PdnGame:
    """The game of `?pdn=…`. Raises `DamagedLinkError`, `NewerLinkError` or `LimitError`."""
    text = _text_of("".join(code.split()))
    try:
        record = next(read_pdn(text, max_moves=MOST_MOVES, encoding="utf-8"))
    except NotationError as error:
        raise DamagedLinkError(str(error)) from error
    if isinstance(record.error, LimitError):
        raise record.error
    if record.error:
        raise DamagedLinkError(str(record.error))
    return record


def _text_of(code: str) -> bytes:
    # Version 1 is a zlib stream, with zlib's own checksum.
    if version1 := re.match(r"1\.([\w-]*)", code, re.ASCII):
        GAME_LINK.check_length(version1[1])
        return GAME_LINK.inflate(decode(version1[1]), zlib.MAX_WBITS)
    return GAME_LINK.read(code)
