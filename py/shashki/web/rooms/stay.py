"""One tab's stay in a room, from taking the seat until something ends it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from shashki.app.records import StorageError
from shashki.app.rooms import links
from shashki.app.rooms.network import Network
from shashki.app.rooms.shelf import Place
from shashki.app.rooms.status import Status
from shashki.room.invitation import Invitation
from shashki.room.keys import Keys
from shashki.web.rooms.connection import Connection
from shashki.web.screen import Visit


class Stay:
    def __init__(
        self,
        visit: Visit,
        script: Any,
        link: Invitation,
        lock: Any,
        network: Network,
        place: Place,
        keys: Keys,
    ) -> None:
        self._page, self._link, self._lock, self.place = visit.page, link, lock, place
        name = visit.settings.current.name
        self.connection = Connection(script, network, place, keys, name, self._stepped)
        self.session = self.connection.session
        #: Why the stay is over, once it is.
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
            await self.place.close(why)
        if not self._open:
            return
        refused = why in (Status.FULL, Status.SEAT_LOST)
        if refused and self._link.ticket and self._link != self.place.record.invitation:
            # The old key is spent, but the link offers the seat again.
            self.reenter()
        else:
            self._stop(why)

    async def _stepped(self) -> None:
        session = self.session
        if not self._open:
            return
        if self.place.stale:
            self.reenter()
        elif session.seat.turned_away:
            await self.end(Status.SEAT_LOST if session.record.inviter else Status.FULL)
        elif self.place.expired:
            await self.end(Status.EXPIRED)
        # The player's own pending act is left out: the screen has shown it since the tap.
        record = session.record
        people = record.invitation, record.friend, record.friend_name
        shown = record.table, people, session.status, session.unsaved, session.crossed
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
