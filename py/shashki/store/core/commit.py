"""The one way in which records are written: merged with what is stored, with their index rows."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, TypeVar

from shashki.serialise import DamagedError
from shashki.store.core.backend import Backend, OnTrouble, StorageError, Texts, Trouble
from shashki.store.core.ids import new_id
from shashki.store.core.kind import COMPLETE, STALE, Kind, TooNewError
from shashki.store.core.pace import Pace

SET_ASIDE = "damaged/"
_T = TypeVar("_T")


class ConflictError(Exception):
    """Another tab has changed a record that cannot be merged. Nothing was written."""


class Effect(Enum):
    #: Storage now holds just the change's value.
    WRITTEN = auto()
    MERGED = auto()
    #: Storage had it all already, or has something that the change may not replace.
    NONE = auto()


@dataclass(eq=False)
class Change(Generic[_T]):
    """`value` was made from `base`. None as the value deletes the record if it is still `base`."""

    kind: Kind[_T]
    id: str
    value: _T | None
    base: _T | None = None
    #: Set by `commit`. The id differs where the record was kept as a copy.
    effect: Effect = Effect.NONE
    stored_id: str = ""

    @cached_property
    def text(self) -> str | None:
        return None if self.value is None else self.kind.format.encode(self.value)

    @cached_property
    def base_text(self) -> str | None:
        return None if self.base is None else self.kind.format.encode(self.base)


def set_aside(key: str, text: str) -> Texts:
    return {f"{SET_ASIDE}{key}/{new_id()}": text, key: None, COMPLETE: None}


def with_id(value: _T, record_id: str) -> _T:
    record: Any = value
    copy: _T = replace(record, id=record_id)
    return copy


async def commit(
    backend: Backend, changes: Sequence[Change[Any]], report: OnTrouble, remove: Texts
) -> None:
    """Make all the changes and delete the raw texts `remove`, or do nothing and raise."""
    # Storage usually holds each change's base, so the first try reads nothing.
    known: Texts = {each.kind.prefix + each.id: each.base_text for each in reversed(changes)}
    pace = Pace()
    while True:
        plan = _Plan(backend, known, remove)
        for change in changes:
            await plan.add(change)
            await pace.rest()
        if await plan.write({**plan.expected, **remove}):
            for trouble in plan.troubles:
                report(trouble)
            return
        known = await backend.read([*plan.expected, *remove])
        if any(known[key] != text for key, text in remove.items()):
            raise ConflictError


class _Plan:
    """The writes that follow from some changes, if storage holds the `expected` texts."""

    def __init__(self, backend: Backend, known: Texts, remove: Texts) -> None:
        self._backend, self.expected = backend, dict(known)
        self.writes: dict[str, str | None] = dict.fromkeys(remove)
        self.stale: dict[str, str] = {}
        self.troubles: set[Trouble] = set()

    async def write(self, expected: Texts) -> bool:
        try:
            return await self._backend.write(self.writes | self.stale, expected)
        except StorageError as error:
            if error.trouble is not Trouble.FULL or not self.stale or any(self.writes.values()):
                raise
        # Deleting is how room is made, so it must need none.
        return await self._backend.write(self.writes | {COMPLETE: None}, expected)

    async def add(self, change: Change[_T]) -> None:
        attempt = change
        for number in itertools.count(2):
            if effect := await self._try(attempt):
                change.effect, change.stored_id = effect, attempt.id
                return
            # Always the same ids, so that a later state of this copy finds it again.
            copy_id = f"{change.id.partition('~')[0]}~{number}"
            attempt = Change(change.kind, copy_id, with_id(change.value, copy_id))

    async def _try(self, change: Change[_T]) -> Effect | None:
        """None where the value cannot share an id with what is stored."""
        kind, value = change.kind, change.value
        try:
            stored = await self._stored(change)
        except TooNewError:
            if not kind.merge:
                raise ConflictError from None
            self.troubles.add(Trouble.TOO_NEW)
            return None if hasattr(value, "id") else Effect.NONE
        if stored not in (change.base, value):
            if not kind.merge:
                raise ConflictError
            if value is None:
                return Effect.NONE
            if stored is not None and (value := kind.merge(change.base, value, stored)) is None:
                return None
        text = change.text if value is change.value or value is None else kind.format.encode(value)
        self.writes |= dict.fromkeys(kind.derived(change.id, stored))
        self.writes |= {kind.prefix + change.id: text, **kind.derived(change.id, value)}
        if value == stored:
            return Effect.NONE
        if (facts := kind.catalogued) and (stored and facts(stored)) != (value and facts(value)):
            self.stale[STALE + change.id] = new_id()
        return Effect.WRITTEN if value is change.value else Effect.MERGED

    async def _stored(self, change: Change[_T]) -> _T | None:
        key = change.kind.prefix + change.id
        if key not in self.expected:
            self.expected |= await self._backend.read([key])
        if (text := self.writes.get(key, self.expected[key])) is None:
            return None
        if text in (change.base_text, change.text):
            return change.base if text == change.base_text else change.value
        try:
            return change.kind.read(change.id, text)
        except DamagedError:
            self.troubles.add(Trouble.DAMAGED)
            self.writes |= set_aside(key, text)
            return None
