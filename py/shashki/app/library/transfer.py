"""What importing, exporting, backing up and restoring have in common."""

from __future__ import annotations

from collections.abc import Callable

from shashki.store.core.backend import StorageError
from shashki.store.core.pace import Pace
from shashki.store.core.store import Store


class Transfer:
    """Long work on the library, with progress. What is done before a stop or a fault stays done."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pace = Pace()
        #: From 0 to 1; None where the end is not known.
        self.progress: float | None = None
        self.running, self.stopped, self.storage_failed = True, False, False

    async def run(self, progressed: Callable[[], None] = lambda: None) -> None:
        self._pace = Pace(progressed)
        try:
            await self._work()
        except StorageError as error:
            self.storage_failed = True
            self._store.failed(error)
        finally:
            self.running = False

    def stop(self) -> None:
        self.stopped = self.running

    async def _work(self) -> None:
        raise NotImplementedError
