"""One side of the protocol: frames and acts in, a write and frames out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from shashki.room import messages
from shashki.room.encoding import digest, encode
from shashki.room.invitation import fingerprint
from shashki.room.keys import Keys
from shashki.room.messages import MAX_BATCH, MAX_FRAME, Call, Door, Knock, Sync
from shashki.room.record import RoomRecord
from shashki.room.state import Act, RefusedError, Role, Verb

# A frame's first letter says which key seals it.
_FOR_ALL, _FOR_FRIEND = "r", "p"
_SESSIONS_REMEMBERED = 16


@dataclass(frozen=True)
class Step:
    """Store `write` and make it the seat's record. Only if that works, send `frames`."""

    write: RoomRecord | None = None
    frames: tuple[str, ...] = ()
    #: Whether the frame showed that the other seat is there and hears this one.
    heard: bool = False


class Seat:
    """Only `record` must outlive a crash. One call must finish before the next begins."""

    def __init__(self, record: RoomRecord, keys: Keys, session: str, name: str = "") -> None:
        self.record, self.keys, self.name = record, keys, messages.clean_name(name)
        #: The inviter has given the seat to another key.
        self.turned_away = False
        #: The friend's last message held a different history or an entry against the rules.
        self.disputed = False
        #: Another protocol version heard in the room since the friend was.
        self.other_version: int | None = None
        self._session, self._beat = session, 0
        self._echo = ""
        self._beats: dict[str, int] = {}
        self._friend_length = record.accepted

    @property
    def seated(self) -> bool:
        """Whether the accepted log names both players, this one among them."""
        guest = self.record.state.guest
        if self.record.role is Role.INVITER:
            return guest is not None and guest == self.record.friend
        return guest == self.keys.public

    async def act(self, act: Act) -> Step:
        """The player's own act, or `RefusedError`."""
        if not self.seated or self.record.pending or act.verb is Verb.SEAT:
            raise RefusedError("this seat cannot act now")
        record = await self.record.with_act(act, self.keys)
        return Step(record, await self._sync(record))

    async def ping(self) -> Step:
        """Ask the friend for a sign of life, sending again whatever is not acknowledged."""
        return Step(frames=await self._sync(self.record, wants_reply=True))

    async def greet(self) -> Step:
        """Look for the friend, whether or not there is one yet."""
        greeting = Call() if self.record.role is Role.INVITER else await self._knock()
        return Step(frames=(await self._for_all(greeting), *(await self.ping()).frames))

    async def receive(self, frame: str, admit: Callable[[bool], bool]) -> Step:
        """Take any text at all. `admit(from_friend)` may drop a frame once its sender is known."""
        lane, from_friend = frame[:1], frame[:1] == _FOR_FRIEND
        peer = self.record.friend if from_friend else None
        if len(frame) > MAX_FRAME or not (lane == _FOR_ALL or peer):
            return Step()
        text = await self.keys.unseal(frame[1:], peer)
        if text is None or not admit(from_friend):
            return Step()
        try:
            message = messages.read(text)
        except messages.OtherVersionError as error:
            # The first is answered, so that the other side can tell its player too.
            known, self.other_version = self.other_version, error.version
            return Step() if known is not None else Step(frames=(await self._for_all(Call()),))
        except ValueError:
            return Step()
        match message, self.record.role, from_friend:
            case Sync() as sync, role, True if sync.by is not role:
                return await self._on_sync(sync)
            case Knock() as knock, Role.INVITER, False:
                return await self._on_knock(knock)
            case Door() as door, Role.GUEST, False:
                return await self._on_door(door)
            case Call(), Role.GUEST, False:
                return Step(frames=(await self._for_all(await self._knock()),))
        return Step()

    async def _knock(self) -> Knock:
        key = self.keys.public
        signature = await self.keys.sign(self._knock_statement(key))
        return Knock(key, self._proof(key), signature, self._session)

    async def _on_knock(self, knock: Knock) -> Step:
        if not await self.keys.verify(knock.key, self._knock_statement(knock.key), knock.signature):
            return Step()
        record, act = self.record, Act(Verb.SEAT, knock.key)
        on_offer = record.friend is None or record.invitation.ticket
        entitled = knock.proof == self._proof(knock.key) and knock.key != self.keys.public
        if on_offer and entitled and record.log.state.allows(record.role, act):
            spent = replace(record.invitation, ticket=b"")
            record = replace(record, invitation=spent, friend_name="")
            record = await record.with_act(act, self.keys)
            self._friend_length = 0
        seated = knock.key == record.friend
        signature = await self.keys.sign(self._door_statement(knock.key, seated))
        door = await self._for_all(Door(self.keys.public, knock.key, seated, signature))
        welcome = await self._sync(record, wants_reply=True, echo=knock.session) if seated else ()
        return Step(self._changed(record), (door, *welcome))

    async def _on_door(self, door: Door) -> Step:
        if door.to != self.keys.public or fingerprint(door.key) != self.record.invitation.inviter:
            return Step()
        statement = self._door_statement(door.to, door.seated)
        if not await self.keys.verify(door.key, statement, door.signature):
            return Step()
        if not door.seated:
            self.turned_away = True
            return Step()
        return Step(self._changed(replace(self.record, inviter=door.key)))

    async def _on_sync(self, sync: Sync) -> Step:
        if sync.beat <= self._beats.get(sync.session, 0):
            return Step()
        self._beats[sync.session] = sync.beat
        if len(self._beats) > _SESSIONS_REMEMBERED:
            del self._beats[next(iter(self._beats))]
        unmet = sync.session != self._echo
        self._echo, heard = sync.session, sync.echo == self._session
        try:
            record = await self._merged(sync)
        except RefusedError:
            self.disputed = True
            # An answer lets the other side see the difference too, and it asks for none.
            return Step(frames=await self._sync(self.record) if sync.wants_reply else ())
        self._friend_length = sync.length
        if heard:
            self.disputed, self.other_version = False, None
            record = replace(record, friend_name=sync.name)
        # The inviter needs no acknowledgement of the guest's own entries.
        news = any(entry.by is sync.by for entry in record.log.entries[len(self.record.log) :])
        owed = news or sync.length != len(record.log)
        reply = owed or unmet or sync.wants_reply or not heard
        frames = await self._sync(record, wants_reply=not heard) if reply else ()
        return Step(self._changed(record), frames, heard)

    async def _merged(self, sync: Sync) -> RoomRecord:
        record = self.record
        # An entry numbered below our length is a repeat, or a proposal that was overtaken.
        known = len(record.log) - sync.start
        if 0 <= known < len(sync.entries):
            record = await record.with_entries(sync.entries[known:], self.keys)
        if sync.length > len(record.log):
            return record
        if sync.head != record.log.hashes[sync.length]:
            raise RefusedError("the histories differ")
        if sync.length > record.accepted:
            statement = record.log.acknowledgement(sync.by, sync.length)
            if not await self.keys.verify(record.friend or "", statement, sync.acknowledgement):
                raise RefusedError("the acknowledgement is not signed")
            return replace(record, accepted=sync.length)
        return record

    async def _sync(
        self, record: RoomRecord, *, wants_reply: bool = False, echo: str = ""
    ) -> tuple[str, ...]:
        if record.friend is None:
            return ()
        log, self._beat = record.log, self._beat + 1
        start = min(self._friend_length, len(log))
        unsent = log.entries[start:] + ((record.proposal,) if record.proposal else ())
        sync = Sync(
            by=record.role,
            session=self._session,
            beat=self._beat,
            echo=echo or self._echo,
            wants_reply=wants_reply,
            name=self.name,
            length=len(log),
            head=log.hashes[-1],
            acknowledgement=await self.keys.sign(log.acknowledgement(record.role, len(log))),
            start=start,
            entries=unsent[:MAX_BATCH],
        )
        return (_FOR_FRIEND + await self.keys.seal(messages.write(sync), record.friend),)

    async def _for_all(self, message: Call | Knock | Door) -> str:
        return _FOR_ALL + await self.keys.seal(messages.write(message), None)

    def _changed(self, record: RoomRecord) -> RoomRecord | None:
        return None if record == self.record else record

    def _proof(self, key: str) -> str:
        return digest("ticket", encode(self.record.invitation.ticket), key)

    def _knock_statement(self, key: str) -> str:
        return f"knock {self.record.invitation.room} {key}"

    def _door_statement(self, to: str, seated: bool) -> str:
        return f"door {self.record.invitation.room} {to} {'seated' if seated else 'full'}"
