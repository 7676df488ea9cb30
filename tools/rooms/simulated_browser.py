"""One player's storage, and the tab that is open on it, with its sockets and its data channel."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any

from shashki.app.rooms import links
from shashki.app.rooms.network import Network
from shashki.app.rooms.presence import Path
from shashki.app.rooms.relays import Relays
from shashki.app.rooms.session import Session
from shashki.app.rooms.sharing import Sharing, transfer_link
from shashki.room import admission
from shashki.room.acts import Act, Role
from shashki.room.messages import Signal
from shashki.room.reading import Receipt
from shashki.room.record import RoomRecord
from shashki.room.seat import Seat
from shashki.serialise import Json
from shashki.store.records.rooms import ROOMS, ActiveRoom
from tools.rooms.relay_model import RelayModel, matches, slot_of
from tools.rooms.stand_ins import PaperKeys, public_key, run

if TYPE_CHECKING:
    from tools.rooms.world import World

_Step = Callable[[Session], Coroutine[Any, Any, Any]]
_TRIP = 0.02


def load(text: str) -> RoomRecord:
    room = ROOMS.read("", text)
    assert isinstance(room, ActiveRoom)
    return room.record


class CrashError(Exception):
    """The tab has closed in the middle of a step."""


class Browser:
    record: RoomRecord
    keys: PaperKeys

    def __init__(self, world: World, name: str) -> None:
        self.world, self.name = world, name
        self.has_record = self.refusing_writes = self.frozen = False
        self.session: Session | None = None
        #: Seconds by which the device's clock is ahead.
        self.clock_error = 0.0
        self._peer: Browser | None = None
        self._lines: dict[str, tuple[RelayModel, list[Json]]] = {}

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

    def follow(self, route: str) -> Receipt | None:
        """Open a link. A browser without a record takes the seat that it offers, if any."""
        link = links.read(route)
        if not self.has_record:
            if record := admission.candidate(link.invitation, link.letter):
                self.begin(record)
            return None
        if not self.session:
            self.open()
        letter = link.letter
        receipt: Receipt | None = self.do(lambda tab: tab.open_link(letter)) if letter else None
        return receipt

    def ask_for_seat(self, role: Role) -> None:
        self.begin(admission.petitioner(self.world.invitation, role, self.name))

    def open(self, *, present: bool = True) -> None:
        """Without `present`, as a list of rooms does."""
        self.close()
        world = self.world
        offset = world.random.uniform(-300, 300) - world.now

        def clock() -> float:
            return world.now + offset

        relays = Relays(
            Network(tuple(world.relays)), self, {}, clock, lambda: world.now + self.clock_error
        )
        nonce = f"session{next(world.serial)}"
        seat = Seat(load(self.disk), self.keys)
        self.session = Session(seat, relays, self, self._save, clock, nonce)
        self.do(lambda tab: tab.show(present=present))

    def close(self) -> None:
        self._disconnect()
        self.session, self._lines = None, {}

    def do(self, step: _Step) -> Any:
        if self.session and not self.frozen:
            try:
                return run(step(self.session))
            except CrashError:
                self.close()
        return None

    def tick(self) -> None:
        self.do(Session.tick)

    def act(self, act: Act) -> None:
        self.do(lambda tab: tab.act(act, tab.record.state.round))

    def change(self, change: Callable[[RoomRecord], RoomRecord]) -> None:
        self.do(lambda tab: tab.change(change(tab.record)))

    def links(self) -> Sharing:
        sharing = Sharing()
        run(sharing.update(Seat(self.record, self.keys), 0, connected=False))
        return sharing

    def any_link(self) -> str:
        """The move's link, even where the screen would not offer one."""
        letter = run(Seat(self.record, self.keys).link_letter())
        return links.RoomLink(self.world.invitation, letter).route

    def is_shut_out(self) -> bool:
        return self.record.shut_out

    def transfer_link(self) -> str:
        return run(transfer_link(Seat(self.record, self.keys)))

    def connect(self, other: Browser) -> None:
        """Open a data channel, as two swapped codes do."""
        for one, two in ((self, other), (other, self)):
            one._disconnect()
            one._peer = two
            one._soon(lambda tab: tab.channel_changed(opened=True))

    # What `Session` and `Relays` need.

    def send(self, frame: str) -> None:
        if (peer := self._peer) and self.world.webrtc:
            self.world.direct_frames.append(frame)
            self.world.carry(
                _TRIP / 2, peer._for_this_tab(lambda tab: tab.receive(frame, Path.DIRECT))
            )

    def negotiate(self, attempt: str, offer: str | None) -> None:
        if self.world.webrtc:
            signal = Signal("answer" if offer else "offer", attempt, self.name)
            self._soon(lambda tab: tab.described(signal))

    def take_answer(self, sdp: str) -> None:
        for other in self.world.browsers:
            if other.name == sdp and other.session and self.world.webrtc:
                self.connect(other)

    def dial(self, line: str, url: str, secret: str, filters: list[Json], patience: float) -> None:
        relay = self.world.relays[url]
        relay.dials += 1
        if not self.world.internet:
            self._soon(lambda tab: tab.relay_closed(line, opened=False), patience)
        elif relay.refusal:
            self._soon(lambda tab: tab.relay_closed(line, opened=relay.refusal != "http"))
        else:
            filters[0]["authors"] = [secret]
            self._lines[line] = relay, filters
            for event in (event for wanted in filters for event in relay.query(wanted)):
                self._soon(partial(_event_arrives, line, event), _TRIP + relay.late)
            self._soon(lambda tab: tab.relay_subscribed(line), _TRIP + relay.late)

    def hang_up(self, line: str) -> None:
        self._lines.pop(line, None)

    def publish(self, line: str, slot: str, event: Json) -> None:
        world = self.world
        if line not in self._lines:
            return
        relay, filters = self._lines[line]
        if not world.internet:
            self.hang_up(line)
            self._soon(lambda tab: tab.relay_closed(line, opened=True), 8)
            return
        event = {**event, "pubkey": filters[0]["authors"][0], "id": next(world.serial)}
        refusal = relay.take(event, world.now)
        for other in () if refusal else world.browsers:
            for name, (model, wanted) in other._lines.items():
                if other is not self and model is relay and any(matches(event, w) for w in wanted):
                    arrives = other._for_this_tab(partial(_event_arrives, name, event))
                    if slot and world.happens(world.drops):
                        other._soon(partial(_socket_breaks, other, name))
                    elif slot:
                        world.later(2 * _TRIP + relay.late, arrives)
                    else:
                        world.carry(2 * _TRIP + relay.late, arrives)
        if slot and not refusal and event not in relay.query({"#d": [slot]}):
            refusal = "forgotten"
        self._soon(lambda tab: tab.relay_published(line, slot, refusal), 2 * _TRIP + relay.late)

    def _disconnect(self) -> None:
        if peer := self._peer:
            self._peer = peer._peer = None
            peer._soon(lambda tab: tab.channel_changed(opened=peer._peer is not None))

    def _for_this_tab(self, step: _Step) -> Callable[[], None]:
        session = self.session
        return lambda: self.do(step) if self.session is session else None

    def _soon(self, step: _Step, delay: float = _TRIP) -> None:
        self.world.later(delay, self._for_this_tab(step))

    async def _save(self, record: RoomRecord) -> bool:
        world = self.world
        if world.happens(world.crashes):
            raise CrashError
        if self.refusing_writes or world.happens(world.refusals):
            return False
        self.record = record
        world.after_write(self)
        if world.happens(world.crashes):
            raise CrashError
        return True


async def _event_arrives(line: str, event: Json, tab: Session) -> None:
    await tab.relay_event(line, slot_of(event), event["created_at"], event["content"])


async def _socket_breaks(browser: Browser, line: str, tab: Session) -> None:
    """A socket loses nothing unless it ends."""
    browser.hang_up(line)
    await tab.relay_closed(line, opened=True)
