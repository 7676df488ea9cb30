"""Writes changes in the background, and keeps and retries those that storage refuses."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from shashki.store.core.backend import Backend, OnTrouble, StorageError, Texts
from shashki.store.core.commit import Change, commit
from shashki.store.core.journal import Journal

_SECONDS_TO_RETRY = 5


class Writer:
    """`written` hears of each batch of queued changes once it is stored."""

    def __init__(
        self,
        backend: Backend,
        journal: Journal,
        report: OnTrouble,
        written: Callable[[Sequence[Change[Any]]], None],
    ) -> None:
        self.backend, self._journal, self._report, self._written = backend, journal, report, written
        #: Oldest first.
        self.pending: list[Change[Any]] = []
        #: Whether storage has refused something, and has not taken everything since.
        self.failing = False
        self._in_flight: list[Change[Any]] = []
        self._task: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def queue(self, change: Change[Any]) -> None:
        alike = [each for each in self.pending if (each.kind, each.id) == (change.kind, change.id)]
        outdated = [e for e in alike[-1:] if e not in self._in_flight and e.value == change.base]
        if outdated:
            change = Change(change.kind, change.id, change.value, outdated[0].base)
        self.pending.append(change)
        self._journal.keep(change)
        self._forget(outdated)
        self.flush()

    def flush(self) -> None:
        if self.pending and (not self._task or self._task.done()):
            self._task = asyncio.ensure_future(self._write_pending())

    async def settled(self) -> None:
        """Wait until everything has been stored or refused."""
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def commit(self, changes: Sequence[Change[Any]], remove: Texts) -> None:
        await commit(self.backend, changes, self._report, remove)
        self.failing &= bool(self.pending)
        self.flush()

    def withdraw(self, kind: object, ids: Sequence[str]) -> list[Change[Any]]:
        changes = [
            e for e in self.pending if e.kind is kind and e.id in ids and e not in self._in_flight
        ]
        self._forget(changes)
        return changes

    def failed(self, error: StorageError) -> None:
        self.failing = True
        self._report(error.trouble)

    def _forget(self, changes: list[Change[Any]]) -> None:
        for change in changes:
            self.pending.remove(change)
            self._journal.drop(change)

    async def _write_pending(self) -> None:
        if self._timer:
            self._timer.cancel()
        while batch := list(self.pending):
            self._in_flight = batch
            try:
                await commit(self.backend, batch, self._report, {})
            except StorageError as error:
                self.failed(error)
                self._timer = asyncio.get_event_loop().call_later(_SECONDS_TO_RETRY, self.flush)
                return
            finally:
                self._in_flight = []
            self._forget(batch)
            self.failing = False
            self._written(batch)
