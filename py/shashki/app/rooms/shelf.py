"""The rooms in this browser's storage: making one, entering one, saving it and closing it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from shashki.app.game_store import GAMES
from shashki.app.open_rooms import LIFETIME, OPEN_ROOMS, OpenRoom, open_rooms
from shashki.app.records import Records, Report, StorageError, open_record
from shashki.app.rooms import stored
from shashki.app.rooms.rounds import as_game, ended_between
from shashki.app.rooms.status import Status
from shashki.notation import write_fen
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.keys import Keys
from shashki.room.record import Record, open_room, visit_room
from shashki.room.table import Round
from shashki.rules import Draws, Variant

ROOMS = "rooms/"


class Vault(Protocol):
    """Where seats' keys are kept. Every call may raise `StorageError`."""

    async def create(self, invite: Callable[[str], Invitation]) -> Keys:
        """New keys, kept for the room that `invite` names when given the public one."""

    async def find(self, invitation: Invitation) -> Keys | None: ...

    async def discard(self, room: str) -> None: ...


class Shelf:
    def __init__(
        self, records: Records, vault: Vault, report: Report, name: str, now: Callable[[], int]
    ) -> None:
        self.records, self.vault, self.report = records, vault, report
        self.name, self.now = name, now

    async def create(self, variant: Variant, draws: Draws) -> Invitation:
        """A new room with this browser as its inviter, or `StorageError`."""
        secret = os.urandom(SECRET_BYTES)

        def invite(key: str) -> Invitation:
            return Invitation(secret, fingerprint(key), variant, draws)

        keys = await self.vault.create(invite)
        record = await open_room(invite(keys.public), keys)
        await Place(self, record, self.now(), None).write(record)
        return record.invitation

    async def enter(self, link: Invitation) -> tuple[Place, Keys] | Status:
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
                        await Place(self, found.record, found.active, text).close(Status.EXPIRED)

    async def _enter(self, link: Invitation) -> tuple[Place, Keys] | Status:
        found, text = await self._read(link)
        if isinstance(found, stored.Open):
            place, keys = Place(self, found.record, found.active, text), await self.vault.find(link)
            if keys and not place.expired:
                return place, keys
            why = Status.EXPIRED if place.expired else Status.SEAT_LOST
            await place.close(why)
            found, text = stored.Closed(why, str(found.record.invitation)), place.text
        if found and not (link.ticket and str(link) != found.invitation):
            return found.why
        if text and not found:
            return Status.LINK_TOO_NEW
        # A key without a record has outlived a damaged one. A guest's gets the whole log back.
        keys = await self.vault.find(link)
        if keys and fingerprint(keys.public) == link.inviter:
            return Status.SEAT_LOST
        # The key is kept before it is shown, or the inviter could seat one that a crash has lost.
        keys = keys or await self.vault.create(lambda _: link)
        place = Place(self, visit_room(link), self.now(), text)
        return (place, keys) if await place.write(place.record) else Status.ELSEWHERE

    async def _read(
        self, link: Invitation
    ) -> tuple[stored.Open | stored.Closed | None, str | None]:
        """What is stored and its text. Text alone is a record too new to read."""
        key = ROOMS + link.room
        found = await open_record(self.records, key, lambda t: (stored.read(t), t), self.report)
        return found or (None, await self.records.read(key))


class Place:
    """One room's record, written only while storage still holds what this tab last saw."""

    def __init__(self, shelf: Shelf, record: Record, active: int, text: str | None) -> None:
        self._shelf, self.record, self._active, self.text = shelf, record, active, text
        #: Another tab has written the record, or storage has been cleared.
        self.stale = False

    @property
    def expired(self) -> bool:
        return self._shelf.now() - self._active >= LIFETIME

    async def save(self, record: Record) -> bool:
        try:
            return await self.write(record)
        except StorageError:
            return False

    async def write(self, record: Record) -> bool:
        """The record, its summary and any round that it ends, all at once. May raise."""
        before = self.record
        grown = len(record.log) > len(before.log) or record.invitation != before.invitation
        active = self._shelf.now() if grown else self._active
        text = stored.Open(record, active).encode()
        ended = ended_between(before.table, record.table)
        if await self._replace(record, text, _summary(record, active).encode(), ended):
            self.record, self._active = record, active
        return not self.stale

    async def close(self, why: Status) -> None:
        """Drop the log and the key, keeping the round in progress among the games. May raise."""
        record, last = self.record, self.record.table.round
        # A visitor who never had the seat leaves no trace.
        note = None if why is Status.FULL else stored.Closed(why, str(record.invitation)).encode()
        if await self._replace(record, note, None, [last] if _in_progress(last) else []):
            await self._shelf.vault.discard(record.invitation.room)

    async def _replace(
        self, record: Record, text: str | None, summary: str | None, ended: list[Round]
    ) -> bool:
        room = record.invitation.room
        games = [as_game(played, record, self._shelf.name) for played in ended]
        changes = {ROOMS + room: text, OPEN_ROOMS + room: summary}
        changes |= {GAMES + game.id: game.encode() for game in games}
        self.stale = not await self._shelf.records.write(changes, {ROOMS + room: self.text})
        if not self.stale:
            self.text = text
        return not self.stale


def _in_progress(played: Round) -> bool:
    return played.game.ply > 0 and not played.over


def _summary(record: Record, active: int) -> OpenRoom:
    table, met = record.table, record.table.guest is not None
    return OpenRoom(
        invitation=str(record.invitation),
        variant=record.invitation.variant.name,
        active=active,
        met=met,
        friend=record.friend_name,
        my_move=met and table.round.is_turn_of(record.role),
        fen=write_fen(table.round.game.position) if _in_progress(table.round) else "",
    )
