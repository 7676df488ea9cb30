"""Turns a seat's record of protocol 1, which had one log for both players, into two logs."""

from __future__ import annotations

from dataclasses import dataclass, replace

from shashki.links.codec import encode
from shashki.room.acts import Act, Role, Verb, require
from shashki.room.invitation import Invitation, fingerprint
from shashki.room.record import RoomRecord
from shashki.room.terms import Terms
from shashki.room.update import Grounds, SeatClaim


@dataclass(frozen=True)
class RecordOfProtocol1:
    invitation: Invitation
    role: Role
    inviter: str | None
    friend: str
    #: Each is `<role> <verb> <detail> <signature>`.
    log: tuple[str, ...]
    accepted: int
    #: The guest's entry that the inviter had not yet put in the log.
    proposal: str | None

    def converted(self) -> RoomRecord:
        """Both sides make the same entries of the same lines. Raises `ValueError`."""
        require(0 <= self.accepted <= len(self.log), "more entries accepted than there are")
        true_key = self.inviter is None or fingerprint(self.inviter) == self.invitation.inviter
        require(true_key, "the inviter's key is not the invitation's")
        record = replace(RoomRecord.blank(self.invitation, self.role), known_name=self.friend)
        history, guest, confirmed = record.history, None, 0
        for number, line in enumerate((*self.log, *filter(None, [self.proposal]))):
            role, verb, detail, _signature = line.split(" ")
            by, act = Role(role), Act(Verb(verb), detail)
            if act.verb is Verb.OPEN:
                act = Act(act.verb, str(Terms()))
            elif act.verb is Verb.SEAT:
                guest, act, confirmed = detail, Act(act.verb, fingerprint(detail)), 0
            elif act.verb in (Verb.ACCEPT, Verb.DECLINE) and history.state.request:
                act = Act(act.verb, str(history.state.request.number))
            require(history.allows(by, act), "an entry is against the rules")
            history = history.with_act(by, act)
            if number < self.accepted:
                confirmed = len(history.logs[self.role])
        record = replace(record, history=history, confirmed=confirmed)
        ticket = self.invitation.ticket
        if self.role is Role.INVITER:
            return replace(record.offering(ticket), friend=guest)
        if guest and not ticket:
            return replace(record, friend=self.inviter)
        # The record does not say whether the log names this key; the friend's first update will.
        claim = SeatClaim(Grounds.TICKET, encode(ticket)) if ticket else SeatClaim(Grounds.FREE)
        record = replace(record, friend=self.inviter, expected=self.invitation.inviter)
        return replace(record, claim=claim)
