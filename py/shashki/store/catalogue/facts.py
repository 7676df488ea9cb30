"""What the catalogue keeps of one game."""

from __future__ import annotations

import base64
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import or_
from typing import NamedTuple

from shashki.openings import OPENINGS
from shashki.rules import Color, Move, Position
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.games.row import GameRow

#: Moves are kept in so many buckets, by the position that they are played in.
BUCKETS = 64
#: A move's key has 48 bits, and these low ones hold its bucket or its game's number.
NUMBER_BITS = 16
_PRIME = 2**61 - 1
_WHITE, _BLACK, _KINGS = 0x1545F4914F6CDD1D, 0x1B8735931B873593, 0x1851F42D4C957F2D
_START, _MOVED, _TAKEN = 0x1E3779B97F4A7C15, 0x14D049BB133111EB, 0x1F58476D1CE4E5B9
_WHITE_TURN = Color.WHITE
_LAST_PLACE = 2**20 - 1


class Columns(NamedTuple):
    white: str
    black: str
    event: str
    date: str
    #: A named opening's id, or else the first move from the usual start.
    opening: str
    other: str
    #: A `GameKind`. Empty for a game that has been removed.
    kind: str
    collections: str


class GameKind(NamedTuple):
    """The fields that have few distinct values, kept together as one column."""

    mode: str
    variant: str
    result: str
    level: str
    player: str

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(column: str) -> GameKind:
        return GameKind(*(column or ",,,,").split(","))


@dataclass(frozen=True)
class GameFacts:
    id: str
    #: The newest is highest, and an import's games go in the order of their file.
    order: str
    columns: tuple[str, ...]
    #: Each move's key and bucket, packed.
    moves: str


def position_hash(position: Position) -> int:
    salt = _salt(position.variant.name, position.turn is _WHITE_TURN)
    return (
        position.white * _WHITE + position.black * _BLACK + position.kings * _KINGS + salt
    ) % _PRIME


def bucket_of(hashed: int) -> int:
    return (hashed >> 30) % BUCKETS


def move_key(hashed: int, move: Move) -> int:
    """For a move in the position with this hash. Its low `NUMBER_BITS` are zero."""
    moved, taken, _, path = move.raw
    mixed = (hashed + path[0] * _START + moved * _MOVED + taken * _TAKEN) % _PRIME
    return mixed >> 13 << NUMBER_BITS


def facts_of(
    saved: GameRecord, row: GameRow, positions: Sequence[Position], moves: Sequence[Move]
) -> GameFacts:
    """An analysis that names no player can be searched for, but its moves are not counted."""
    hashes = list(map(position_hash, positions))
    keys = set(map(or_, map(move_key, hashes, moves), map(bucket_of, hashes)))
    opening = next(filter(None, map(_named_positions().get, reversed(hashes))), "")
    if not opening and moves and positions[0] == Position.start(row.variant):
        opening = str(moves[0])
    player = row.player.value if row.player else ""
    kind = GameKind(row.mode.value, row.variant.name, row.result, row.level or "", player)
    nameless = not (row.white or row.black or row.event or row.mode.played)
    columns = Columns(
        *(row.white, row.black, row.event, row.date, opening),
        other=f"{row.other_tags} {row.beginning * nameless}".strip(),
        kind=",".join(kind),
        collections=" ".join(saved.collections),
    )
    nobodys = row.mode is Mode.ANALYSED and not (row.white or row.black)
    packed = array("Q", () if nobodys else keys).tobytes()
    order = saved.created % 2**44 << 20 | _LAST_PLACE - min(saved.number, _LAST_PLACE)
    lines = tuple(column.replace("\n", " ") for column in columns)
    return GameFacts(saved.id, f"{order:x}", lines, base64.b64encode(packed).decode())


@cache
def _salt(variant: str, white: bool) -> int:
    return zlib.crc32(f"{variant} {white}".encode()) * _START % _PRIME


@cache
def _named_positions() -> dict[int, str]:
    return {position_hash(opening.game().position): opening.id for opening in OPENINGS}
