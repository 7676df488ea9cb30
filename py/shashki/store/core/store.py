"""A tab's access to storage: the collections, and writes that span several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from shashki.store.core.backend import (
    Backend,
    LocalBackend,
    LocalStorage,
    OnTrouble,
    StorageError,
    Texts,
    Trouble,
)
from shashki.store.core.collection import Collection
from shashki.store.core.commit import SET_ASIDE, Change, Effect
from shashki.store.core.journal import Journal
from shashki.store.core.kind import Kind
from shashki.store.core.writer import Writer

_T = TypeVar("_T")
_SETTINGS_SET_ASIDE_BY_VERSION_1 = "shashki.settings.damaged."


class Store:
    """`store[kind]` is that kind's `Collection`.

    `recovered` is called when nothing is unsaved, and `refreshed` when a collection's `values` have
    taken in what another tab, a linked device or a backup wrote.
    """

    def __init__(
        self,
        backend: Backend,
        local: LocalStorage,
        report: OnTrouble,
        recovered: Callable[[], None] = lambda: None,
        refreshed: Callable[[], None] = lambda: None,
    ) -> None:
        self.backend, self.local, self.report, self._recovered = backend, local, report, recovered
        self._refreshed, self._journal = refreshed, Journal(local)
        self._writers = [
            Writer(each, self._journal, report, self._written)
            for each in (backend, LocalBackend(local))
        ]
        self._collections: dict[Kind[Any], Collection[Any]] = {}
        self._watchers: list[tuple[str, Callable[[set[str]], None], bool]] = []

    def __getitem__(self, kind: Kind[_T]) -> Collection[_T]:
        if kind not in self._collections:
            writer = self._writers[kind.local]
            self._collections[kind] = Collection(kind, writer, self.report, self._refreshed)
            self.watch(kind.prefix, self._collections[kind].changed)
            writer.pending += self._journal.left_over(kind)
            writer.flush()
        return self._collections[kind]

    async def commit(self, changes: Sequence[Change[Any]], remove: Texts | None = None) -> None:
        """Write now, or raise `StorageError` or `ConflictError`; nothing is kept to try again."""
        if (main := [change for change in changes if not change.kind.local]) or remove:
            await self._writers[False].commit(main, remove or {})
        if local := [change for change in changes if change.kind.local]:
            await self._writers[True].commit(local, {})
        self.heard(change.kind.prefix + change.stored_id for change in changes)
        self._written([])

    async def delete(self, kind: Kind[_T], ids: Sequence[str]) -> list[Change[_T]]:
        """Delete records, stored or not, and return the changes that would bring them back.

        It does not wait behind refused writes, since deleting is how room is made for them.
        """
        writer = self._writers[kind.local]
        await self[kind].settled()
        latest = await self[kind].read_many(ids)
        deletions = [Change(kind, record_id, None, value) for record_id, value in latest.items()]
        unsaved = writer.withdraw(kind, ids)
        try:
            await self.commit(deletions)
        except StorageError:
            for change in unsaved:
                writer.queue(change)
            raise
        latest |= {change.id: change.value for change in unsaved if change.value is not None}
        return [Change(kind, record_id, value) for record_id, value in latest.items()]

    def failed(self, error: StorageError) -> None:
        """Tell the player of a fault that `commit` or the backend raised."""
        self._writers[False].failed(error)

    def heard(self, keys: Iterable[str], *, by_put: bool = False) -> None:
        """Call with the keys that another tab has written."""
        keys = list(keys)
        for prefix, changed, own in list(self._watchers):
            ids = {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}
            if ids and (own or not by_put):
                changed(ids)

    def watch(
        self, prefix: str, changed: Callable[[set[str]], None], *, own: bool = False
    ) -> Callable[[], None]:
        """Hear of the ids that change, until the result is called. `own` adds this tab's `put`."""
        self._watchers.append((prefix, changed, own))
        return lambda: self._watchers.remove((prefix, changed, own))

    async def settled(self) -> None:
        """Try again to store what was refused, and wait for the answer."""
        for writer in self._writers:
            writer.flush()
            await writer.settled()

    async def damaged(self) -> dict[str, str]:
        """The records that were set aside."""
        found: dict[str, str] = {}
        with suppress(StorageError):
            found |= self.local.under(_SETTINGS_SET_ASIDE_BY_VERSION_1)
        for writer in self._writers:
            with suppress(StorageError):
                found |= dict(await writer.backend.scan(SET_ASIDE))
        return found

    def _written(self, changes: Sequence[Change[Any]]) -> None:
        for change in changes:
            if change.stored_id != change.id:
                self.report(Trouble.FORKED)
                self[change.kind].moved(change.id, change.stored_id)
            self.heard(
                [change.kind.prefix + change.stored_id], by_put=change.effect is Effect.WRITTEN
            )
        if not any(writer.failing for writer in self._writers):
            self._recovered()
