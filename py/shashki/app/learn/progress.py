"""The player's progress. Where storage fails, it is kept for as long as the tab is open."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from shashki.app.learn.items import KINDS, Item, Mistake, Passed, Tried, decode_item, encode_item
from shashki.learn.standing import Standing, Streak
from shashki.store.backend import Records, Report, StorageError, Trouble, open_record
from shashki.store.formats import DamagedError, TooNewError
from shashki.store.game import now

PREFIX = "progress/"
#: The id of the kinds that have one item only.
_ONLY = "own"
_I = TypeVar("_I", bound=Item)


class Progress:
    """A change shows at once. It is then made again on what storage holds, so tabs add up."""

    def __init__(self, records: Records, report: Report) -> None:
        self._records, self._report = records, report
        self._items: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}
        self._unsaved: set[tuple[str, str]] = set()
        self._turn = asyncio.Lock()
        self._saving: set[asyncio.Future[None]] = set()

    @property
    def lessons(self) -> dict[str, Passed]:
        return self._items["lesson"]

    @property
    def puzzles(self) -> dict[str, Tried]:
        return self._items["puzzle"]

    @property
    def mistakes(self) -> dict[str, Mistake]:
        return self._items["mistake"]

    @property
    def standing(self) -> Standing:
        return cast(Standing, self._items["rating"].get(_ONLY, Standing()))

    @property
    def streak(self) -> Streak:
        return cast(Streak, self._items["streak"].get(_ONLY, Streak()))

    async def load(self, *kinds: str) -> Progress:
        """Read these kinds afresh, since another tab or a restored backup may have added."""
        await self.settled()
        for kind in kinds:
            try:
                found = await self._read_all(kind)
            except StorageError as error:
                self._report(error.trouble)
            else:
                held = self._items[kind].items()
                self._items[kind] = found | {n: i for n, i in held if (kind, n) in self._unsaved}
        return self

    async def settled(self) -> None:
        if self._saving:
            await asyncio.wait(self._saving)

    def change(self, kind: str, first: _I, how: Callable[[_I], _I], name: str = _ONLY) -> None:
        """Apply `how` to an item, which starts as `first`."""
        self._items[kind][name] = how(self._items[kind].get(name, first))
        saving = asyncio.ensure_future(self._save(kind, name, first, how))
        self._saving.add(saving)
        saving.add_done_callback(self._saving.discard)

    async def set_aside(self, kind: str, name: str) -> None:
        """Treat an item as damaged, although it could be read."""

        def refuse(_text: str) -> None:
            raise DamagedError("its moves cannot be played")

        self._items[kind].pop(name, None)
        try:
            await open_record(self._records, _key(kind, name), refuse, self._report)
        except StorageError as error:
            self._report(error.trouble)

    async def _read_all(self, kind: str) -> dict[str, Item]:
        found, prefix, read = {}, _key(kind, ""), partial(decode_item, kind)
        for key, text in await self._records.scan(prefix):
            try:
                found[key.removeprefix(prefix)] = read(text)
            except (DamagedError, TooNewError):
                await open_record(self._records, key, read, self._report)
        return found

    async def _save(self, kind: str, name: str, first: _I, how: Callable[[_I], _I]) -> None:
        async with self._turn:
            try:
                while not await self._try_to_save(kind, name, first, how):
                    pass
            except (StorageError, TooNewError) as error:
                self._unsaved.add((kind, name))
                self._report(error.trouble if isinstance(error, StorageError) else Trouble.TOO_NEW)
            else:
                self._unsaved.discard((kind, name))

    async def _try_to_save(self, kind: str, name: str, first: _I, how: Callable[[_I], _I]) -> bool:
        key = _key(kind, name)
        text = await self._records.read(key)
        try:
            stored = None if text is None else cast(_I, decode_item(kind, text))
        except DamagedError:
            await open_record(self._records, key, partial(decode_item, kind), self._report)
            return False
        # Storage has missed earlier changes to an unsaved item, so this tab's copy is the true one.
        behind = (kind, name) in self._unsaved and self._items[kind].get(name)
        item = behind or how(stored or first)
        if item == stored:
            return True
        return await self._records.write({key: encode_item(item, now())}, {key: text})


def _key(kind: str, name: str) -> str:
    return f"{PREFIX}{kind}/{name}"


_opened: dict[Records, Progress] = {}


def progress_in(records: Records, report: Report) -> Progress:
    """The tab's one `Progress`."""
    if records not in _opened:
        _opened[records] = Progress(records, report)
    return _opened[records]
