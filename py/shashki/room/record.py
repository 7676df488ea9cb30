"""All that a seat must store, and the changes that the log's rules allow to it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from shashki.room.invitation import Invitation
from shashki.room.keys import Keys
from shashki.room.log import Log, LogEntry
from shashki.room.state import Act, RefusedError, Role, RoomState, Verb


@dataclass(frozen=True)
class RoomRecord:
    #: For the inviter, its ticket is that of the seat now on offer, if one is.
    invitation: Invitation
    role: Role
    log: Log
    #: How many entries both sides are known to have stored.
    accepted: int = 0
    #: The guest's signed wish for the next entry, which only the inviter can make one.
    proposal: LogEntry | None = None
    #: The inviter's key, which the guest learns at the door.
    inviter: str | None = None
    friend_name: str = ""

    @property
    def state(self) -> RoomState:
        """The room as both sides have stored it."""
        return self.log.states[self.accepted]

    @property
    def friend(self) -> str | None:
        """The key of the other seat, once it is known."""
        return self.log.state.guest if self.role is Role.INVITER else self.inviter

    @property
    def pending(self) -> Act | None:
        """What this side has done that is not yet accepted."""
        waiting = (self.proposal,) if self.proposal else self.log.entries[self.accepted :]
        return waiting[0].act if waiting else None

    async def with_act(self, act: Act, keys: Keys) -> RoomRecord:
        """After this side's own act, or `RefusedError`."""
        entry = LogEntry(self.role, act, await keys.sign(self.log.statement(self.role, act)))
        extended = self.log.extended(entry)
        if self.role is Role.INVITER:
            return replace(self, log=extended)
        return replace(self, proposal=entry)

    async def with_entries(self, entries: tuple[LogEntry, ...], keys: Keys) -> RoomRecord:
        """After entries from the other side that carry on from this log, or `RefusedError`."""
        log = self.log
        for entry in entries:
            # Otherwise the inviter could seat a key of their own and move for the guest.
            if entry.act.verb is Verb.SEAT and log.state.guest == keys.public:
                raise RefusedError("the seat is taken")
            key = self.inviter if entry.by is Role.INVITER else log.state.guest
            statement = log.statement(entry.by, entry.act)
            if not key or not await keys.verify(key, statement, entry.signature):
                raise RefusedError("the signature does not match")
            log = log.extended(entry)
        # The other side stores before it sends, so both now have all of this.
        record = replace(self, log=log, accepted=len(log), proposal=None)
        if self.proposal and all(entry.by is not self.role for entry in entries):
            act = self.proposal.act
            if log.state.still_allows(self.role, act, self.log.state):
                return await record.with_act(act, keys)
        return record


async def open_room(invitation: Invitation, keys: Keys) -> RoomRecord:
    """The inviter's record of a new room."""
    record = RoomRecord(invitation, Role.INVITER, Log.of(invitation), inviter=keys.public)
    return await record.with_act(Act(Verb.OPEN, invitation.terms), keys)


def visit_room(invitation: Invitation) -> RoomRecord:
    """The record of a visitor who has not knocked yet."""
    return RoomRecord(invitation, Role.GUEST, Log.of(invitation))
