"""A `Thread` with no worker behind it, for work that is done sooner than a worker would start."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from shashki.rules import Variant


class LocalThread:
    """`handle` answers each message. It has the page's own code and data, so nothing is fetched."""

    def __init__(self, handle: Callable[[Any], str]) -> None:
        self._handle = handle

    async def prepare(self, bundle: str, variant: Variant | None) -> None:
        pass

    def want(self, files: list[str]) -> None:
        pass

    async def downloads_ended(self) -> None:
        pass

    async def call(self, message: str | bytes) -> str:
        await asyncio.sleep(0)
        return self._handle(message)

    def stop(self) -> None:
        pass
