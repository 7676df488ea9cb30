"""The worker, in this process, for testing controllers without a browser."""

import asyncio
import json
from functools import cache

from shashki.app.jobs.client import WorkerError
from shashki.app.jobs.local_thread import LocalThread
from shashki.app.jobs.runner import Runner
from shashki.learn.puzzle_index import PuzzleIndex
from tools.site.bundles import needed_by, read_bundles
from tools.site.puzzle_parts import write_parts


class InlineThread(LocalThread):
    """The real jobs and engine. Pass the class, or a function that makes one, to `WorkerClient`.

    As in a real worker, a job needs its bundle, a call that has been sent runs even if the caller
    is cancelled, and nothing answers after `stop`. Unlike there, every data file is at hand.
    """

    def __init__(self, dies_after=None):
        self.runner, self.calls, self.dies_after = Runner(), 0, dies_after
        self.bundles = {"core"}

    async def prepare(self, bundle, variant):
        self.bundles |= {bundle, *needed_by(bundle, read_bundles())}
        await asyncio.sleep(0)

    async def call(self, message):
        if self.calls == self.dies_after or not self.runner:
            await asyncio.sleep(0)
            raise WorkerError("the worker died")
        if module := json.loads(message).get("job", "").partition(".")[0]:
            files = (file for name in self.bundles for file in read_bundles()[name].files)
            assert ("jobs", f"{module}.py") in (file.parts[-2:] for file in files)
        self.calls += 1
        return await asyncio.sleep(0, self.runner.handle(message))

    def stop(self):
        self.runner = None


async def until(condition):
    """Let the other tasks run until the condition holds."""
    for _ in range(10_000):
        if condition():
            return
        await asyncio.sleep(0)
    raise AssertionError("the condition never held")


async def settle():
    """Let storage and its listeners finish."""
    for _ in range(100):
        await asyncio.sleep(0)


@cache
def puzzle_index():
    """The site's puzzles, cut up as the build does it."""
    parts = {}

    def write(name, content):
        parts[name] = content
        return name

    return PuzzleIndex(write_parts(write), lambda name: asyncio.sleep(0, parts[name]))
