"""Yields to the event loop during long work, so that the page stays responsive."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

_SLICE_SECONDS, _SECONDS_BETWEEN_REPORTS = 0.015, 0.25


class Pace:
    """Await `rest` after each small step. `progressed` is called a few times a second."""

    def __init__(self, progressed: Callable[[], None] = lambda: None) -> None:
        self._progressed = progressed
        self._rested = self._reported = time.monotonic()

    async def rest(self) -> None:
        now = time.monotonic()
        if now - self._rested < _SLICE_SECONDS:
            return
        if now - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            self._progressed()
        await asyncio.sleep(0)
        self._rested = time.monotonic()
