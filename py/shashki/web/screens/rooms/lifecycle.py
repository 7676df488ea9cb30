"""One tab's time in a room, from taking the seat until something ends it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from shashki.app.rooms import links
from shashki.app.rooms.network import Network
from shashki.app.rooms.room_store import StoredRoom
from shashki.app.rooms.status import Status
from shashki.room.invitation import Invitation
from shashki.room.keys import Keys
from shashki.store.backend import StorageError
from shashki.web.screens.rooms.connection import Connection
from shashki.web.ui.screen import Visit


class RoomLifecycle:
    def __init__(
        self,
        visit: Visit,
        script: Any,
        link: Invitation,
        lock: Any,
        network: Network,
        stored_room: StoredRoom,
        keys: Keys,
    ) -> None:
        self._page, self._link, self._lock, self.stored_room = visit.page, link, lock, stored_room
        name = visit.settings.current.name
        self.connection = Connection(script, network, stored_room, keys, name, self._stepped)
        self.session = self.connection.session
        #: Why it is over, once it is.
        self.ended: Status | None = None
        #: Called when anything that a screen shows has changed.
        self.changed: Callable[[], None] = lambda: None
        self._shown: object = None
        self._open = True
        self._page.run(self._watch_lock())

    def close(self) -> None:
        self._open = False
        self.connection.close()
        self._lock.release()

    def reenter(self) -> None:
        self.close()
        self._page.go(links.route(self._link))

    async def end(self, why: Status) -> None:
        """Close the room for good in this browser."""
        self.connection.close()
        with suppress(StorageError):
            await self.stored_room.close(why)
        if not self._open:
            return
        refused = why in (Status.FULL, Status.SEAT_LOST)
        if refused and self._link.ticket and self._link != self.stored_room.record.invitation:
            # The old key is spent, but the link offers the seat again.
            self.reenter()
        else:
            self._stop(why)

    async def _stepped(self) -> None:
        session = self.session
        if not self._open:
            return
        if self.stored_room.stale:
            self.reenter()
        elif session.seat.turned_away:
            await self.end(Status.SEAT_LOST if session.record.inviter else Status.FULL)
        elif self.stored_room.expired:
            await self.end(Status.EXPIRED)
        # The player's own pending act is left out: the screen has shown it since the tap.
        record = session.record
        people = record.invitation, record.friend, record.friend_name
        shown = record.state, people, session.status, session.unsaved, session.crossed
        if shown != self._shown:
            self._shown = shown
            self.changed()

    async def _watch_lock(self) -> None:
        if await self._lock.stolen and self._open:
            self._stop(Status.ELSEWHERE)

    def _stop(self, why: Status) -> None:
        self.close()
        self.ended = why
        self.changed()
