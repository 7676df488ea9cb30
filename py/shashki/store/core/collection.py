"""The records of one kind, as this tab sees them: what is stored, and what is still to be."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from shashki.serialise import DamagedError
from shashki.store.core.backend import OnTrouble, StorageError, Texts, Trouble, texts_under
from shashki.store.core.commit import SET_ASIDE, Change, set_aside, with_id
from shashki.store.core.kind import Check, Kind, TooNewError
from shashki.store.core.writer import Writer

_T = TypeVar("_T")


class Collection(Generic[_T]):
    def __init__(
        self, kind: Kind[_T], writer: Writer, report: OnTrouble, refreshed: Callable[[], None]
    ) -> None:
        self._refreshed = refreshed
        self.kind, self.backend, self._writer, self._report = kind, writer.backend, writer, report
        #: Every record once `load` has run, kept in step with other tabs.
        self.values: dict[str, _T] = {}
        self._loaded = False
        self._open: list[OpenRecord[_T]] = []
        self._tasks: set[asyncio.Future[None]] = set()

    @property
    def unsaved(self) -> dict[str, _T | None]:
        return {each.id: each.value for each in self._writer.pending if each.kind is self.kind}

    async def settled(self) -> None:
        await self._writer.settled()

    async def read(self, record_id: str, check: Check[_T] | None = None) -> _T | None:
        """What is stored. A damaged record is set aside. Raises `StorageError` or `TooNewError`."""
        key = self.kind.prefix + record_id
        if (text := (await self.backend.read([key]))[key]) is None:
            return None
        try:
            return self.kind.read(record_id, text, check)
        except DamagedError:
            self._report(Trouble.DAMAGED)
            self.values.pop(record_id, None)
            await self.backend.write(set_aside(key, text), {key: text})
            return None

    async def get(self, record_id: str, check: Check[_T] | None = None) -> _T | None:
        """The latest state of a record. Faults are reported, and give None."""
        await self.settled()
        stored = None
        try:
            stored = await self.read(record_id, check)
        except StorageError as error:
            self._writer.failed(error)
        except TooNewError:
            self._report(Trouble.TOO_NEW)
        return self.unsaved.get(record_id, stored)

    async def read_many(self, ids: Iterable[str] | None = None) -> dict[str, _T]:
        """These stored records or all, without the kind's slow check. Raises `StorageError`."""
        prefix, found = self.kind.prefix, {}
        if ids is None:
            texts: Texts = dict(await self.backend.scan(prefix))
        else:
            texts = await self.backend.read([prefix + record_id for record_id in ids])
        for key, text in texts.items():
            try:
                if text is not None:
                    found[key.removeprefix(prefix)] = self.kind.format.decode(text)
            except (DamagedError, TooNewError):
                await self.get(key.removeprefix(prefix))
        return found

    async def load(self) -> None:
        """Fill `values`."""
        await self.settled()
        try:
            stored = self.values if self._loaded else await self.read_many()
            self._loaded = True
        except StorageError as error:
            stored = {}
            self._writer.failed(error)
        self.values = {
            k: value for k, value in (stored | self.unsaved).items() if value is not None
        }

    async def texts(self) -> AsyncIterator[tuple[str, str]]:
        """Every key and text, for a backup. What is unsaved comes first, as reading may fail."""
        await self.settled()
        pending = [each for each in self._writer.pending if each.kind is self.kind]
        replaced = {(self.kind.prefix + each.id, each.base_text) for each in pending}
        for change in pending:
            if change.text and (self.kind.prefix + change.id, change.text) not in replaced:
                yield self.kind.prefix + change.id, change.text
        async for item in texts_under(self.backend, self.kind.prefix):
            if item not in replaced:
                yield item

    def put(self, record_id: str, value: _T | None, base: _T | None = None) -> None:
        """Store a value that was made from `base`, as soon as storage takes it."""
        if value != base:
            self._writer.queue(Change(self.kind, record_id, value, base))

    def update(self, record_id: str, value: _T | None) -> None:
        """Replace one of `values`, and store it."""
        self.put(record_id, value, self.values.pop(record_id, None))
        if value is not None:
            self.values[record_id] = value

    def open(self, record_id: str, value: _T, replaced: Callable[[], None]) -> OpenRecord[_T]:
        self._open.append(OpenRecord(self, record_id, value, replaced))
        return self._open[-1]

    def close(self, record: OpenRecord[_T]) -> None:
        self._open = [each for each in self._open if each is not record]

    def moved(self, old_id: str, new_id: str) -> None:
        """This tab's version of a record has been kept as a copy."""
        for record in self._open:
            if record.id == old_id:
                record.id = new_id
                record.take(with_id(record.value, new_id))

    def changed(self, ids: set[str]) -> None:
        wanted = ids if self._loaded else ids & {record.id for record in self._open}
        task = asyncio.ensure_future(self._refresh(wanted))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _refresh(self, ids: set[str]) -> None:
        for record_id in ids:
            if (value := await self.get(record_id)) is None:
                with suppress(StorageError):
                    await self._drop_if_gone(record_id)
                continue
            if self._loaded:
                self.values[record_id] = value
            for record in self._open:
                if record.id == record_id:
                    record.deleted = False
                    if record.value != value:
                        record.take(value)
        if ids and self._loaded:
            self._refreshed()

    async def _drop_if_gone(self, record_id: str) -> None:
        key = self.kind.prefix + record_id
        is_stored = (await self.backend.read([key]))[key] is not None
        if self.unsaved.get(record_id):
            return
        self.values.pop(record_id, None)
        shown = [each for each in self._open if each.id == record_id and not each.deleted]
        # One that was set aside as damaged is mended by its next change.
        if shown and not (is_stored or self.kind.local or await self._was_set_aside(key)):
            for record in shown:
                record.deleted = True
            self._report(Trouble.DELETED)

    async def _was_set_aside(self, key: str) -> bool:
        return bool(await self.backend.keys(f"{SET_ASIDE}{key}/", limit=1))


class OpenRecord(Generic[_T]):
    """A record on a screen. `replaced` is called when it changes other than through `change`."""

    def __init__(
        self, collection: Collection[_T], record_id: str, value: _T, replaced: Callable[[], None]
    ) -> None:
        self._collection, self.id, self.value = collection, record_id, value
        self._replaced = replaced
        #: Whether it has been deleted elsewhere. No change is then stored.
        self.deleted = False

    def change(self, value: _T) -> None:
        base, self.value = self.value, value
        if not self.deleted:
            self._collection.put(self.id, value, base)

    def take(self, value: _T) -> None:
        self.value = value
        self._replaced()

    def close(self) -> None:
        self._collection.close(self)
