"""The rooms in this browser's storage: making one, entering one, saving it and closing it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from shashki.app.rooms.rounds import as_game, ended_between
from shashki.app.rooms.status import Status
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.keys import Keys
from shashki.room.record import RoomRecord, open_room, visit_room
from shashki.room.state import Round
from shashki.rules import Draws, Variant
from shashki.serialise import from_data
from shashki.store.backend import StorageError
from shashki.store.commit import Change, ConflictError
from shashki.store.content_ids import round_alias
from shashki.store.games import ALIASES, GAMES
from shashki.store.kind import TooNewError
from shashki.store.room_rows import LIFETIME, open_rooms
from shashki.store.rooms import ROOMS, ActiveRoom, ClosedRoom, Closure
from shashki.store.store import Store


class KeyStore(Protocol):
    """Where seats' keys are kept. Every call may raise `StorageError`."""

    async def create(self, invite: Callable[[str], Invitation]) -> Keys:
        """New keys, kept for the room that `invite` names when given the public one."""

    async def find(self, invitation: Invitation) -> Keys | None: ...

    async def discard(self, room: str) -> None: ...


class RoomStore:
    def __init__(
        self, store: Store, key_store: KeyStore, name: str, now: Callable[[], int]
    ) -> None:
        self.store, self.key_store, self.name, self.now = store, key_store, name, now

    async def create(self, variant: Variant, draws: Draws) -> Invitation:
        """A new room with this browser as its inviter, or `StorageError`."""
        secret = os.urandom(SECRET_BYTES)

        def invite(key: str) -> Invitation:
            return Invitation(secret, fingerprint(key), variant, draws)

        keys = await self.key_store.create(invite)
        record = await open_room(invite(keys.public), keys)
        await StoredRoom(self, ActiveRoom.of(record, self.now()), None).write(record)
        return record.invitation

    async def enter(self, link: Invitation) -> tuple[StoredRoom, Keys] | Status:
        """This browser's record of the room, made if it has none, or why there is no way in."""
        try:
            return await self._enter(link)
        except TooNewError:
            return Status.LINK_TOO_NEW
        except StorageError as error:
            self.store.failed(error)
            return Status.NO_STORAGE

    async def close_expired(self) -> None:
        for row in await open_rooms(self.store):
            if row.expired(self.now()):
                with suppress(StorageError, ValueError):
                    found = await self.store[ROOMS].read(Invitation.parse(row.invitation).room)
                    if isinstance(found, ActiveRoom):
                        await StoredRoom(self, found, found).close(Status.EXPIRED)

    async def _enter(self, link: Invitation) -> tuple[StoredRoom, Keys] | Status:
        found = await self.store[ROOMS].read(link.room)
        if isinstance(found, ActiveRoom):
            room, keys = StoredRoom(self, found, found), await self.key_store.find(link)
            if keys and not room.expired:
                return room, keys
            await room.close(Status.EXPIRED if room.expired else Status.SEAT_LOST)
            return await self._enter(link)
        if found and not (link.ticket and link != found.invitation):
            return Status(found.closed)
        # A key without a record has outlived a damaged one. A guest's gets the whole log back.
        keys = await self.key_store.find(link)
        if keys and fingerprint(keys.public) == link.inviter:
            return Status.SEAT_LOST
        # The key is kept before it is shown, or the inviter could seat one that a crash has lost.
        keys = keys or await self.key_store.create(lambda _: link)
        room = StoredRoom(self, ActiveRoom.of(visit_room(link), self.now()), found)
        return (room, keys) if await room.write(room.record) else Status.ELSEWHERE


class StoredRoom:
    """One room's record, written only while storage still holds what this tab last saw."""

    def __init__(
        self, rooms: RoomStore, room: ActiveRoom, stored: ActiveRoom | ClosedRoom | None
    ) -> None:
        self._rooms, self._room, self._stored = rooms, room, stored
        #: Another tab has written the record, or storage has been cleared.
        self.stale = False

    @property
    def record(self) -> RoomRecord:
        return self._room.record

    @property
    def expired(self) -> bool:
        return self._rooms.now() - self._room.active >= LIFETIME

    async def save(self, record: RoomRecord) -> bool:
        try:
            return await self.write(record)
        except StorageError:
            return False

    async def write(self, record: RoomRecord) -> bool:
        """The record and any round that it ends, all at once. May raise."""
        before = self.record
        grown = len(record.log) > len(before.log) or record.invitation != before.invitation
        room = ActiveRoom.of(record, self._rooms.now() if grown else self._room.active)
        if await self._replace(room, room, ended_between(before.state, record.state)):
            self._room = room
        return not self.stale

    async def close(self, why: Status) -> None:
        """Drop the log and the key, keeping the round in progress among the games. May raise."""
        invitation, last = self.record.invitation, self.record.state.round
        # A visitor who never had the seat leaves no trace.
        note = None if why is Status.FULL else ClosedRoom(from_data(Closure, why.value), invitation)
        if await self._replace(note, self._room, [last] if last.game.ply and not last.over else []):
            await self._rooms.key_store.discard(invitation.room)

    async def _replace(
        self, value: ActiveRoom | ClosedRoom | None, room: ActiveRoom, ended: list[Round]
    ) -> bool:
        store = self._rooms.store
        changes: list[Change[Any]] = [Change(ROOMS, room.invitation.room, value, self._stored)]
        for played in ended:
            game = as_game(played, room.record, self._rooms.name, room.active)
            # Only a seat that is catching up on the log meets a round that it did not see end.
            catching_up = len(room.log) > len(self._room.log) + 2
            if not (catching_up and await store[ALIASES].read(round_alias(game))):
                changes.append(Change(GAMES, game.id, game))
        try:
            await store.commit(changes)
            self._stored = value
        except ConflictError:
            self.stale = True
        return not self.stale
