"""How a kind of record is read from its versions, and how an edit becomes a version."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any, Generic, TypeVar

from shashki.store.core.kind import Kind
from shashki.store.history.versions import (
    EditStamp,
    FieldValue,
    Version,
    live,
    seen_after,
    standing_values,
)

_T = TypeVar("_T")
#: For each field, its values that were set without seeing each other, oldest first.
FieldValues = Mapping[str, Sequence[Any]]


@dataclass(frozen=True, eq=False)
class SharedKind(Generic[_T]):
    """The default suits a kind whose own merge only adds, such as a set or a maximum."""

    kind: Kind[_T]
    #: The parts of a record that can be edited apart. One that is left out counts as removed.
    fields: Callable[[_T], Mapping[str, object]] = lambda _value: {}
    #: One record from several that did not see each other, oldest first. It may not read the clock.
    combine: Callable[[Sequence[_T], FieldValues], _T] | None = None
    #: Those of such records that cannot be combined, each with its place and a new `id`.
    copies: Callable[[Sequence[_T], FieldValues], Iterable[tuple[int, Any]]] | None = None
    #: A record with the parts that stay on one device taken from another record, or left blank.
    with_local: Callable[[_T, _T | None], _T] = lambda value, _other: value
    #: Whether a record gets a version by itself. Any other gets one when an edit of it arrives.
    is_shared: Callable[[_T], bool] = lambda _value: True
    #: When a record that has no history was last edited, in seconds, if it can tell. Otherwise it
    #: counts as edited now, and beats what was changed on another device.
    edited_at: Callable[[_T], int | None] = lambda _value: None
    #: Whether the first was made again after the second had been deleted, and so lacks its edits.
    is_remade: Callable[[_T, _T], bool] = lambda _value, _earlier: False
    #: Whether the player can delete one. If not, a missing record is put back.
    deletable: bool = False

    def value(self, versions: Sequence[Version]) -> _T | None:
        """The record that these versions, as `latest` gives them, stand for."""
        values = self.decoded(versions)
        if len(values) <= 1:
            return values[0] if values else None
        if not self.combine:
            return reduce(self._added, values)
        return self.combine(values, self._field_values(versions))

    def copied(self, versions: Sequence[Version]) -> Iterator[tuple[str, Version]]:
        """The id and version of each copy. Every device makes the same, so deleting one holds."""
        if self.copies and len(alive := live(versions)) > 1:
            for place, copy in self.copies(self.decoded(alive), self._field_values(alive)):
                yield copy.id, replace(alive[place], text=self.kind.format.encode(copy))

    def decoded(self, versions: Sequence[Version]) -> list[_T]:
        return [_decoded(self, each.text) for each in live(versions)]

    def edit(self, versions: Sequence[Version], value: _T | None, device: str, now: int) -> Version:
        """The version that follows all of these. None as the value deletes the record."""
        seen = seen_after(versions, device, now)
        if value is None:
            return Version(seen, "")
        known = None if versions else self.edited_at(value)
        new = EditStamp(seen[device] if known is None else min(known, seen[device]), device)
        before = {name: kept[-1] for name, kept in self._standing(versions).items()}
        stamps = {
            name: before[name].stamp if name in before and before[name].value == part else new
            for name, part in self.fields(value).items()
        }
        for usual, _ in Counter(stamps.values()).most_common(1):
            stamps = {"": usual} | {name: s for name, s in stamps.items() if s != usual}
        return Version(seen, self.kind.format.encode(value), stamps)

    def _field_values(self, versions: Sequence[Version]) -> FieldValues:
        standing = self._standing(versions)
        return {name: [each.value for each in values] for name, values in standing.items()}

    def _standing(self, versions: Sequence[Version]) -> dict[str, list[FieldValue]]:
        return standing_values([(each, _fields(self, each.text)) for each in live(versions)])

    def _added(self, earlier: _T, later: _T) -> _T:
        assert self.kind.merge
        return self.kind.merge(None, later, earlier) or later


# One merge reads the same few texts several times, and a game's fields need its moves replayed.
@lru_cache(maxsize=32)
def _decoded(sharing: SharedKind[_T], text: str) -> _T:
    return sharing.kind.format.decode(text)


@lru_cache(maxsize=32)
def _fields(sharing: SharedKind[Any], text: str) -> Mapping[str, object]:
    return sharing.fields(_decoded(sharing, text))
