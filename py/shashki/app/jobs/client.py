"""Asking the worker to think. The page pulls slice by slice; to cancel is to stop pulling."""

from __future__ import annotations

import asyncio
import itertools
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar, get_args

from shashki.app.jobs import play
from shashki.app.jobs.job import JobCall
from shashki.rules import Game, Variant
from shashki.serialise import from_data, to_json
from shashki.store.records.games.moves import GameMoves

_Progress = TypeVar("_Progress")
_Result = TypeVar("_Result")


class WorkerError(Exception):
    """The worker did not load, died, or failed at its job."""


class Thread(Protocol):
    """One worker, which runs jobs or reads a file. Its calls raise `WorkerError` if it is lost."""

    async def prepare(self, bundle: str, variant: Variant | None) -> None:
        """Give it a bundle or an extra package, and a variant's data."""

    def want(self, files: list[str]) -> None:
        """Begin to fetch data files. The first job after they have arrived gets them."""

    async def downloads_ended(self) -> None: ...

    async def call(self, message: str | bytes) -> str: ...

    def stop(self) -> None: ...


class WorkerClient:
    """Runs one job at a time; others wait their turn. Cancel the awaiting task to cancel a job."""

    def __init__(self, start_thread: Callable[[], Thread], most_workers: int = 1) -> None:
        self._start_thread = start_thread
        #: How many the device can run at once, this one included.
        self.most_workers = most_workers
        self._thread: Thread | None = None
        self._turn = asyncio.Lock()
        self._ids = itertools.count(1)

    async def ask(
        self,
        call: JobCall[_Progress | None, _Result],
        progress: Callable[[_Progress], None] | None = None,
        bundle: str = "",
    ) -> _Result:
        """The job's result. A failed worker is replaced, once. `bundle` replaces the job's own."""
        async with self._turn:
            try:
                result: _Result = await self._run(call, bundle or call.job.bundle, progress)
            except WorkerError:
                result = await self._run(call, bundle or call.job.bundle, progress)
        return result

    def another(self) -> WorkerClient:
        """A client with a worker of its own, which starts at its first job."""
        return WorkerClient(self._start_thread)

    def stop(self) -> None:
        """End the worker. The next job starts a new one."""
        if self._thread:
            self._thread.stop()
        self._thread = None

    async def wake(self, game: Game, bundle: str = "engine", *, after: float) -> None:
        """Have the worker ready for a job to come. A failure is left for that job to meet.

        Two interpreters that start together slow each other, so the page is given some seconds.
        """
        await asyncio.sleep(after)
        with suppress(WorkerError):
            await self.ask(play.wake(game), bundle=bundle)

    async def wait_for_data(self) -> None:
        """Wait until the data that earlier jobs did without has arrived, or has failed to."""
        if self._thread:
            await self._thread.downloads_ended()

    async def _run(
        self,
        call: JobCall[Any, Any],
        bundle: str,
        progress: Callable[[Any], None] | None,
    ) -> Any:
        thread = self._thread = self._thread or self._start_thread()
        job_id = next(self._ids)
        progress_type, _sent, result_type = get_args(call.job.types["return"])
        game = GameMoves.of(call.game)
        message = {"id": job_id, "job": call.job.name, "game": game, "options": call.options}
        try:
            await thread.prepare(bundle, game.variant)
            while True:
                reply = json.loads(await thread.call(to_json(message)))
                if reply["id"] != job_id or "error" in reply:
                    raise WorkerError(reply.get("error", "the reply is to another request"))
                thread.want(reply["wanted"])
                if "result" in reply:
                    return from_data(result_type, reply["result"])
                if progress and reply["progress"] is not None:
                    progress(from_data(progress_type, reply["progress"]))
                message = {"id": job_id}
        except WorkerError:
            self.stop()
            raise
