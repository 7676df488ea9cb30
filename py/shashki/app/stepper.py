"""Runs something that talks to relays: a few times a second, and soon after it is woken."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable


class Stepper:
    """Calls `step` from `start` until it returns False. No two steps overlap."""

    def __init__(self, step: Callable[[], Awaitable[bool]]) -> None:
        self._step, self._woken = step, asyncio.Event()
        self._task: asyncio.Future[None] | None = None
        #: Seconds between steps while nothing wakes it.
        self.period = 0.25

    def start(self) -> None:
        self.wake()
        if not self._task or self._task.done():
            self._task = asyncio.ensure_future(self._run())

    def wake(self) -> None:
        self._woken.set()

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            # A start during the last step must not be lost.
            if not await self._guarded_step() and not self._woken.is_set():
                return
            if self._woken.is_set():
                await asyncio.sleep(0)
            timer = asyncio.get_event_loop().call_later(self.period, self.wake)
            await self._woken.wait()
            timer.cancel()

    async def _guarded_step(self) -> bool:
        try:
            return await self._step()
        except Exception as error:
            asyncio.get_event_loop().call_exception_handler({"exception": error})
            self._woken.clear()
            return False
