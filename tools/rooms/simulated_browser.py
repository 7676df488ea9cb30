"""One player's storage, and the tab that is open on it."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any

from shashki.app.rooms import links
from shashki.app.rooms.carriers import RoomCarriers
from shashki.app.rooms.session import Session
from shashki.app.rooms.sharing import Sharing, transfer_link
from shashki.net.config import NetworkConfig
from shashki.net.relay import RelayPool
from shashki.room import admission
from shashki.room.acts import Act, Role
from shashki.room.invitation import Invitation
from shashki.room.reading import ReadResult
from shashki.room.record import RoomRecord
from shashki.room.seat import Seat
from shashki.room.turn_time import Moment
from shashki.store.records.rooms import ROOMS, ActiveRoom
from tools.rooms.simulated_network import SimulatedTransport, Simulation
from tools.rooms.stand_ins import PaperKeys, public_key, run

_Step = Callable[[Session], Coroutine[Any, Any, Any]]


def load(text: str) -> RoomRecord:
    room = ROOMS.read("", text)
    assert isinstance(room, ActiveRoom)
    return room.record


class CrashError(Exception):
    """The tab has closed in the middle of a step."""


class Browser:
    record: RoomRecord
    keys: PaperKeys

    def __init__(
        self, world: Simulation, invitation: Invitation, name: str, wrote: Callable[[Browser], None]
    ) -> None:
        self.world, self.name, self._invitation, self._wrote = world, name, invitation, wrote
        self.has_record = self.refusing_writes = self.frozen = False
        self.session: Session | None = None
        self.transport = SimulatedTransport(world)
        #: Seconds by which its date is ahead, where the site's host corrects that.
        self.date_error = 0.0
        self._tick_due = False
        world.tickers.append(self.tick)

    @property
    def tab(self) -> Session:
        assert self.session, "the tab is closed"
        return self.session

    @property
    def disk(self) -> str:
        return ROOMS.format.encode(ActiveRoom.of(self.record, 0))

    def begin(self, record: RoomRecord, keys: PaperKeys | None = None) -> None:
        self.keys = keys or PaperKeys(public_key(self.name), record.invitation)
        self.record, self.has_record = record, True
        self.open()

    def follow(self, route: str) -> ReadResult | None:
        """Open a link. A browser without a record takes the seat that it offers, if any."""
        link = links.read(route)
        if not self.has_record:
            if record := admission.candidate(link.invitation, link.update):
                self.begin(record)
            return None
        if not self.session:
            self.open()
        update = link.update
        receipt: ReadResult | None = self.do(lambda tab: tab.open_link(update)) if update else None
        return receipt

    def ask_for_seat(self, role: Role) -> None:
        self.begin(admission.seat_requester(self._invitation, role, self.name))

    def open(self, *, present: bool = True) -> None:
        """Without `present`, as a list of rooms does."""
        self.close()
        world = self.world
        old, self.transport = self.transport, SimulatedTransport(world, self.transport.clock_error)
        self.transport.online = old.online
        config = NetworkConfig(tuple(world.relays))
        carriers = RoomCarriers(RelayPool(self.transport), config, self._tick_soon)
        seat = Seat(load(self.disk), self.keys)
        self.session = Session(
            seat, carriers, self._save, f"session{next(world.serial)}", self._dates
        )
        self.do(lambda tab: tab.show(present=present))

    def close(self) -> None:
        self.transport.close()
        self.session = None

    def do(self, step: _Step) -> Any:
        if self.session and not self.frozen:
            try:
                return run(step(self.session))
            except CrashError:
                self.close()
        return None

    def tick(self) -> None:
        self._tick_due = False
        self.do(Session.tick)

    def act(self, act: Act) -> None:
        self.do(lambda tab: tab.act(act, tab.record.state.round))

    def change(self, change: Callable[[RoomRecord], RoomRecord]) -> None:
        self.do(lambda tab: tab.change(change(tab.record)))

    def links(self) -> Sharing:
        sharing = Sharing()
        run(sharing.update(Seat(self.record, self.keys), 0, presence=None))
        return sharing

    def any_link(self) -> str:
        """The move's link, even where the screen would not offer one."""
        update = run(Seat(self.record, self.keys).link_update())
        return links.RoomLink(self._invitation, update).route

    def is_shut_out(self) -> bool:
        return self.record.shut_out

    def transfer_link(self) -> str:
        return run(transfer_link(Seat(self.record, self.keys)))

    def _dates(self) -> Moment:
        return Moment(self.transport.date() + self.date_error, self.transport.date())

    def _tick_soon(self) -> None:
        if not self._tick_due:
            self._tick_due = True
            self.world.later(0, self.tick)

    async def _save(self, record: RoomRecord) -> bool:
        world = self.world
        if world.happens(world.crashes):
            raise CrashError
        if self.refusing_writes or world.happens(world.refusals):
            return False
        self.record = record
        self._wrote(self)
        if world.happens(world.crashes):
            raise CrashError
        return True
