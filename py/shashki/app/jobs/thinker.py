"""Asking the worker to think. The page pulls slice by slice; to cancel is to stop pulling."""

from __future__ import annotations

import asyncio
import itertools
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from shashki.rules import Game, Variant
from shashki.store.formats import Json, game_fields


class ThinkerError(Exception):
    """The worker did not load, died, or failed at its job."""


class Thread(Protocol):
    """One worker. Both coroutines raise `ThinkerError` if it is lost."""

    async def prepare(self, bundle: str, variant: Variant | None) -> None:
        """Give it a bundle's code and a variant's data."""

    async def call(self, text: str) -> str: ...

    def stop(self) -> None: ...


class Thinker:
    """Runs one job at a time; others wait their turn. Cancel the awaiting task to cancel a job."""

    def __init__(self, start_thread: Callable[[], Thread]) -> None:
        self._start_thread = start_thread
        self._thread: Thread | None = None
        self._turn = asyncio.Lock()
        self._ids = itertools.count(1)

    async def ask(
        self,
        job: str,
        game: Game | None,
        options: Json | None = None,
        *,
        progress: Callable[[Any], None] | None = None,
        bundle: str = "engine",
    ) -> Any:
        """The result of `app.jobs.<module>.<function>`. A failed worker is replaced, once."""
        request = {"job": job, "game": game and game_fields(game), "options": options or {}}
        variant = game.variant if game else None
        async with self._turn:
            try:
                return await self._run(request, bundle, variant, progress)
            except ThinkerError:
                return await self._run(request, bundle, variant, progress)

    async def wake(self, game: Game, bundle: str = "engine", *, after: float) -> None:
        """Have the worker ready for a job to come. A failure is left for that job to meet.

        Two interpreters that start together slow each other, so the page is given some seconds.
        """
        await asyncio.sleep(after)
        with suppress(ThinkerError):
            await self.ask("play.wake", game, bundle=bundle)

    async def _run(
        self,
        request: Json,
        bundle: str,
        variant: Variant | None,
        progress: Callable[[Any], None] | None,
    ) -> Any:
        thread = self._thread = self._thread or self._start_thread()
        job_id = next(self._ids)
        message = {"id": job_id, **request}
        try:
            await thread.prepare(bundle, variant)
            while True:
                reply = json.loads(await thread.call(json.dumps(message)))
                if reply["id"] != job_id or "error" in reply:
                    raise ThinkerError(reply.get("error", "the reply is to another request"))
                if "result" in reply:
                    return reply["result"]
                if progress and reply["progress"] is not None:
                    progress(reply["progress"])
                message = {"id": job_id}
        except ThinkerError:
            thread.stop()
            self._thread = None
            raise
