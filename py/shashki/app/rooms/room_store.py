"""The rooms in this browser's storage: making one, entering one, saving it and closing it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from shashki.app.rooms import stored
from shashki.app.rooms.rounds import as_game, ended_between
from shashki.app.rooms.status import Status
from shashki.notation import write_fen
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.keys import Keys
from shashki.room.record import RoomRecord, open_room, visit_room
from shashki.room.state import Round
from shashki.rules import Draws, Variant
from shashki.store.backend import Records, Report, StorageError, open_record
from shashki.store.game_store import GAMES
from shashki.store.open_rooms import LIFETIME, OPEN_ROOMS, OpenRoom, open_rooms

ROOMS = "rooms/"


class KeyStore(Protocol):
    """Where seats' keys are kept. Every call may raise `StorageError`."""

    async def create(self, invite: Callable[[str], Invitation]) -> Keys:
        """New keys, kept for the room that `invite` names when given the public one."""

    async def find(self, invitation: Invitation) -> Keys | None: ...

    async def discard(self, room: str) -> None: ...


class RoomStore:
    def __init__(
        self,
        records: Records,
        key_store: KeyStore,
        report: Report,
        name: str,
        now: Callable[[], int],
    ) -> None:
        self.records, self.key_store, self.report = records, key_store, report
        self.name, self.now = name, now

    async def create(self, variant: Variant, draws: Draws) -> Invitation:
        """A new room with this browser as its inviter, or `StorageError`."""
        secret = os.urandom(SECRET_BYTES)

        def invite(key: str) -> Invitation:
            return Invitation(secret, fingerprint(key), variant, draws)

        keys = await self.key_store.create(invite)
        record = await open_room(invite(keys.public), keys)
        await StoredRoom(self, record, self.now(), None).write(record)
        return record.invitation

    async def enter(self, link: Invitation) -> tuple[StoredRoom, Keys] | Status:
        """This browser's place in the room, made if it has none, or why there is no way in."""
        try:
            return await self._enter(link)
        except StorageError as error:
            self.report(error.trouble)
            return Status.NO_STORAGE

    async def close_expired(self) -> None:
        for summary in await open_rooms(self.records):
            if summary.expired(self.now()):
                with suppress(StorageError, ValueError):
                    found, text = await self._read(Invitation.parse(summary.invitation))
                    if isinstance(found, stored.Open):
                        await StoredRoom(self, found.record, found.active, text).close(
                            Status.EXPIRED
                        )

    async def _enter(self, link: Invitation) -> tuple[StoredRoom, Keys] | Status:
        found, text = await self._read(link)
        if isinstance(found, stored.Open):
            stored_room, keys = (
                StoredRoom(self, found.record, found.active, text),
                await self.key_store.find(link),
            )
            if keys and not stored_room.expired:
                return stored_room, keys
            why = Status.EXPIRED if stored_room.expired else Status.SEAT_LOST
            await stored_room.close(why)
            found, text = stored.Closed(why, str(found.record.invitation)), stored_room.text
        if found and not (link.ticket and str(link) != found.invitation):
            return found.why
        if text and not found:
            return Status.LINK_TOO_NEW
        # A key without a record has outlived a damaged one. A guest's gets the whole log back.
        keys = await self.key_store.find(link)
        if keys and fingerprint(keys.public) == link.inviter:
            return Status.SEAT_LOST
        # The key is kept before it is shown, or the inviter could seat one that a crash has lost.
        keys = keys or await self.key_store.create(lambda _: link)
        stored_room = StoredRoom(self, visit_room(link), self.now(), text)
        return (
            (stored_room, keys) if await stored_room.write(stored_room.record) else Status.ELSEWHERE
        )

    async def _read(
        self, link: Invitation
    ) -> tuple[stored.Open | stored.Closed | None, str | None]:
        """What is stored and its text. Text alone is a record too new to read."""
        key = ROOMS + link.room
        found = await open_record(self.records, key, lambda t: (stored.read(t), t), self.report)
        return found or (None, await self.records.read(key))


class StoredRoom:
    """One room's record, written only while storage still holds what this tab last saw."""

    def __init__(self, rooms: RoomStore, record: RoomRecord, active: int, text: str | None) -> None:
        self._room_store, self.record, self._active, self.text = rooms, record, active, text
        #: Another tab has written the record, or storage has been cleared.
        self.stale = False

    @property
    def expired(self) -> bool:
        return self._room_store.now() - self._active >= LIFETIME

    async def save(self, record: RoomRecord) -> bool:
        try:
            return await self.write(record)
        except StorageError:
            return False

    async def write(self, record: RoomRecord) -> bool:
        """The record, its summary and any round that it ends, all at once. May raise."""
        before = self.record
        grown = len(record.log) > len(before.log) or record.invitation != before.invitation
        active = self._room_store.now() if grown else self._active
        text = stored.Open(record, active).encode()
        ended = ended_between(before.state, record.state)
        if await self._replace(record, text, _summary(record, active).encode(), ended):
            self.record, self._active = record, active
        return not self.stale

    async def close(self, why: Status) -> None:
        """Drop the log and the key, keeping the round in progress among the games. May raise."""
        record, last = self.record, self.record.state.round
        # A visitor who never had the seat leaves no trace.
        note = None if why is Status.FULL else stored.Closed(why, str(record.invitation)).encode()
        if await self._replace(record, note, None, [last] if _in_progress(last) else []):
            await self._room_store.key_store.discard(record.invitation.room)

    async def _replace(
        self, record: RoomRecord, text: str | None, summary: str | None, ended: list[Round]
    ) -> bool:
        room = record.invitation.room
        games = [as_game(played, record, self._room_store.name) for played in ended]
        changes = {ROOMS + room: text, OPEN_ROOMS + room: summary}
        changes |= {GAMES + game.id: game.encode() for game in games}
        self.stale = not await self._room_store.records.write(changes, {ROOMS + room: self.text})
        if not self.stale:
            self.text = text
        return not self.stale


def _in_progress(played: Round) -> bool:
    return played.game.ply > 0 and not played.over


def _summary(record: RoomRecord, active: int) -> OpenRoom:
    state, met = record.state, record.state.guest is not None
    return OpenRoom(
        invitation=str(record.invitation),
        variant=record.invitation.variant.name,
        active=active,
        met=met,
        friend=record.friend_name,
        my_move=met and state.round.is_turn_of(record.role),
        fen=write_fen(state.round.game.position) if _in_progress(state.round) else "",
    )
