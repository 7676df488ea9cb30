"""Declaring a kind of record: its keys, its versions, how two copies merge, and its index."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from shashki.serialise import DamagedError, Json, from_data, members, parse_object, to_json

INDEX = "index/"
#: A key under the first tells the catalogue of a record that has changed. Without the second, it
#: compares all its ids with the records'.
STALE, COMPLETE = f"{INDEX}catalogue/stale/", f"{INDEX}catalogue/complete"
#: Under this stand the keys of the records that their kind wants found among very many.
MARKED = f"{INDEX}marked/"
_T = TypeVar("_T")
#: Raises `ValueError` for a damaged record.
Check = Callable[[_T], object]


class TooNewError(ValueError):
    """A record was written by a later version of the app."""


@dataclass(frozen=True, eq=False)
class Format(Generic[_T]):
    """Versioned JSON. `migrations[n]` leads from version n to n + 1, and the last is current."""

    type: Any
    migrations: Mapping[int, Callable[[Json], Json]] = field(default_factory=dict)

    def encode(self, value: _T) -> str:
        data = value if isinstance(value, dict) else members(value)
        return to_json({"version": len(self.migrations) + 1, **data})

    def decode(self, text: str) -> _T:
        """Raises `DamagedError` or `TooNewError`."""
        data = parse_object(text)
        found, current = from_data(int, data.pop("version", None)), len(self.migrations) + 1
        if found > current:
            raise TooNewError(f"version {found} is later than {current}")
        try:
            for version in range(found, current):
                data = self.migrations[version](data)
        except (LookupError, TypeError, ValueError) as error:
            raise DamagedError(f"not a record of version {found}") from error
        value: _T = from_data(self.type, data)
        return value


@dataclass(frozen=True, eq=False)
class Index(Generic[_T]):
    """One row for each record under `prefix`, kept at `index/<prefix><sort key>/<id>`."""

    prefix: str
    rows: Format[_T]
    #: What the ids and the sort keys begin with, for records that may come in great numbers.
    bulk: tuple[str, str] | None = None


def newest(_base: object, new: _T, _stored: _T) -> _T:
    return new


def merge_field(base: object, new: _T, stored: _T, both: _T) -> _T:
    """The value that differs from `base`, or `both` where both do."""
    if new in (base, stored):
        return stored
    return new if stored == base else both


@dataclass(frozen=True, eq=False)
class Kind(Generic[_T]):
    """Its records are frozen dataclasses, kept at `<prefix><id>`."""

    prefix: str
    format: Format[_T]
    #: Called with `(base, new, stored)` when storage no longer holds the `base` from which `new`
    #: was made. `base` is None for a record from a file. Merging twice must change nothing. A
    #: record with an `id` field may return None, and `new` is then kept as a copy. Without this
    #: function, such a write is refused.
    merge: Callable[[_T | None, _T, _T], _T | None] | None = newest
    #: Checks that are too slow for a list.
    check: Check[_T] = lambda _value: None
    #: A record's sort key and row.
    row: Callable[[_T], tuple[str, Any]] | None = None
    index: Index[Any] | None = None
    #: Kept in local storage, where the page can read it before Python is up.
    local: bool = False
    #: All that the catalogue takes from a record.
    catalogued: Callable[[_T], object] | None = None
    marked: Callable[[_T], bool] = lambda _value: False

    def read(self, record_id: str, text: str, check: Check[_T] | None = None) -> _T:
        """The record, fully checked. Raises `DamagedError` or `TooNewError`."""
        value = self.format.decode(text)
        if getattr(value, "id", record_id) != record_id:
            raise DamagedError("the record is not under its own id")
        try:
            (check or self.check)(value)
        except ValueError as error:
            raise DamagedError(str(error)) from error
        return value

    def derived(self, record_id: str, value: _T | None) -> dict[str, str]:
        """The index's texts for a record, by key."""
        if value is None or not (self.index and self.row):
            return {}
        order, row = self.row(value)
        mark = {MARKED + self.prefix + record_id: "1"} if self.marked(value) else {}
        return {f"{INDEX}{self.prefix}{order}/{record_id}": self.index.rows.encode(row)} | mark
