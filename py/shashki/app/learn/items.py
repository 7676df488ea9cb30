"""The items of progress, each stored as one record under `progress/<kind>/<id>`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from shashki.learn.schedule import Card
from shashki.learn.standing import HIGHEST, LOWEST, Standing, Streak
from shashki.rules import VARIANTS
from shashki.store.formats import DamagedError, Fields, decode, encode

VERSION = 1


class Passed(NamedTuple):
    """A lesson or a practice ending."""

    exercises: tuple[str, ...] = ()


class Tried(NamedTuple):
    """A puzzle of puzzles.json."""

    solved: bool = False
    card: Card = Card()


class Mistake(NamedTuple):
    """A position from the player's own game."""

    variant: str
    fen: str
    #: The one right move, and the play that shows why.
    line: tuple[str, ...]
    played: str
    card: Card


Item = Passed | Tried | Mistake | Standing | Streak


def _count(fields: Fields, name: str, least: int = 0, most: int = 2**53) -> int:
    if not least <= (value := fields.get(name, int)) <= most:
        raise DamagedError(f"{name} is out of range")
    return value


def _card(fields: Fields) -> Card:
    return Card(_count(fields, "successes"), _count(fields, "due"))


_READERS: dict[str, Callable[[Fields], Item]] = {
    "lesson": lambda f: Passed(tuple(f.each("exercises", str))),
    "puzzle": lambda f: Tried(f.get("solved", bool), _card(f)),
    "mistake": lambda f: Mistake(
        f.choice("variant", VARIANTS),
        f.get("fen", str),
        tuple(f.each("line", str)),
        f.get("played", str),
        _card(f),
    ),
    "rating": lambda f: Standing(_count(f, "rating", LOWEST, HIGHEST), _count(f, "rated")),
    "streak": lambda f: Streak(_count(f, "last_day"), _count(f, "days")),
}
KINDS = tuple(_READERS)


def decode_item(kind: str, text: str) -> Item:
    return _READERS[kind](decode(text, VERSION))


def encode_item(item: Item, now: int) -> str:
    data = item._asdict()
    card = data.pop("card")._asdict() if "card" in data else {}
    return encode(VERSION, {"updated": now, **data, **card})
