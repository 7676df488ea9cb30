"""A room that is arranged for two known keys, so that its players need swap no link.

Each of them makes the same first record from the arrangement. It holds no private key, so whoever
arranges a game can neither read nor make its moves.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace

from shashki.app.rooms.links import RoomLink
from shashki.app.watching.links import WatchLink
from shashki.channel import keys
from shashki.channel.slots import SECRET_BYTES as WATCH_SECRET_BYTES
from shashki.links.codec import decode
from shashki.room import admission
from shashki.room.acts import RefusedError, Role, clean_name, require
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.record import RoomRecord, open_room
from shashki.room.terms import Terms
from shashki.rules import Draws, Variant

_KEY = re.compile(r"[\w-]{174}", re.ASCII)


@dataclass(frozen=True)
class ArrangedRoom:
    """`str` gives some 450 characters for a record or a slot, and `parse` reads them."""

    invitation: Invitation
    terms: Terms
    #: The public keys of the inviter's seat and of the guest's.
    first: str
    second: str
    #: The secret under which both apps show the first game to watchers, if they are to.
    watch: str = ""

    @classmethod
    def new(
        cls, first: str, second: str, variant: Variant, draws: Draws, terms: Terms, watch: str = ""
    ) -> ArrangedRoom:
        """`first` has White, unless the terms say otherwise."""
        invitation = Invitation(os.urandom(SECRET_BYTES), fingerprint(first), variant, draws)
        return cls(invitation, terms, first, second, watch)

    def __str__(self) -> str:
        return f"{self.invitation} {self.terms} {self.first} {self.second} {self.watch}"

    @classmethod
    def parse(cls, text: str) -> ArrangedRoom:
        """Raises `ValueError`."""
        code, terms, first, second, watch = text.split(" ")
        invitation = Invitation.parse(code)
        require(_KEY.fullmatch(first) and _KEY.fullmatch(second) and first != second, "not keys")
        require(invitation.inviter == fingerprint(first) and not invitation.ticket, "not its room")
        require(len(decode(watch)) in (0, WATCH_SECRET_BYTES), "not a secret")
        return cls(invitation, Terms.read(terms, invitation.variant), first, second, watch)

    @property
    def address(self) -> str:
        """The room's, for a player who has taken the seat."""
        return RoomLink(self.invitation).route

    @property
    def watch_link(self) -> WatchLink | None:
        players = (self.first, self.second)[:: 1 if self.terms.white is Role.INVITER else -1]
        authors = tuple(map(keys.fingerprint, players))
        return WatchLink(self.watch, authors, self.invitation.room[:8]) if self.watch else None

    def record(self, public: str, opponent: str = "") -> RoomRecord:
        """The first record of this key's seat. Raises `RefusedError` if it has none."""
        inviter = admission.seated(open_room(self.invitation, self.terms), self.second)
        inviter = replace(inviter, confirmed=len(inviter.log), known_name=clean_name(opponent))
        if public == self.first:
            return inviter
        if public != self.second:
            raise RefusedError("the room is arranged for others")
        return replace(inviter, role=Role.GUEST, friend=self.first, confirmed=0)
