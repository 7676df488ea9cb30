"""Web Locks: what only one of a player's tabs may do at a time."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.web.platform import bundles
from shashki.web.platform.storage import as_storage_error


async def is_supported() -> bool:
    """Whether the page has locks and cryptography, which both need HTTPS."""
    return bool((await bundles.load("locks")).supported())


class WebLocks:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    async def acquire(
        self, name: str, stolen: Callable[[], None], /, *, steal: bool
    ) -> Callable[[], None] | None:
        """What releases the lock, or None if another tab has it. Raises `StorageError`."""

        async def watch() -> None:
            if await lock.stolen:
                stolen()

        with as_storage_error():
            lock = await (await bundles.load("locks")).holdLock(f"{self._prefix}-{name}", steal)
        if not lock:
            return None
        self._watching = asyncio.ensure_future(watch())
        release: Callable[[], None] = lock.release
        return release
