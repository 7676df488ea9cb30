"""Storage and the worker, in one process, for testing controllers without a browser."""

import asyncio

from shashki.app.jobs.runner import Runner
from shashki.app.jobs.thinker import ThinkerError
from shashki.store.backend import StorageError


class MemoryRecords:
    """One tab's view of storage; `other_tab` gives another view of the same."""

    def __init__(self, texts=None, tabs=None):
        self.texts = {} if texts is None else texts
        self.tabs = [] if tabs is None else tabs
        self.tabs.append(self)
        self.watchers = []
        #: The `Trouble` with which writes fail, if they do.
        self.trouble = None

    def other_tab(self):
        return MemoryRecords(self.texts, self.tabs)

    async def read(self, key):
        await asyncio.sleep(0)
        return self.texts.get(key)

    async def scan(self, prefix, *, before=None, limit=None):
        await asyncio.sleep(0)
        keys = (k for k in self.texts if k.startswith(prefix) and (before is None or k < before))
        return [(key, self.texts[key]) for key in sorted(keys, reverse=True)[:limit]]

    async def write(self, changes, expected=None):
        await asyncio.sleep(0)
        if self.trouble:
            raise StorageError(self.trouble)
        if any(self.texts.get(key) != text for key, text in (expected or {}).items()):
            return False
        for key, text in changes.items():
            self.texts[key] = text
            if text is None:
                del self.texts[key]
        for tab in self.tabs:
            for changed in tab.watchers if tab is not self else ():
                asyncio.get_running_loop().call_soon(changed, list(changes))
        return True

    def watch(self, changed):
        self.watchers.append(changed)
        return lambda: self.watchers.remove(changed)


class MemorySlots(dict):
    def set(self, key, text):
        self[key] = text
        if text is None:
            del self[key]

    def under(self, prefix):
        return {key: text for key, text in self.items() if key.startswith(prefix)}


class InlineThread:
    """The real jobs and engine. Pass the class, or a function that makes one, to `Thinker`."""

    def __init__(self, dies_after=None):
        self.runner, self.calls, self.dies_after = Runner(), 0, dies_after

    async def prepare(self, bundle, variant):
        await asyncio.sleep(0)

    async def call(self, text):
        await asyncio.sleep(0)
        if self.calls == self.dies_after:
            raise ThinkerError("the worker died")
        self.calls += 1
        return self.runner.handle(text)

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
    for _ in range(50):
        await asyncio.sleep(0)
