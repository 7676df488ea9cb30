"""Reading an index, and rebuilding the rows that are missing or damaged."""

from __future__ import annotations

from collections import Counter
from collections.abc import AsyncIterator, Iterable
from typing import Any, TypeVar

from shashki.serialise import DamagedError
from shashki.store.core.backend import Backend, StorageError, texts_under
from shashki.store.core.collection import Collection
from shashki.store.core.kind import INDEX, Index, TooNewError
from shashki.store.core.pace import Pace

_R = TypeVar("_R")
_RECORDS_A_WRITE, _MANY = 100, 2_000


def id_in(row_key: str) -> str:
    return row_key.rpartition("/")[2]


async def stored_rows(
    backend: Backend, index: Index[_R], group: str
) -> AsyncIterator[tuple[str, _R | None]]:
    """The rows whose sort key begins with `group`, highest first; None for an unreadable one."""
    async for key, text in texts_under(backend, f"{INDEX}{index.prefix}{group}"):
        try:
            row = index.rows.decode(text)
        except (DamagedError, TooNewError):
            row = None
        yield key, row


async def rows(collection: Collection[Any], index: Index[_R], group: str) -> AsyncIterator[_R]:
    """As `stored_rows`, after those of unsaved records. Unreadable rows are made again."""
    await collection.settled()
    unsaved, kind = collection.unsaved, collection.kind

    def rows_of(record_id: str, value: object) -> list[_R]:
        wanted, derived = f"{INDEX}{index.prefix}{group}", kind.derived(record_id, value)
        return [index.rows.decode(text) for key, text in derived.items() if key.startswith(wanted)]

    for record_id, value in reversed(unsaved.items()):
        for each in rows_of(record_id, value):
            yield each
    async for key, row in stored_rows(collection.backend, index, group):
        if id_in(key) in unsaved:
            continue
        if row is None:
            await _rebuild(collection, [id_in(key)], [key])
        for each in [row] if row else rows_of(id_in(key), await collection.get(id_in(key))):
            yield each


async def misindexed(backend: Backend, index: Index[Any]) -> set[str]:
    """The ids that have a record or a row, but not exactly one of each.

    Bulk records are left out once there are so many that listing them would hold the page up.
    """
    bulk_ids = bulk_rows = ""
    if index.bulk and len(await backend.keys(index.prefix + index.bulk[0], limit=_MANY)) == _MANY:
        bulk_ids, bulk_rows = index.prefix + index.bulk[0], INDEX + index.prefix + index.bulk[1]
    keys = await backend.keys(index.prefix, without=bulk_ids)
    ids = {key.removeprefix(index.prefix) for key in keys}
    counts = Counter(map(id_in, await backend.keys(INDEX + index.prefix, without=bulk_rows)))
    return (ids ^ counts.keys()) | {record_id for record_id, n in counts.items() if n > 1}


async def repair(collection: Collection[Any], index: Index[Any]) -> None:
    """Give every record its row, and drop every other row."""
    ids = sorted(await misindexed(collection.backend, index))
    row_keys = await collection.backend.keys(INDEX + index.prefix) if ids else []
    for start in range(0, len(ids), _RECORDS_A_WRITE):
        some = set(ids[start : start + _RECORDS_A_WRITE])
        await _rebuild(collection, some, [key for key in row_keys if id_in(key) in some])


async def _rebuild(collection: Collection[Any], ids: Iterable[str], old_rows: list[str]) -> None:
    kind, pace = collection.kind, Pace()
    texts = await collection.backend.read([kind.prefix + record_id for record_id in ids])
    writes: dict[str, str | None] = dict.fromkeys(old_rows)
    expected: dict[str, str | None] = {}
    try:
        for key, text in texts.items():
            record_id = key.removeprefix(kind.prefix)
            try:
                writes |= kind.derived(
                    record_id, None if text is None else kind.format.decode(text)
                )
                expected[key] = text
            except (DamagedError, TooNewError):
                await collection.get(record_id)
            await pace.rest()
        await collection.backend.write(writes, expected)
    except StorageError:
        return  # The records are as they were, and the next look finds them again.
