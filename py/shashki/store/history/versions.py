"""Versions of one record, and which of them stand.

A version knows the edits that came before it. A record's history keeps only the versions that no
other has seen, so merging is a union: commutative, associative and idempotent for every kind.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from shashki.links.codec import encode
from shashki.serialise import Count, to_json


@dataclass(frozen=True, order=True)
class EditStamp:
    """An edit, by a hybrid logical clock: seconds since 1970, but after all edits that it saw."""

    time: int
    device: str

    @classmethod
    def parse(cls, text: str) -> EditStamp:
        time, _, device = text.partition(" ")
        return cls(int(time), device)

    def __str__(self) -> str:
        return f"{self.time} {self.device}"


@dataclass(frozen=True)
class Version:
    #: For each device, the time of its latest edit that this version includes.
    seen: dict[str, Count]
    #: The record, or empty for a deletion.
    text: str
    #: The edit that last changed each field, and under "" the one that changed all the others.
    stamps: dict[str, EditStamp] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        parts = sorted(self.seen.items()), self.text, sorted(self.stamps.items())
        return encode(sha256(to_json(parts, ascii_only=True).encode()).digest()[:6])

    @property
    def time(self) -> int:
        return max(self.seen.values(), default=0)

    def stamp(self, name: str) -> EditStamp:
        return self.stamps.get(name) or self.stamps.get("") or EditStamp(0, "")

    def has_seen(self, stamp: EditStamp) -> bool:
        return self.seen.get(stamp.device, -1) >= stamp.time

    def follows(self, other: Version) -> bool:
        edits = (EditStamp(time, device) for device, time in other.seen.items())
        return self.seen != other.seen and all(map(self.has_seen, edits))


def latest(versions: Iterable[Version]) -> tuple[Version, ...]:
    """Those that no other follows, oldest first.

    >>> first, phone = Version({"a": 1}, "first"), Version({"a": 1, "b": 5}, "phone")
    >>> [each.text for each in latest([phone, first, Version({"a": 3}, "laptop")])]
    ['laptop', 'phone']
    """
    distinct = {each.id: each for each in versions}.values()
    kept = (each for each in distinct if not any(other.follows(each) for other in distinct))
    return tuple(sorted(kept, key=lambda each: (each.time, each.id)))


def live(versions: Iterable[Version]) -> list[Version]:
    """An edit that did not see a deletion beats it."""
    return [each for each in versions if each.text]


def seen_after(versions: Sequence[Version], device: str, now: int) -> dict[str, int]:
    """What an edit made now on top of these versions has seen."""
    seen: dict[str, int] = {}
    for version in versions:
        seen |= {name: max(time, seen.get(name, 0)) for name, time in version.seen.items()}
    return seen | {device: max(now, max(seen.values(), default=0) + 1)}


class FieldValue(NamedTuple):
    stamp: EditStamp
    value: Any


def standing_values(
    versions: Sequence[tuple[Version, Mapping[str, object]]],
) -> dict[str, list[FieldValue]]:
    """For each field, the values that no other version has replaced or removed, oldest first."""

    def replaced(name: str, stamp: EditStamp) -> bool:
        return any(
            other.has_seen(stamp) and (name not in fields or other.stamp(name) != stamp)
            for other, fields in versions
        )

    found = {}
    for name in sorted({name for _, fields in versions for name in fields}):
        offered = [
            FieldValue(v.stamp(name), fields[name]) for v, fields in versions if name in fields
        ]
        standing = [each for each in offered if not replaced(name, each.stamp)]
        # Two versions can each have passed over the other's value.
        if kept := standing or (len(offered) == len(versions) and offered):
            found[name] = sorted(kept, key=lambda each: each.stamp)
    return found
