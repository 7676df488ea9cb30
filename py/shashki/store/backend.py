"""The store that holds games, rooms and progress, and how its faults are met."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Protocol, TypeVar

from shashki.store.formats import DamagedError, TooNewError

SET_ASIDE = "damaged/"
_T = TypeVar("_T")
#: Texts by key; None stands for no record.
Texts = Mapping[str, str | None]


class Trouble(Enum):
    """What the player is told about storage."""

    REFUSED = auto()
    FULL = auto()
    DAMAGED = auto()
    TOO_NEW = auto()
    FORKED = auto()


Report = Callable[[Trouble], None]


class StorageError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.name)
        self.trouble = trouble


class Records(Protocol):
    """Text records under text keys, shared by all tabs. Every call may raise `StorageError`."""

    async def read(self, key: str) -> str | None: ...

    async def scan(
        self, prefix: str, *, before: str | None = None, limit: int | None = None
    ) -> list[tuple[str, str]]:
        """The keys and texts under a prefix, highest key first."""

    async def write(self, changes: Texts, expected: Texts | None = None) -> bool:
        """Make all the changes, or none and return False if a record is not as `expected`."""

    def watch(self, changed: Callable[[list[str]], None]) -> Callable[[], None]:
        """Hear of the keys that other tabs write, until the returned function is called."""


class Slots(Protocol):
    """Small texts that are read and written at once. Every call may raise `StorageError`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str | None) -> None:
        """None removes the text."""

    def under(self, prefix: str) -> dict[str, str]: ...


async def open_record(
    records: Records, key: str, read: Callable[[str], _T], report: Report
) -> _T | None:
    """What `read` makes of a record. A damaged one is moved aside; a too new one is left alone."""
    text = await records.read(key)
    if text is None:
        return None
    try:
        return read(text)
    except TooNewError:
        report(Trouble.TOO_NEW)
    except DamagedError:
        report(Trouble.DAMAGED)
        await records.write({f"{SET_ASIDE}{key}/{time.time_ns()}": text, key: None}, {key: text})
    return None
