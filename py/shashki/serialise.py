"""Dataclasses as JSON and back, with every field checked against its annotation.

A field may be a scalar, an enum, a `Literal`, a variant, a tuple, a dict with text keys, a
dataclass or a union of these. A class with a `parse` method is written as its text. `Annotated`
adds functions that check or clean a value, and `__post_init__` may refuse a whole object; both
raise `ValueError`.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from functools import cache
from itertools import accumulate
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin, get_type_hints

from shashki.rules import VARIANTS, Variant

Json = dict[str, Any]
_Reader = Callable[[Any], Any]
_DEEPEST = 32
_STRING_OR_BRACKET = r'(?s)"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])'


class DamagedError(ValueError):
    """The data is not of the expected form."""


def to_json(value: object, *, ascii_only: bool = False) -> str:
    return json.dumps(value, ensure_ascii=ascii_only, separators=(",", ":"), default=members)


def members(value: Any) -> Any:
    """One level of a value that JSON has no form for."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Variant):
        return value.name
    if hasattr(value, "parse"):
        return str(value)
    return {name: getattr(value, name) for name in _field_names(value.__class__)}


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def parse_object(text: str) -> Json:
    # In a browser, deep nesting overflows the stack in `json` and ends Python.
    if text.count("[") + text.count("{") > _DEEPEST:
        steps = (bool(found[1]) - bool(found[2]) for found in re.finditer(_STRING_OR_BRACKET, text))
        if any(depth > _DEEPEST for depth in accumulate(steps)):
            raise DamagedError("nested too deep")
    try:
        data: Json = _exactly(dict, json.loads(text))
    except ValueError as error:
        raise DamagedError("not a JSON object") from error
    return data


def from_data(kind: Any, data: object) -> Any:
    """Parsed JSON as a `kind`. Unknown fields are ignored; only optional ones may be missing."""
    try:
        return _reader(kind)(data)
    except ValueError as error:
        raise DamagedError(str(error)) from error


def between(least: float, most: float) -> _Reader:
    """A check for `Annotated`."""

    def check(number: float) -> float:
        if not least <= number <= most:
            raise ValueError("out of range")
        return number

    return check


Count = Annotated[int, between(0, 2**53)]


class Serialisable:
    """Base of the dataclasses that the public API offers as plain data."""

    def to_dict(self) -> Json:
        return parse_object(to_json(self))

    @classmethod
    def from_dict(cls, data: Json) -> Self:
        value: Self = from_data(cls, data)
        return value


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is int:
        if abs(data) >= 2**53:
            raise ValueError("out of range")
        data = float(data) if kind is float else data
    if type(data) is not kind or (isinstance(data, float) and not math.isfinite(data)):
        raise ValueError(f"missing or not of type {kind.__name__}")
    return data


def _one_of(choices: Any, data: object) -> Any:
    if not isinstance(data, str) or data not in choices:
        raise ValueError("an unknown value")
    return data


@cache
def _reader(kind: Any) -> _Reader:
    kind = kind or NoneType
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if origin is Literal:
        return lambda data: _one_of(parts, data)
    if origin in (Union, UnionType):
        return _union_reader([_reader(part) for part in parts])
    if origin is Annotated:
        read, check = _reader(parts[0]), parts[1]
        return lambda data: check(read(data))
    if origin is tuple:
        read = _reader(parts[0])
        return lambda data: tuple(map(read, _exactly(list, data)))
    if origin is dict:
        read = _reader(parts[1])
        return lambda data: {name: read(value) for name, value in _exactly(dict, data).items()}
    if kind in (str, int, float, bool, NoneType):
        return lambda data: _exactly(kind, data)
    if kind is Variant:
        return lambda data: VARIANTS[_one_of(VARIANTS, data)]
    if hasattr(kind, "parse"):
        return lambda data: kind.parse(_exactly(str, data))
    return kind if issubclass(kind, Enum) else _dataclass_reader(kind)


def _union_reader(readers: list[_Reader]) -> _Reader:
    def read(data: object) -> Any:
        faults = []
        for reader in readers:
            try:
                return reader(data)
            except ValueError as error:
                faults.append(str(error))
        raise ValueError(faults[0])

    return read


def _dataclass_reader(kind: Any) -> _Reader:
    hints = get_type_hints(kind, include_extras=True)
    readers = {field.name: _reader(hints[field.name]) for field in fields(kind)}

    def read(data: Any) -> Any:
        data, values = _exactly(dict, data), {}
        for name, reader in readers.items():
            try:
                values[name] = reader(data.get(name))
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        return kind(**values)

    return read
