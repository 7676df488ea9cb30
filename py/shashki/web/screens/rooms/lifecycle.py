"""One tab's time in a room, from taking the seat until something ends it.

It outlasts the room's screen for a while, so that mail gets sent and a data channel stays open.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from shashki.app.rooms.room_store import StoredRoom
from shashki.app.rooms.status import Status
from shashki.room.record import Delivery
from shashki.store.core.store import Store
from shashki.web.screens.rooms.cards import update_badge
from shashki.web.screens.rooms.connection import Connection
from shashki.web.screens.rooms.site_network import SiteNetwork

#: Seconds that a room stays open off the screen; longer with a data channel or unsent mail.
_LINGER, _LONG_LINGER = 60, 600
_MOST_LINGERING = 6
_STEP = 0.25

#: This tab's open rooms, by name, the one last entered last.
open_here: dict[str, RoomLifecycle] = {}
#: Held while a room is being opened.
opening = asyncio.Lock()


class RoomLifecycle:
    def __init__(
        self, store: Store, script: Any, lock: Any, site: SiteNetwork, room: StoredRoom
    ) -> None:
        self._store, self._lock, self.site, self.stored_room = store, lock, site, room
        self.connection = Connection(script, site, room, self._stepped)
        self.session = self.connection.session
        #: Why it is over, once it is, if there is anything to say.
        self.ended: Status | None = None
        #: Whether a list of rooms that shows this one is on the screen.
        self.listed: Callable[[], bool] = lambda: False
        self._screen: Callable[[], Awaitable[None]] | None = None
        self._used = time.monotonic()
        self._name, self._badge = room.record.invitation.room, ""
        open_here[self._name] = self
        for oldest in list(open_here.values())[:-_MOST_LINGERING]:
            oldest.close()
        self._watching = asyncio.ensure_future(self._watch_lock())

    @property
    def closed(self) -> bool:
        return self._lock is None

    @property
    def on_screen(self) -> bool:
        return self._screen is not None

    def attach(self, stepped: Callable[[], Awaitable[None]]) -> None:
        """`stepped` is awaited after every event, and once more if the room closes."""
        self._screen = stepped
        if not self.closed:
            open_here[self._name] = open_here.pop(self._name)
        self.connection.do(partial(self.session.show, present=True))

    def detach(self, stepped: Callable[[], Awaitable[None]]) -> None:
        if self._screen == stepped:
            self._screen, self._used = None, time.monotonic()
            self.connection.do(partial(self.session.show, present=False))

    async def until_idle(self, patience: float) -> None:
        """Wait until the relays have been read and have the mail, or for so many seconds."""
        for _ in range(int(patience / _STEP)):
            await asyncio.sleep(_STEP)
            if self.closed or self.session.idle:
                return

    def close(self) -> None:
        if lock := self._lock:
            self._lock = None
            del open_here[self._name]
            self.connection.close()
            lock.release()

    async def forget(self) -> None:
        """The screen is let go first, since it enters again a room that closes under it."""
        self._screen = None
        self.close()
        await self.stored_room.forget()

    async def _stepped(self) -> None:
        record, now = self.session.record, time.monotonic()
        if self.stored_room.stale:
            self.close()
        if self._screen:
            await self._screen()
        if self._screen or self.listed():
            self._used = now
        unsent = record.needs_carrying and record.delivery is Delivery.SAVED
        needed = self.session.outbox.channel_open or (unsent and self.session.relays.reachable)
        if now - self._used > (_LONG_LINGER if needed else _LINGER):
            self.close()
        badge = f"{record.my_move} {record.state.request} {record.petitions} {record.shut_out}"
        if badge != self._badge:
            self._badge, self._badging = badge, asyncio.ensure_future(update_badge(self._store))

    async def _watch_lock(self) -> None:
        if self._lock and await self._lock.stolen and not self.closed:
            self.close()
            self.ended = Status.ELSEWHERE
            if self._screen:
                await self._screen()
