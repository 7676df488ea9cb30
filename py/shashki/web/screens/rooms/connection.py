"""The link to the friend: feeds a session with the browser's events, one at a time."""

from __future__ import annotations

import asyncio
import json
import os
import time
from collections.abc import Awaitable, Callable
from typing import Any

from js import window

from shashki.app.rooms.network import Network
from shashki.app.rooms.paths import Path
from shashki.app.rooms.room_store import StoredRoom
from shashki.app.rooms.session import Session
from shashki.room.encoding import encode
from shashki.room.keys import Keys
from shashki.room.messages import MAX_FRAME
from shashki.room.seat import Seat
from shashki.web.platform.listeners import Listeners

_TICK_MILLISECONDS = 250
#: What arrives while this many events wait is dropped, so a flood cannot fill the memory.
_LONGEST_QUEUE = 200

Task = Callable[[], Awaitable[object]]


class Connection:
    """`stepped` is awaited after every event."""

    def __init__(
        self,
        script: Any,
        network: Network,
        stored_room: StoredRoom,
        keys: Keys,
        name: str,
        stepped: Task,
    ) -> None:
        invitation = stored_room.record.invitation
        seat = Seat(stored_room.record, keys, encode(os.urandom(12)), name)
        self.session = Session(seat, self, network.relays, stored_room.save, time.monotonic)
        self.swap_failed: Callable[[], None] = lambda: None
        self._stepped, self._closed = stepped, False
        self._jobs: asyncio.Queue[Task | None] = asyncio.Queue()
        self._listeners = Listeners()
        options = {
            "relays": network.relays,
            "rtc": network.rtc,
            "topic": invitation.topic,
            "password": invitation.key,
            "longestFrame": MAX_FRAME,
        }
        self.wire = script.connect(json.dumps(options), self._listeners.proxy(self._reported))
        self._listeners.on(window, "online", lambda _event: self.do(self.session.wake))
        self._timer = window.setInterval(self._listeners.proxy(self._tick), _TICK_MILLISECONDS)
        self._worker = asyncio.ensure_future(self._work())
        self._tick()

    def do(self, job: Task) -> None:
        self._jobs.put_nowait(job)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._jobs.put_nowait(None)
            window.clearInterval(self._timer)
            self.wire.close()
            self._listeners.close()

    def send(self, path: Path, frame: str) -> None:
        self.wire.send(path.value, frame)

    def open_relay(self, url: str) -> None:
        if not self._closed:
            self.wire.openRelay(url)

    def rejoin(self) -> None:
        if not self._closed:
            self.wire.rejoin()

    def _tick(self) -> None:
        if self._jobs.qsize() < _LONGEST_QUEUE:
            self.do(self.session.tick)

    def _reported(self, kind: str, subject: str, detail: Any = None) -> None:
        session = self.session
        if kind == "swap":
            self.swap_failed()
        elif self._jobs.qsize() >= _LONGEST_QUEUE and detail not in ("opened", "closed"):
            return
        elif kind == "frame":
            self.do(lambda: session.receive(Path(subject), detail))
        elif kind == "relay":
            self.do(lambda: session.relay_reported(subject, detail))
        else:
            self.do(lambda: session.channel_changed(opened=subject == "opened"))

    async def _work(self) -> None:
        while (job := await self._jobs.get()) and not self._closed:
            try:
                await job()
                await self._stepped()
            except Exception as error:
                asyncio.get_event_loop().call_exception_handler({"exception": error})
