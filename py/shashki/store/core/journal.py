"""Changes that are not yet stored, kept in local storage, which a closing page cannot cut off."""

from __future__ import annotations

import itertools
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from shashki.serialise import DamagedError
from shashki.store.core.backend import LocalStorage, StorageError
from shashki.store.core.commit import Change
from shashki.store.core.ids import new_id
from shashki.store.core.kind import Format, Kind, TooNewError

_PREFIX = "shashki.unsaved."


@dataclass(frozen=True)
class _JournalEntry:
    id: str
    text: str | None
    base: str | None


_FORMAT = Format[_JournalEntry](_JournalEntry)


class Journal:
    """Its own failures are not reported: what matters is whether the record itself is stored."""

    def __init__(self, local: LocalStorage) -> None:
        self._local, self._tab, self._numbers = local, new_id(), itertools.count()
        self._kept: dict[Change[Any], str] = {}

    def keep(self, change: Change[Any]) -> None:
        key = f"{_PREFIX}{change.kind.prefix}.{self._tab}{next(self._numbers):08}"
        text = _FORMAT.encode(_JournalEntry(change.id, change.text, change.base_text))
        self._kept[change] = key
        with suppress(StorageError):
            self._local.set(key, text)

    def drop(self, change: Change[Any]) -> None:
        with suppress(StorageError):
            self._local.set(self._kept.pop(change), None)

    def left_over(self, kind: Kind[Any]) -> list[Change[Any]]:
        """What other pages have not stored, oldest first."""
        changes = []
        with suppress(StorageError):
            for key, text in sorted(self._local.under(f"{_PREFIX}{kind.prefix}.").items()):
                with suppress(DamagedError, TooNewError):
                    entry = _FORMAT.decode(text)
                    value, base = (t and kind.read(entry.id, t) for t in (entry.text, entry.base))
                    changes.append(Change(kind, entry.id, value or None, base or None))
                    self._kept[changes[-1]] = key
        return changes
