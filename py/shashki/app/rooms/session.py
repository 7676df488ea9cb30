"""An open room: runs the protocol over the paths, storing before it sends."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Protocol

from shashki.app.rooms.paths import Allowance, Path, Paths
from shashki.app.rooms.relays import RelayEvent, Relays
from shashki.app.rooms.status import Status
from shashki.room.messages import PROTOCOL
from shashki.room.record import RoomRecord
from shashki.room.seat import Seat, Step
from shashki.room.state import Act, Role, RoomState

#: Seconds without the friend after which the screen stops saying "connecting".
_PATIENCE = 8.0
_RELAY_PATIENCE = 2.0
_FRAMES_REMEMBERED = 64


class Wire(Protocol):
    def send(self, path: Path, frame: str) -> None:
        """Send to everyone on the path. Frames may be lost, repeated or reordered."""

    def open_relay(self, url: str) -> None:
        """Connect to a relay, dropping any earlier connection to it."""

    def rejoin(self) -> None:
        """Start looking for a direct connection afresh."""


class Session:
    """One call must finish before the next begins. `save` returns whether it stored the record."""

    def __init__(
        self,
        seat: Seat,
        wire: Wire,
        relays: Iterable[str],
        save: Callable[[RoomRecord], Awaitable[bool]],
        clock: Callable[[], float],
    ) -> None:
        self.seat = seat
        #: The last write was refused, so nothing can be accepted.
        self.unsaved = False
        #: The player's last act crossed the friend's, and no longer applied.
        self.crossed = False
        self._wire, self._save, self._clock = wire, save, clock
        self._relays = Relays(relays, wire.open_relay)
        self._paths = Paths(pings_first=seat.record.role is Role.INVITER)
        self._allowances = {True: Allowance(30, 200), False: Allowance(5, 30)}
        # A frame comes once from each relay. The value is whether it was the friend's.
        self._seen: dict[str, bool] = {}
        self._path: Path | None = None
        self._met = False
        self._alone_since = self._relay_seen = clock()

    @property
    def record(self) -> RoomRecord:
        return self.seat.record

    @property
    def connected(self) -> bool:
        return self._path is not None and self.seat.seated and not self.seat.disputed

    @property
    def can_act(self) -> bool:
        return self.connected and self.record.pending is None

    @property
    def status(self) -> Status:
        if self.seat.disputed:
            return Status.DISPUTED
        if self._path:
            live = Status.DIRECT if self._path is Path.DIRECT else Status.RELAYED
            return live if self.seat.seated else Status.CONNECTING
        if (version := self.seat.other_version) is not None:
            return Status.FRIEND_TOO_NEW if version > PROTOCOL else Status.FRIEND_TOO_OLD
        alone = self._clock() - self._alone_since
        cut_off = 0 if self._relays.reachable else min(alone, self._clock() - self._relay_seen)
        if cut_off > (_PATIENCE if self._relays.untried else _RELAY_PATIENCE):
            return Status.NO_RELAY
        inviter = self.record.role is Role.INVITER
        if inviter and self.record.friend is None:
            return Status.WAITING
        if alone < _PATIENCE:
            return Status.RECONNECTING if self._met else Status.CONNECTING
        return Status.FRIEND_AWAY if inviter or self._met else Status.INVITER_AWAY

    async def act(self, act: Act, meant_for: RoomState) -> None:
        """The player's act in the state that they saw. A later entry may have voided it."""
        if not self.can_act:
            return
        self.crossed = not self.record.state.still_allows(self.record.role, act, meant_for)
        if not self.crossed:
            await self._perform(await self.seat.act(act))
            self._paths.resend.restart(self._clock())

    async def offer_seat(self, ticket: bytes) -> None:
        """Let whoever has a link with this ticket replace the guest. No ticket ends the offer."""
        invitation = replace(self.record.invitation, ticket=ticket)
        await self._perform(Step(replace(self.record, invitation=invitation)))

    async def receive(self, path: Path, frame: str) -> None:
        now = self._clock()
        if frame not in self._seen:
            before = self.record
            step = await self.seat.receive(frame, lambda who: self._allowances[who].spend(now))
            self._seen[frame] = step.heard
            if len(self._seen) > _FRAMES_REMEMBERED:
                del self._seen[next(iter(self._seen))]
            if step.heard:
                self._paths.heard(path, now)
            await self._perform(step, reply_to=path)
            self._note_changes(before)
        elif self._seen[frame] and path is Path.DIRECT:
            # A relay was quicker with this one, but the channel works too. It counts only once.
            self._seen[frame] = False
            self._paths.heard(path, now)
        self._review()

    async def relay_reported(self, url: str, event: RelayEvent) -> None:
        now, was_reachable = self._clock(), self._relays.reachable
        self._relays.report(url, event, now)
        if event == "closed" and not self._relays.reachable:
            self._paths.forget(Path.RELAY)
        self._review()
        if event == "opened" and self._path is not Path.DIRECT:
            await self._greet()
            if not was_reachable:
                self._paths.rejoin.restart(now)
                self._wire.rejoin()

    async def channel_changed(self, *, opened: bool) -> None:
        """A data channel has opened or closed: the friend's, or a visitor's."""
        if not opened:
            self._paths.doubt(Path.DIRECT, self._clock())
        await self._greet()

    async def wake(self) -> None:
        """The page is shown again, or the network is back. Either may have cut every connection."""
        self._review()
        if self._path is None:
            self._relays.start_over()
        await self._greet()
        await self.tick()

    async def tick(self) -> None:
        """Call a few times a second."""
        now = self._clock()
        self._review()
        self._relays.tick(now, needed=self._path is not Path.DIRECT)
        if self._path is None or not self.seat.seated:
            if self._paths.greet.fires(now):
                await self._perform(await self.seat.greet(), urgent=True)
        elif self.record.pending and self._paths.resend.fires(now):
            await self._perform(await self.seat.ping(), urgent=True)
        elif self._paths.ping_due(now):
            await self._perform(await self.seat.ping())
        if self._path is Path.RELAY and self._paths.rejoin.fires(now):
            self._wire.rejoin()

    async def _greet(self) -> None:
        self._paths.greet.restart(self._clock())
        await self._perform(await self.seat.greet(), urgent=True)

    async def _perform(
        self, step: Step, *, reply_to: Path | None = None, urgent: bool = False
    ) -> None:
        if step.write:
            self.unsaved = not await self._save(step.write)
            if self.unsaved:
                return
            self.seat.record = step.write
        now = self._clock()
        for frame in step.frames:
            for path in self._paths.choose(now, reply_to=reply_to, urgent=urgent):
                self._wire.send(path, frame)
                if path is Path.RELAY:
                    self._relays.sent(now)

    def _note_changes(self, before: RoomRecord) -> None:
        record = self.record
        if added := record.log.entries[len(before.log) :]:
            landed = any(entry.by is record.role for entry in added)
            self.crossed = bool(before.proposal and not record.proposal and not landed)
        if record.friend != before.friend:
            self._met, self._alone_since = False, self._clock()
            self._paths.greet.restart(self._clock())
            for path in Path:
                self._paths.forget(path)

    def _review(self) -> None:
        now = self._clock()
        before, self._path = self._path, self._paths.best(now)
        if self._path:
            self._met, self._alone_since = True, now
        if self._relays.reachable:
            self._relay_seen = now
        if self._path is Path.RELAY and before is not Path.RELAY:
            # A channel may be on its way, and a rejoin now would break its handshake.
            self._paths.rejoin.restart(now)
