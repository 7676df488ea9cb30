"""Runs a room's protocol over every carrier, storing before it sends."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from shashki.app.rooms.carriers import RoomCarriers
from shashki.app.rooms.outbox import Outbox
from shashki.app.rooms.presence import Path, Presence
from shashki.app.rooms.signalling import Signalling
from shashki.app.rooms.status import Status, why_no_board
from shashki.app.rooms.stopwatch import Stopwatch
from shashki.app.rooms.timers import Allowance, Backoff
from shashki.net.direct import DirectConnection
from shashki.room.acts import Act, Role, Verb
from shashki.room.messages import Heartbeat
from shashki.room.reading import ReadResult
from shashki.room.record import Delivery, RoomRecord
from shashki.room.round import Round
from shashki.room.seat import Audience, Mail, Seat, Step
from shashki.room.state import timed_detail
from shashki.room.update import SignedUpdate

#: Seconds without the friend after which the screen stops saying "connecting".
_PATIENCE = 3.0
#: Seconds before a frame whose write was refused is read again.
_REREAD = 2.0
_FRAMES_REMEMBERED = 64


class Session:
    """One call must finish before the next begins. `save` returns whether it stored the record."""

    def __init__(
        self,
        seat: Seat,
        carriers: RoomCarriers,
        save: Callable[[RoomRecord], Awaitable[bool]],
        nonce: str,
    ) -> None:
        self.seat, self.carriers, self.presence = seat, carriers, Presence(nonce)
        self.clock = clock = carriers.clock
        self.stopwatch = Stopwatch(seat.record.role, seat.record.state.round, clock())
        self.outbox = Outbox(seat, carriers, self.presence)
        #: The last write was refused.
        self.unsaved = False
        #: The friend's last message held another history.
        self.disputed = False
        self._save, self._signalling = save, Signalling(carriers.direct, self.presence)
        self._allowances = {True: Allowance(30, 200), False: Allowance(5, 30)}
        self._seen: dict[str, None] = {}
        #: What could not be stored. A relay does not send it twice.
        self._unstored: dict[str, None] = {}
        self._friend_too_new = False
        self._boxes_for: object = None
        self._channels: list[DirectConnection] = []
        self._noted_as_posted: Mail | None = None
        self._resend = Backoff(4, 120)
        self._reread = Backoff(_REREAD, _REREAD)
        self._wants_acknowledgement = False
        self._looking_since = clock()

    @property
    def record(self) -> RoomRecord:
        return self.seat.record

    @property
    def connected(self) -> bool:
        usable = self.record.seated and not (self.disputed or self.record.state.left)
        return usable and self.presence.together(self.clock())

    @property
    def idle(self) -> bool:
        """Whether every relay that can be reached has been read, and has the mail."""
        return self._boxes_for is not None and not (self.carriers.busy or self.outbox.waiting)

    @property
    def status(self) -> Status:
        record, now = self.record, self.clock()
        if why := why_no_board(record):
            return why
        if self.disputed:
            return Status.DISPUTED
        if record.state.left:
            return Status.FRIEND_LEFT
        if self.connected:
            return Status.DIRECT if self.presence.path(now) is Path.DIRECT else Status.RELAYED
        if self._friend_too_new:
            return Status.FRIEND_TOO_NEW
        heard, relays = self.presence.path(now), self.carriers
        if not (relays.reachable or relays.trying or heard or self._boxes_for is None):
            return Status.NO_RELAY
        if not record.friend:
            return Status.WAITING
        looking = not heard and (now - self._looking_since < _PATIENCE or not relays.reachable)
        return Status.CONNECTING if looking else Status.FRIEND_AWAY

    def seconds_left(self, role: Role) -> float | None:
        return self.stopwatch.left(self.record.state.round, role, self.clock())

    async def act(self, act: Act, meant_for: Round) -> bool:
        """The player's act in the round that they saw. False if a later entry has overtaken it."""
        await self._keep_time()
        played = self.record.state.round
        moved_on = act.verb is Verb.MOVE and played.game.moves != meant_for.game.moves
        if act.verb is Verb.MOVE and played.timed:
            act = Act(act.verb, f"{act.detail},{timed_detail(self.stopwatch.spent)}")
        if moved_on or played.number != meant_for.number or not self.record.allows(act):
            return False
        await self.change(self.record.with_act(act))
        return True

    async def change(self, record: RoomRecord) -> None:
        await self._store(record)
        await self.tick()

    async def open_link(self, update: SignedUpdate) -> ReadResult | None:
        step = await self.seat.read(update)
        await self.change(step.record)
        return step.result

    async def show(self, *, present: bool) -> None:
        """The room has come to the screen, or has left it."""
        now, presence = self.clock(), self.presence
        presence.present, self._looking_since = present, now
        presence.owed.add(Path.DIRECT)
        if not presence.answering(now) and (present or presence.together(now)):
            presence.owed.add(Path.RELAY)
        await self.tick()

    async def wake(self, *, network_changed: bool = False) -> None:
        """The page is shown again, or the network is back. Either may have cut every connection."""
        if not self.presence.answering(self.clock()):
            self._looking_since = self.clock()
            self.carriers.reconnect(network_changed=network_changed)
        await self.tick()

    async def receive(self, frame: str, path: Path, *, fresh: bool = True) -> None:
        """`fresh` unless a relay had stored it."""
        if frame in self._seen and path is Path.RELAY:
            return
        self._seen = dict.fromkeys([*self._seen, frame][-_FRAMES_REMEMBERED:])
        now = self.clock()
        step = await self.seat.receive(frame, lambda who: self._allowances[who].spend(now))
        if not await self._store(step.record):
            self._unstored = dict.fromkeys([*self._unstored, frame][-_FRAMES_REMEMBERED:])
        elif step.too_new:
            self._friend_too_new = True
        elif step.update:
            self.disputed = step.result in (ReadResult.GAP, ReadResult.DIFFERENT)
            self._friend_too_new = False
            if step.heartbeat and fresh:
                await self._heard(step, step.heartbeat, path)

    async def tick(self) -> None:
        """Call a few times a second, and soon after a carrier has changed."""
        self._watch_carriers()
        for frame, path, fresh in self.carriers.take_frames():
            await self.receive(frame, path, fresh=fresh)
        now, presence = self.clock(), self.presence
        if self._unstored and self._reread.fires(now):
            frames, self._unstored = self._unstored, {}
            for frame in frames:
                self._seen.pop(frame, None)
                await self.receive(frame, Path.RELAY, fresh=False)
        await self._keep_time()
        await self._listen()
        await self._note_posted()
        presence.tick(now, channel_open=bool(self._channels))
        self._ask_for_acknowledgement(now)
        wanted = self.record.role is Role.INVITER and self.status is Status.RELAYED
        self._signalling.tick(now, offer=wanted and presence.present)
        await self.outbox.flush(now, self._heartbeat)

    def _watch_carriers(self) -> None:
        now, presence, carriers = self.clock(), self.presence, self.carriers
        if not (carriers.reachable or carriers.trying):
            presence.forget(Path.RELAY)
        if self._channels != carriers.direct.open:
            self._channels = carriers.direct.open
            self.outbox.channels_changed()
            if not self._channels and presence.path(now) is Path.DIRECT:
                presence.forget(*Path)
                if presence.present and presence.friend_present:
                    presence.owed.add(Path.RELAY)
                    self._looking_since = now

    def _ask_for_acknowledgement(self, now: float) -> None:
        record, presence = self.record, self.presence
        can_wait = presence.economical(now) and record.delivery is not Delivery.SAVED
        if can_wait or record.confirmed == len(record.log) or not self.connected:
            self._resend.restart(now)
        elif self._resend.fires(now):
            presence.owed |= set(Path)
            self._wants_acknowledgement = True
            presence.doubt(now)

    def _heartbeat(self) -> Heartbeat:
        watch, asks, self._wants_acknowledgement = (
            self.stopwatch,
            self._wants_acknowledgement,
            False,
        )
        return self.presence.heartbeat(
            self.clock(), running=watch.running, spent=watch.spent, asks=asks
        )

    async def _store(self, record: RoomRecord) -> bool:
        if record is self.record:
            return True
        self.unsaved = not await self._save(record)
        if not self.unsaved:
            if record.friend != self.record.friend:
                self.presence.forget(*Path)
                self._looking_since, self.disputed = self.clock(), False
            if record.seated and self.record.claim and not self.record.provisional:
                # The relays may hold a request that only a seated browser can take in.
                self._seen = {}
                self.carriers.read_lobby_again()
            self.seat.record = record
        return not self.unsaved

    async def _note_posted(self) -> None:
        """Only the first mail counts: any other is a notice, which holds no entries."""
        record = self.record
        for mail in self.seat.mail()[:1] if record.has_unacknowledged_entries else ():
            further = mail.update.length >= record.posted and mail != self._noted_as_posted
            if further and self.carriers.holding(mail):
                self._noted_as_posted = mail
                await self._store(replace(record, posted=mail.update.length + 1))

    async def _listen(self) -> None:
        record = self.record
        if (wanted := (record.friend, record.shut_out)) != self._boxes_for:
            self._boxes_for, boxes = wanted, {Audience.LOBBY: record.invitation.lobby}
            if record.friend:
                boxes = {Audience.PAIR: await self.seat.keys.mailbox(record.friend)} | boxes
            self.carriers.use(boxes)
        self.carriers.tick()

    async def _keep_time(self) -> None:
        played, together = self.record.state.round, self.connected and self.presence.present
        self.presence.timed = played.timed and not self.record.state.left
        now = self.clock()
        act = self.stopwatch.tick(
            played, now, together=together, heard=bool(self.presence.path(now))
        )
        if act and self.record.allows(act):
            await self._store(self.record.with_act(act))

    async def _heard(self, step: Step, heartbeat: Heartbeat, path: Path) -> None:
        now, record = self.clock(), self.record
        self.presence.timed = record.state.round.timed and not record.state.left
        if not self.presence.take(heartbeat, path, now):
            return
        await self._keep_time()
        lengths = len(record.friend_log), len(record.log)
        if step.update and (step.update.length, step.update.seen) == lengths:
            self.stopwatch.heard(heartbeat, now)
        if heartbeat.signal and not record.shut_out:
            self._signalling.take(heartbeat.signal, record.role)
