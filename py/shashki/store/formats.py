"""Versioned JSON, read with every field checked."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from itertools import accumulate
from typing import Any, TypeVar

from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import VARIANTS, Draws, Game

Json = dict[str, Any]
#: Takes a record of one version and returns it in the next.
Migration = Callable[[Json], Json]
_T = TypeVar("_T")
_E = TypeVar("_E", bound=Enum)
_DEEPEST = 32
_STRING_OR_BRACKET = r'(?s)"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])'


class DamagedError(ValueError):
    """A stored record cannot be read."""


class TooNewError(ValueError):
    """A stored record was written by a later version of the app."""


class Fields:
    """A JSON object whose getters raise `DamagedError` unless the field is as asked."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise DamagedError("not a JSON object")
        self.data: Json = data

    @classmethod
    def parse(cls, text: str) -> Fields:
        if _nested_too_deep(text):
            raise DamagedError("nested too deep")
        try:
            return cls(json.loads(text))
        except ValueError as error:
            raise DamagedError("not a JSON object") from error

    def has(self, name: str) -> bool:
        return self.data.get(name) is not None

    def get(self, name: str, kind: type[_T]) -> _T:
        return _checked(name, self.data.get(name), kind)

    def each(self, name: str, kind: type[_T]) -> list[_T]:
        return [_checked(name, item, kind) for item in self.get(name, list)]

    def part(self, name: str) -> Fields:
        return Fields(self.get(name, dict))

    def choice(self, name: str, choices: Collection[str]) -> str:
        if (value := self.get(name, str)) not in choices:
            raise DamagedError(f"{name} has an unknown value")
        return value

    def member(self, name: str, enum: type[_E]) -> _E:
        return enum(self.choice(name, [member.value for member in enum]))


def _nested_too_deep(text: str) -> bool:
    """In a browser, `json` overflows the stack and ends Python, with no `RecursionError`."""
    if text.count("[") + text.count("{") <= _DEEPEST:
        return False
    steps = (bool(found[1]) - bool(found[2]) for found in re.finditer(_STRING_OR_BRACKET, text))
    return any(depth > _DEEPEST for depth in accumulate(steps))


def _checked(name: str, value: Any, kind: type[_T]) -> _T:
    if type(value) is int:
        if abs(value) >= 2**53:
            raise DamagedError(f"{name} is out of range")
        if kind is float:
            value = float(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        raise DamagedError(f"{name} is missing or not of type {kind.__name__}")
    return value


def encode(version: int, data: Json) -> str:
    return json.dumps({"version": version, **data}, ensure_ascii=False, separators=(",", ":"))


def decode(text: str, version: int, migrations: Mapping[int, Migration] | None = None) -> Fields:
    """The record brought up to `version`. `migrations[n]` leads from version n to n + 1."""
    fields = Fields.parse(text)
    found = fields.get("version", int)
    if found > version:
        raise TooNewError(f"version {found} is later than {version}")
    for step in range(found, version):
        if not migrations or step not in migrations:
            raise DamagedError(f"there was no version {step}")
        fields = Fields(migrations[step](fields.data))
    return fields


def game_fields(game: Game) -> Json:
    """A game as its start and its moves; all else follows by replay."""
    return {
        "variant": game.variant.name,
        "draws": game.draws.value,
        "fen": write_fen(game.start),
        "moves": [str(move) for move in game.moves],
    }


def replay(fields: Fields, *, play_on: bool = False) -> Game:
    """The game that `game_fields` wrote."""
    variant = VARIANTS[fields.choice("variant", VARIANTS)]
    draws = fields.member("draws", Draws)
    try:
        game = Game(parse_fen(fields.get("fen", str), variant), draws=draws, play_on=play_on)
        for text in fields.each("moves", str):
            game.push(parse_move(text, game.position))
    except ValueError as error:
        raise DamagedError(str(error)) from error
    return game
