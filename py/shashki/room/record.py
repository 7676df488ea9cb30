"""A seat's stored state, and the facts derived from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from shashki.room.acts import WATCH_OFF, WATCH_ON, Act, Role, Verb, require
from shashki.room.history import History
from shashki.room.invitation import Invitation
from shashki.room.log import Log
from shashki.room.state import RoomState
from shashki.room.terms import Terms
from shashki.room.turn_time import TurnTime
from shashki.room.update import Grounds, SeatClaim

#: With this many entries unconfirmed, no request, phrase or name is added. It keeps links short.
_MOST_UNCONFIRMED = 6
_CHATTER = (Verb.ASK, Verb.SAY, Verb.NAME)
#: Entries that the app makes, and that no player waits for.
_BOOKKEEPING = (Verb.OPEN, Verb.NAME, Verb.CHARGE)
_NOTICES = (Act(Verb.SAY, WATCH_ON), Act(Verb.SAY, WATCH_OFF))


class Delivery(Enum):
    SAVED = "saved"
    #: A relay has served it back.
    SENT = "sent"
    #: The friend's app has signed that it is stored.
    RECEIVED = "received"


@dataclass(frozen=True)
class SeatRequest:
    """Somebody asks for the friend's seat, and the player must answer."""

    key: str
    name: str


@dataclass(frozen=True)
class RoomRecord:
    #: Its ticket is that of this player's open offer of the other seat, if there is one.
    invitation: Invitation
    role: Role
    history: History
    #: The other seat's key, and the fingerprint that it must have while it is unknown.
    friend: str | None = None
    expected: str = ""
    #: Present until the friend's log names this browser's key.
    claim: SeatClaim | None = None
    #: Another browser holds this seat.
    shut_out: bool = False
    #: How many of this seat's entries the friend has stored.
    confirmed: int = 0
    #: One more than the length of the log in the last update that a relay served back.
    posted: int = 0
    seat_requests: tuple[SeatRequest, ...] = ()
    #: The tags of the last keys that asked for the friend's seat in vain.
    refused: tuple[str, ...] = ()
    #: The friend's name while their log has none, as after protocol 1.
    known_name: str = ""
    #: While a seat moves here by a link: a secret that the two seats shared before.
    moving: str | None = None
    time: TurnTime | None = None
    #: The key that held the other seat before `friend`.
    former: str | None = None

    @classmethod
    def blank(cls, invitation: Invitation, role: Role) -> RoomRecord:
        history = History.empty(invitation.variant, invitation.draws)
        return cls(replace(invitation, ticket=b""), role, history)

    @property
    def state(self) -> RoomState:
        return self.history.state

    @property
    def log(self) -> Log:
        return self.history.logs[self.role]

    @property
    def friend_log(self) -> Log:
        return self.history.logs[self.role.other]

    @property
    def friend_name(self) -> str:
        return self.state.names.get(self.role.other, self.known_name)

    @property
    def seated(self) -> bool:
        return not (self.claim or self.shut_out)

    @property
    def provisional(self) -> bool:
        """Whether this is a newcomer, of whom the inviter may not have heard."""
        return self.claim is not None and self.claim.grounds is Grounds.FREE

    @property
    def my_move(self) -> bool:
        state = self.state
        return bool(state.terms and not state.left and state.round.is_turn_of(self.role))

    @property
    def last_act(self) -> tuple[int, Act] | None:
        """The last entry that the friend needs, with its number."""
        # Only a key that has confirmed nothing waits to be seated, since it lacks the logs.
        entries, skipped = self.log.entries, (*_BOOKKEEPING, self.confirmed and Verb.SEAT)
        numbers = reversed(range(len(entries)))
        acts = ((number, entries[number].act) for number in numbers)
        return next(((n, a) for n, a in acts if a.verb not in skipped and a not in _NOTICES), None)

    @property
    def moved_last(self) -> bool:
        """Whether `last_act` is a move."""
        return bool(self.last_act and self.last_act[1].verb is Verb.MOVE)

    @property
    def has_unconfirmed_act(self) -> bool:
        return bool(self.last_act and self.last_act[0] >= self.confirmed)

    @property
    def answered(self) -> bool:
        """Whether the friend has done anything since they had `last_act`."""
        number = self.last_act[0] if self.last_act else -1
        later = (entry for entry in reversed(self.friend_log.entries) if entry.seen > number)
        return any(entry.act.verb not in (*_BOOKKEEPING, Verb.SEAT) for entry in later)

    @property
    def delivery(self) -> Delivery:
        """How far `last_act` has got, or the claim to the seat."""
        length = self.last_act[0] + 1 if self.last_act else 0
        if length <= self.confirmed and not self.claim:
            return Delivery.RECEIVED
        return Delivery.SENT if self.posted > length else Delivery.SAVED

    @property
    def has_unacknowledged_entries(self) -> bool:
        """Whether the friend waits for something that a link could bring them."""
        asking = self.claim and not self.provisional
        return not self.shut_out and bool(self.has_unconfirmed_act or asking)

    @property
    def overtaken(self) -> bool:
        """Whether `last_act` crossed an entry of the friend's, and so had no effect."""
        return bool(self.last_act and (self.role, self.last_act[0]) in self.state.void)

    def may_judge(self, claim: SeatClaim, *, addressed: bool) -> bool:
        """Whether this side decides the claim. Even a provisional guest may give a seat back.

        `addressed` says that the claim is made out to this browser's key.
        """
        if self.moving and claim.grounds is Grounds.VOUCHER:
            # Both seats are moving, so neither has a holder who could judge.
            return True
        # The seat's last holder says no more, so its successor may have to bring the welcome.
        successor = addressed and claim.grounds is Grounds.VOUCHER
        early = self.provisional and (successor or claim.grounds is Grounds.CONSENT)
        return not self.shut_out and (early or not self.claim)

    def allows(self, act: Act) -> bool:
        if act.verb in _CHATTER and len(self.log) - self.confirmed >= _MOST_UNCONFIRMED:
            return False
        alone = not self.friend and act.verb in (Verb.ASK, Verb.SAY, Verb.RESIGN)
        return not (self.shut_out or alone) and self.history.allows(self.role, act)

    def with_act(self, act: Act) -> RoomRecord:
        """After this side's own act, or `RefusedError`."""
        require(self.allows(act), "this seat cannot do that now")
        return replace(self, history=self.history.with_act(self.role, act))

    def offering(self, ticket: bytes) -> RoomRecord:
        """With the friend's seat on offer to whoever has this ticket. No ticket ends the offer."""
        return replace(self, invitation=replace(self.invitation, ticket=ticket))


def open_room(invitation: Invitation, terms: Terms) -> RoomRecord:
    """The inviter's record of a new room."""
    return RoomRecord.blank(invitation, Role.INVITER).with_act(Act(Verb.OPEN, str(terms)))
