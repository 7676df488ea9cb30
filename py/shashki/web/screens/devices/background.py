"""Runs the sync of linked devices in the tab that the player looked at last."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from js import document, window

from shashki.app.devices.service import DeviceService
from shashki.channel.exchange import Relays
from shashki.store.core.backend import StorageError
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.device_link import DEVICE_LINK, is_linked
from shashki.store.records.room_rows import open_rooms
from shashki.store.records.seat_copies import SEAT_COPIES
from shashki.web.platform import bundles, locks
from shashki.web.platform.channel_crypto import WebChannelCrypto
from shashki.web.platform.listeners import Listeners
from shashki.web.platform.transport import this_transport

#: Seconds between steps while nothing happens, and between tries for the lock.
_STEP, _LOCK_AGAIN = 0.5, 5.0
_running: dict[Store, BackgroundSync] = {}


async def background_sync(store: Store) -> BackgroundSync | None:
    """The tab's one, running. None in a browser that cannot link."""
    if not await locks.is_supported():
        return None
    script = await bundles.load("channel")
    sync = _running[store] = _running.get(store) or BackgroundSync(store, script)
    await sync.take_over(steal=not document.hidden)
    return sync


async def _copy_rooms(store: Store) -> None:
    """Rooms that were made before linking are listed on the other devices too."""
    with suppress(StorageError, bundles.DownloadError):
        copied = {each.row.invitation for each in (await store[SEAT_COPIES].read_many()).values()}
        rows = [row for row in await open_rooms(store) if row.invitation not in copied]
        if (rows := [row for row in rows if row.shown(now())]) and await is_linked(store):
            await bundles.load("rooms")
            from shashki.app.rooms.linked_seats import copy_rooms

            await copy_rooms(store, rows)


async def _connect() -> Relays:
    transport = this_transport()
    return Relays(transport.pool, await transport.prepare())


class BackgroundSync:
    def __init__(self, store: Store, script: Any) -> None:
        self._woken, self._turn = asyncio.Event(), asyncio.Lock()
        self.service = DeviceService(store, WebChannelCrypto(script), _connect, self._woken.set)
        self._locks = locks.WebLocks("devices")
        #: Whether this is the tab that syncs.
        self.is_here = False
        #: Called after each step.
        self.stepped: Callable[[], None] = lambda: None
        self._listeners = Listeners()
        self._listeners.on(document, "visibilitychange", self._visibility_changed)
        self._listeners.on(window, "online", self._came_online)
        self._tasks = {asyncio.ensure_future(self._run())}
        self._begin(_copy_rooms(store))
        store.watch(DEVICE_LINK, lambda _ids: self._begin(_copy_rooms(store)))

    async def take_over(self, *, steal: bool = True) -> None:
        async with self._turn:
            with suppress(StorageError):
                if not self.is_here and await self._locks.acquire("sync", self._lost, steal=steal):
                    self.is_here = True
                    await self.service.start()

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), _STEP if self.is_here else _LOCK_AGAIN)
            self._woken.clear()
            if self.is_here:
                await self.service.step()
            else:
                await self.take_over(steal=False)
            self.stepped()

    def _lost(self) -> None:
        self.is_here = False
        self._begin(self.service.stop())
        self.stepped()

    def _visibility_changed(self, _event: object) -> None:
        if not document.hidden:
            self._begin(self.take_over())
        if sync := self.service.sync:
            # A phone may end a hidden page at any moment, or has frozen its sockets meanwhile.
            if document.hidden:
                sync.send_soon(at_once=True)
            else:
                sync.heads.mailbox.reconnect(network_changed=True)
            self._woken.set()

    def _came_online(self, _event: object) -> None:
        if sync := self.service.sync:
            sync.heads.mailbox.reconnect(network_changed=True)
            # config.json may have been out of reach.
            self._begin(self.service.start())

    def _begin(self, work: Any) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)
