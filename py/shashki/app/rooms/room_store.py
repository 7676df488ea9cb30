"""The rooms in this browser's storage: making one, entering one, saving it and closing it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.rounds import as_game, changed_rounds
from shashki.app.rooms.status import Status
from shashki.room import admission
from shashki.room.acts import RefusedError, Role
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.keys import Keys
from shashki.room.record import RoomRecord, open_room
from shashki.room.round import Round
from shashki.room.terms import Terms
from shashki.rules import Draws, Variant
from shashki.store.core.backend import StorageError
from shashki.store.core.commit import Change, ConflictError
from shashki.store.core.kind import TooNewError
from shashki.store.core.store import Store
from shashki.store.records.games.content_ids import round_alias
from shashki.store.records.games.kind import ALIASES, GAMES
from shashki.store.records.room_rows import LIFETIME, open_rooms
from shashki.store.records.rooms import ROOMS, ActiveRoom, ClosedRoom


class KeyStore(Protocol):
    """Where seats' keys are kept. Every call may raise `StorageError`."""

    async def create(self, invite: Callable[[str], Invitation]) -> Keys:
        """New keys, kept for the room that `invite` names when given the public one."""

    async def find(self, invitation: Invitation) -> Keys | None: ...

    async def discard(self, room: str) -> None: ...


class RoomStore:
    def __init__(
        self, store: Store, key_store: KeyStore, name: Callable[[], str], now: Callable[[], int]
    ) -> None:
        self.store, self.key_store, self.name, self.now = store, key_store, name, now

    async def create(self, variant: Variant, draws: Draws, terms: Terms) -> Invitation:
        """A new room with this browser as its inviter, or `StorageError`."""
        secret = os.urandom(SECRET_BYTES)

        def invite(key: str) -> Invitation:
            return Invitation(secret, fingerprint(key), variant, draws)

        keys = await self.key_store.create(invite)
        record = open_room(invite(keys.public), terms)
        await StoredRoom(self, ActiveRoom.of(record, self.now()), keys, None).write(record)
        return record.invitation

    async def enter(self, link: RoomLink, lost_seat: Role | None = None) -> StoredRoom | Status:
        """This browser's record of the room, made if the link offers a seat, or why there is none.

        With `lost_seat`, a new record that asks the friend for that seat.
        """
        try:
            return await self._enter(link, lost_seat)
        except TooNewError:
            return Status.LINK_TOO_NEW
        except RefusedError:
            return Status.LINK_DAMAGED
        except StorageError as error:
            self.store.failed(error)
            return Status.NO_STORAGE

    async def find(self, invitation: Invitation) -> StoredRoom | None:
        """The room, if this browser has its record and its key."""
        with suppress(StorageError, TooNewError):
            found = await self.store[ROOMS].read(invitation.room)
            if isinstance(found, ActiveRoom) and (keys := await self.key_store.find(invitation)):
                return StoredRoom(self, found, keys, found)
        return None

    async def file_expired(self) -> None:
        """An expired room's game goes to Games. The room stays as long again, for late mail."""
        for row in await open_rooms(self.store):
            if row.expired(self.now()):
                with suppress(StorageError, ValueError, ConflictError):
                    room = await self.store[ROOMS].read(Invitation.parse(row.invitation).room)
                    if isinstance(room, ActiveRoom):
                        await self._expire(room)

    async def commit(
        self,
        value: ActiveRoom | ClosedRoom | None,
        stored: ActiveRoom | ClosedRoom | None,
        room: ActiveRoom,
        rounds: list[tuple[Round | None, Round]],
    ) -> None:
        """Replace the stored record and file `room`'s rounds, all at once."""
        changes: list[Change[Any]] = [Change(ROOMS, room.invitation.room, value, stored)]
        # Only a browser that takes a seat over meets a round that it did not see end.
        taking_over = not (isinstance(stored, ActiveRoom) and stored.friend_log)
        for old, new in rounds:
            game = as_game(new, room.record, self.name(), room.active)
            if not (taking_over and await self.store[ALIASES].read(round_alias(game))):
                base = old and as_game(old, room.record, self.name(), room.active)
                changes.append(Change(GAMES, game.id, game, base))
        await self.store.commit(changes)

    async def _expire(self, room: ActiveRoom) -> None:
        if self.now() - room.active >= 2 * LIFETIME:
            await self.commit(ClosedRoom("expired", room.invitation), room, room, _unfiled(room))
            await self.key_store.discard(room.invitation.room)
        elif not room.filed:
            await self.commit(replace(room, filed=True), room, room, _unfiled(room))

    async def _enter(self, link: RoomLink, lost_seat: Role | None) -> StoredRoom | Status:
        invitation = link.invitation
        found = await self.store[ROOMS].read(invitation.room)
        keys = await self.key_store.find(invitation)
        offered = admission.candidate(invitation, link.letter)
        if lost_seat:
            offered = admission.petitioner(invitation, lost_seat, self.name(), _writer(link))
        elif isinstance(found, ActiveRoom) and keys:
            if not (offered and _supersedes(offered, found.record)):
                return StoredRoom(self, found, keys, found)
        elif not offered or offered.provisional:
            if isinstance(found, ClosedRoom) and found.closed == "expired" and offered:
                return Status.EXPIRED
            # A key without a record has outlived a damaged one.
            if isinstance(found, ActiveRoom) or (keys and not found and _made(keys, invitation)):
                return Status.SEAT_LOST if offered else Status.NO_SEAT
        if not offered:
            return Status.NO_SEAT
        if isinstance(found, ActiveRoom):
            # The old record goes before its key does, so no crash leaves it with another's key.
            try:
                await self.commit(None, found, found, _unfiled(found))
            except ConflictError:
                return Status.ELSEWHERE
        # The key is kept before it is shown, or the friend could seat one that a crash has lost.
        keys = await self.key_store.create(lambda _: invitation)
        blank = ActiveRoom.of(RoomRecord.blank(invitation, offered.role), self.now())
        room = StoredRoom(self, blank, keys, found if isinstance(found, ClosedRoom) else None)
        return room if await room.write(offered) else Status.ELSEWHERE


def _made(keys: Keys, invitation: Invitation) -> bool:
    return fingerprint(keys.public) == invitation.inviter


def _writer(link: RoomLink) -> str:
    """The fingerprint of the key that wrote a link's letter."""
    if not (letter := link.letter) or letter.claim:
        return ""
    return fingerprint(letter.key) if letter.whole else letter.key


def _supersedes(offered: RoomRecord, held: RoomRecord) -> bool:
    """Whether a link offers a seat that this browser's record does not have."""
    if offered.provisional or offered.claim == held.claim:
        return False
    if not held.seated:
        return True
    theirs, ours = (each.state.seats.get(held.role) for each in (offered, held))
    return offered.role is held.role and bool(theirs and theirs.since > (ours.since if ours else 0))


def _unfiled(room: ActiveRoom) -> list[tuple[Round | None, Round]]:
    state = room.record.state
    unfinished = state.round.game.ply and not (state.round.over or state.left)
    return [(None, state.round)] if unfinished and not (room.filed or room.claim) else []


class StoredRoom:
    """One room's record, written only while storage still holds what this tab last saw."""

    def __init__(
        self,
        rooms: RoomStore,
        room: ActiveRoom,
        keys: Keys,
        stored: ActiveRoom | ClosedRoom | None,
    ) -> None:
        self._rooms, self._room, self.keys, self._stored = rooms, room, keys, stored
        #: Saved with the next write.
        self.relays = room.relays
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
        """The record and any round that it ends, all at once. May raise `StorageError`."""
        before = self._room
        grown = record.state.length > before.record.state.length
        active = self._rooms.now() if grown else before.active
        room = ActiveRoom.of(record, active, relays=self.relays, filed=before.filed and not grown)
        rounds = changed_rounds(before.record.state, record.state)
        if record.shut_out and not before.shut_out:
            rounds += _unfiled(room)
        try:
            await self._rooms.commit(room, self._stored, room, rounds)
            self._room = self._stored = room
        except ConflictError:
            self.stale = True
        return not self.stale

    async def forget(self) -> None:
        """Leave no trace of a request for a seat."""
        with suppress(StorageError, ConflictError):
            await self._rooms.commit(None, self._stored, self._room, [])
            await self._rooms.key_store.discard(self.record.invitation.room)
