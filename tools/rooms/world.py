"""Browsers and a network in plain Python, on a clock that the caller moves."""

from __future__ import annotations

import heapq
import json
from collections.abc import Callable, Coroutine
from itertools import count
from random import Random
from typing import Any

from shashki.app.rooms.paths import Path
from shashki.app.rooms.session import Session
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.record import RoomRecord, open_room, visit_room
from shashki.room.seat import Seat
from shashki.room.state import Act
from shashki.rules import RUSSIAN, Draws, Variant
from shashki.serialise import Json
from shashki.store.rooms import ROOMS, ActiveRoom
from tools.rooms.stand_ins import PaperKeys, run

RELAY = "ws://relay"
TICK = 0.25


def dump(record: RoomRecord) -> Json:
    data: Json = json.loads(ROOMS.format.encode(ActiveRoom.of(record, 0)))
    return data


def load(data: Json) -> RoomRecord:
    room = ROOMS.read("", json.dumps(data))
    assert isinstance(room, ActiveRoom)
    return room.record


class CrashError(Exception):
    """The tab has closed in the middle of a step."""


class Browser:
    """One player's storage, and the tab that is open on it, if one is."""

    def __init__(self, world: World, keys: PaperKeys, record: RoomRecord) -> None:
        self.world, self.keys, self.name = world, keys, keys.public
        self.disk = dump(record)
        #: The same as `disk`, without the cost of reading it again.
        self.record = record
        self.session: Session | None = None
        self.refusing_writes = False
        self.writes = 0
        self._relay_open = False

    @property
    def tab(self) -> Session:
        assert self.session, "the tab is closed"
        return self.session

    def open(self) -> None:
        world, skew = self.world, self.world.random.uniform(-300, 300)
        record = load(self.disk)
        seat = Seat(record, self.keys, f"session{next(world.serial)}", self.name)
        self.session = Session(seat, self, [RELAY], self._save, lambda: world.now + skew)
        self._relay_open = False

    def close(self) -> None:
        self.session = None

    def do(self, step: Callable[[Session], Coroutine[Any, Any, None]]) -> None:
        if self.session:
            try:
                run(step(self.session))
            except CrashError:
                self.close()
            self.world.after_step(self)

    def act(self, act: Act) -> None:
        self.do(lambda session: session.act(act, session.record.state))

    def send(self, path: Path, frame: str) -> None:
        if path is Path.RELAY:
            if not self._relay_open or Path.RELAY not in self.world.working:
                return
            self._soon(lambda session: session.relay_reported(RELAY, "answered"))
        self.world.carry(self, path, frame)

    def open_relay(self, url: str) -> None:
        self._relay_open = Path.RELAY in self.world.working
        if self._relay_open:
            self._soon(lambda session: session.relay_reported(url, "opened"))

    def rejoin(self) -> None:
        if Path.DIRECT in self.world.working:
            self._soon(lambda session: session.channel_changed(opened=True))

    def _soon(self, step: Callable[[Session], Coroutine[Any, Any, None]]) -> None:
        session = self.session
        self.world.later(0.02, lambda: self.do(step) if self.session is session else None)

    async def _save(self, record: RoomRecord) -> bool:
        if self.world.happens(self.world.crashes):
            raise CrashError
        if self.refusing_writes or self.world.happens(self.world.refusals):
            return False
        self.disk, self.record, self.writes = dump(record), record, self.writes + 1
        if self.world.happens(self.world.crashes):
            raise CrashError
        return True


class World:
    def __init__(
        self, seed: int = 0, variant: Variant = RUSSIAN, draws: Draws = Draws.OFFICIAL
    ) -> None:
        self.random, self.serial, self.now = Random(seed), count(), 0.0
        self.working = set(Path)
        #: Chances for each frame, and for each write.
        self.drops = self.repeats = self.delays = self.crashes = self.refusals = 0.0
        self.after_step: Callable[[Browser], None] = lambda _: None
        self.carried: list[tuple[Browser, Path, str]] = []
        self.browsers: list[Browser] = []
        self._events: list[tuple[float, int, Callable[[], None]]] = []
        secret = self.random.randbytes(SECRET_BYTES)
        self.invitation = Invitation(secret, fingerprint("inviter"), variant, draws)
        keys = PaperKeys("inviter", self.invitation)
        self.inviter = self._add(keys, run(open_room(self.invitation, keys)))

    def visit(self, name: str, invitation: Invitation | None = None) -> Browser:
        invitation = invitation or self.invitation
        return self._add(PaperKeys(name, invitation), visit_room(invitation))

    def happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def later(self, delay: float, event: Callable[[], None]) -> None:
        heapq.heappush(self._events, (self.now + delay, next(self.serial), event))

    def carry(self, sender: Browser, path: Path, frame: str) -> None:
        if path not in self.working:
            return
        self.carried.append((sender, path, frame))
        for browser in self.browsers:
            if browser is not sender and not self.happens(self.drops):
                for _ in range(1 + self.happens(self.repeats)):
                    late = self.random.expovariate(0.5) if self.happens(self.delays) else 0
                    self.deliver(browser, path, frame, late + (path is Path.RELAY) * 0.04)

    def deliver(self, browser: Browser, path: Path, frame: str, delay: float = 0) -> None:
        self.later(delay + 0.01, lambda: browser.do(lambda tab: tab.receive(path, frame)))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK)):
            end = self.now + TICK
            for browser in self.browsers:
                browser.do(Session.tick)
            while self._events and self._events[0][0] <= end:
                self.now, _, event = heapq.heappop(self._events)
                event()
            self.now = end

    def wait_until(self, condition: Callable[[], object], limit: float) -> bool:
        end = self.now + limit
        while not condition() and self.now < end:
            self.wait(TICK)
        return bool(condition())

    def _add(self, keys: PaperKeys, record: RoomRecord) -> Browser:
        browser = Browser(self, keys, record)
        self.browsers.append(browser)
        browser.open()
        return browser
