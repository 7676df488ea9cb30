"""One side of the protocol: frames and updates in, a record to store and frames out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from shashki.room import admission, messages, writing
from shashki.room.digest import digest
from shashki.room.invitation import fingerprint
from shashki.room.keys import Keys
from shashki.room.messages import MAX_FRAME, Heartbeat, JoinRequest, Message, Notice, Sync
from shashki.room.own_seat import read_own
from shashki.room.reading import ReadResult, read_update
from shashki.room.record import RoomRecord
from shashki.room.update import Grounds, SignedUpdate, tag

# A frame's first character says which key seals it.
_FOR_ALL, _FOR_FRIEND, _FOR_MOVING = "r", "p", "m"
_STAMP_LENGTH = 6


def tells_of_moved_seat(frame: str) -> bool:
    return frame[:1] == _FOR_MOVING


class Audience(Enum):
    #: For everyone with the link.
    LOBBY = "lobby"
    #: For the two seats.
    PAIR = "pair"


@dataclass(frozen=True)
class Mail:
    """A frame for the relays to store. An audience has a mailbox, with a slot for each writer."""

    audience: Audience
    slot: str
    update: SignedUpdate
    #: Whether it is sealed for the friend alone.
    private: bool
    #: Whether it holds anything but an acknowledgement.
    news: bool
    #: Short hashes of its entries and of its acknowledgement, to detect a stale copy.
    stamp: tuple[str, str]
    #: Whether it is sealed for the seat's last holder, and for the friend's next one.
    moving: bool = False


@dataclass(frozen=True)
class Step:
    """Store `record` and make it the seat's. Nothing is confirmed until that has worked."""

    record: RoomRecord
    result: ReadResult | None = None
    #: The friend's update and its heartbeat, or an own update that this browser is behind.
    update: SignedUpdate | None = None
    heartbeat: Heartbeat | None = None
    #: Whether the message was of a later protocol.
    too_new: bool = False


class Seat:
    """Only `record` must outlive a crash. One call must finish before the next begins."""

    def __init__(self, record: RoomRecord, keys: Keys) -> None:
        self.record, self.keys = record, keys
        self._room = record.invitation.room
        self._signed: dict[SignedUpdate, SignedUpdate] = {}
        self._mail: tuple[RoomRecord, list[Mail]] | None = None

    async def receive(self, frame: str, admit: Callable[[bool], bool]) -> Step:
        """Takes untrusted text. `admit(from_friend)` may drop a frame once its sender is known."""
        record = self.record
        peer = record.friend if frame[:1] == _FOR_FRIEND else None
        text = None
        if len(frame) <= MAX_FRAME and (frame[:1] == _FOR_ALL or peer):
            text = await self.keys.unseal(frame[1:], peer)
        elif len(frame) <= MAX_FRAME and frame[:1] == _FOR_MOVING and record.friend:
            text = await self._unseal_moving(frame[1:])
        if text is None or not admit(bool(peer)):
            return Step(record)
        try:
            message: Message = messages.read(text)
            if isinstance(message, JoinRequest):
                peer = message.key
                message = messages.read(await self.keys.unseal(message.sealed, peer) or "")
        except messages.OtherVersionError as error:
            return Step(record, too_new=error.version > messages.PROTOCOL)
        except ValueError:
            return Step(record)
        if isinstance(message, JoinRequest) or (isinstance(message, Sync) and not peer):
            return Step(record)
        if tells_of_moved_seat(frame) and message.update.by is not record.role and record.seated:
            # The claim comes as a join request too, after any news that this seat has moved.
            return Step(record)
        step = await self.read(message.update)
        if step.result in (ReadResult.CAUGHT_UP, ReadResult.BEHIND):
            return replace(step, update=message.update)
        from_friend = message.update.by is not record.role and step.record.friend == peer
        if isinstance(message, Notice) or not from_friend or step.result is ReadResult.STRANGER:
            return Step(step.record)
        return replace(step, update=message.update, heartbeat=message.heartbeat)

    async def read(self, update: SignedUpdate) -> Step:
        """An update from any carrier."""
        record = self.record
        claim, addressed = update.claim, update.to == tag(self.keys.public)
        claims = (
            claim and update.key != record.friend and record.may_judge(claim, addressed=addressed)
        )
        read = admission.read_claim if claims else read_update
        if update.by is record.role:
            read = read_own
        after, result = await read(record, update, self.keys)
        return Step(record if after == record else after, result)

    def mail(self) -> list[Mail]:
        if not self._mail or self._mail[0] is not self.record:
            self._mail = self.record, self._all_mail()
        return self._mail[1]

    async def frame(self, mail: Mail, heartbeat: Heartbeat | None) -> str:
        update, friend = await self._sign(mail.update), self.record.friend
        if mail.moving:
            secret = await self._moving_secret()
            return _FOR_MOVING + await self.keys.seal_under(secret, messages.write(Notice(update)))
        if not mail.private:
            return await self._for_all(Notice(update))
        sealed = await self.keys.seal(messages.write(Sync(update, heartbeat)), friend)
        if mail.audience is Audience.PAIR:
            return _FOR_FRIEND + sealed
        return await self._for_all(JoinRequest(self.keys.public, sealed))

    async def link_update(self) -> SignedUpdate:
        return await self._sign(writing.for_link(self.record, self.keys.public))

    async def offer_update(self) -> SignedUpdate:
        return await self._sign(writing.offer(self.record, self.keys.public))

    async def transfer_update(self) -> SignedUpdate:
        voucher = await admission.voucher(self.record, self.keys)
        return writing.transfer(self.record, voucher, await self._moving_secret())

    async def shared_secret(self, purpose: str, peer: str | None) -> str:
        """32 bytes that only this seat and `peer` can derive. Empty if there is no peer."""
        return digest(purpose, await self.keys.mailbox(peer)) if peer else ""

    async def _moving_secret(self) -> str:
        return self.record.moving or await self.shared_secret("moving", self.record.friend)

    async def _unseal_moving(self, sealed: str) -> str | None:
        """This seat's link may have been made before the friend's seat moved."""
        text = await self.keys.unseal_under(await self._moving_secret(), sealed)
        if text is None and (former := await self.shared_secret("moving", self.record.former)):
            return await self.keys.unseal_under(former, sealed)
        return text

    def _all_mail(self) -> list[Mail]:
        """The update for the friend comes first, where there is one."""
        record, key = self.record, self.keys.public
        if record.shut_out:
            return []
        update = writing.to_friend(record, key)
        if record.claim:
            # A request for consent holds no secret, and its writer may not know the friend's key.
            private = record.claim.grounds is not Grounds.CONSENT
            claim = self._one(Audience.LOBBY, tag(key), update, private)
            moving = replace(claim, slot=f"{claim.slot}.moving", private=False, moving=True)
            ready = record.friend or not private
            return [moving, claim] if record.moving else [claim] if ready else []
        found = []
        if record.friend:
            mail = self._one(Audience.PAIR, record.role.value, update, private=True)
            found.append(replace(mail, news=bool(update.entries)))
        if notice := writing.notice(record, key):
            found.append(self._one(Audience.LOBBY, record.role.value, notice, private=False))
        return found

    def _one(self, audience: Audience, slot: str, update: SignedUpdate, private: bool) -> Mail:
        salt = self.record.invitation.key, fingerprint(self.keys.public), update.to
        said = digest("stamp", *salt, update.head, *update.refused)[:_STAMP_LENGTH]
        confirmed = digest("stamp", *salt, update.seen)[:_STAMP_LENGTH]
        return Mail(audience, slot, update, private, True, (said, confirmed))

    async def _sign(self, update: SignedUpdate) -> SignedUpdate:
        if update not in self._signed:
            recent = dict(list(self._signed.items())[-3:])
            self._signed = recent | {update: await update.signed(self._room, self.keys)}
        return self._signed[update]

    async def _for_all(self, message: Message) -> str:
        return _FOR_ALL + await self.keys.seal(messages.write(message), None)
