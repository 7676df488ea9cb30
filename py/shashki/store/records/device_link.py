"""Whether this device is linked to others, which the page learns without loading their code."""

from __future__ import annotations

from contextlib import suppress

from shashki.store.core.backend import StorageError
from shashki.store.core.store import Store

DEVICE_LINK = "devices/link"


async def is_linked(store: Store) -> bool:
    with suppress(StorageError):
        return bool(await store.backend.keys(DEVICE_LINK))
    return False
