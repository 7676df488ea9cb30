"""Addresses that carry a position or a whole game, so that sharing needs no server."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Sequence
from urllib.parse import quote

from shashki.app.library.reading import LONGEST_GAME, MOST_MOVES
from shashki.notation import LimitError, PdnGame, read_pdn, write_fen, write_pdn
from shashki.rules import Position

_VERSION = "1"
LONGEST_LINK = 30_000


class DamagedLinkError(ValueError):
    """The link was cut short or changed, or comes from a later version."""


class OversizedLinkError(DamagedLinkError):
    """The link is whole, and its game is past the limits."""


def position_query(position: Position) -> str:
    """
    >>> from shashki.notation import parse_fen
    >>> position_query(parse_fen("B:Wa1,Kc3:Bh8"))
    '?fen=B:Wa1,Kc3:Bh8&variant=russian'
    """
    return f"?fen={quote(write_fen(position), safe=':,')}&variant={position.variant.name}"


def game_query(record: PdnGame, ply: int, then: Sequence[str] = ()) -> str | None:
    """It opens at `ply` of the main line, then follows `then`. None if the game is too long."""
    text = write_pdn(record).encode(errors="replace")
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    fits = len(packed) <= LONGEST_LINK and len(text) <= LONGEST_GAME and not _read(text).error
    variation = f"&then={','.join(then)}" if then else ""
    return f"?pdn={_VERSION}.{packed}&ply={ply}{variation}" if fits else None


def linked_game(value: str) -> PdnGame:
    """The game of `?pdn=…`, or `DamagedLinkError`."""
    version, _, packed = value.partition(".")
    if version != _VERSION or len(packed) > LONGEST_LINK:
        raise DamagedLinkError("unknown version, or too long")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), LONGEST_GAME + 1)
        record = _read(text) if unpacker.eof else None
    except (zlib.error, ValueError) as error:
        raise DamagedLinkError(str(error)) from error
    if len(text) > LONGEST_GAME or (record and isinstance(record.error, LimitError)):
        raise OversizedLinkError
    if not record or record.error:
        raise DamagedLinkError("cut short, or not a legal game")
    return record


def _read(text: bytes) -> PdnGame:
    return next(read_pdn(text, max_moves=MOST_MOVES))
