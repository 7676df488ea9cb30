"""Facts as JSON-able data and back, since they cross from the worker to the page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Self, get_args, get_origin, get_type_hints

_field_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


class Fact:
    """Base of frozen dataclasses whose fields are scalars, enums, facts, tuples or None."""

    def to_dict(self) -> dict[str, Any]:
        this: Any = self
        return {field.name: _plain(getattr(self, field.name)) for field in fields(this)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        types = _field_types(cls)
        return cls(**{name: _typed(types[name], value) for name, value in data.items()})


def _plain(value: object) -> object:
    if isinstance(value, Fact):
        return value.to_dict()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def _typed(kind: Any, value: Any) -> object:
    if value is None:
        return None
    if get_origin(kind) is UnionType:
        return _typed(get_args(kind)[0], value)
    if get_origin(kind) is tuple:
        return tuple(_typed(get_args(kind)[0], item) for item in value)
    return kind.from_dict(value) if issubclass(kind, Fact) else kind(value)
