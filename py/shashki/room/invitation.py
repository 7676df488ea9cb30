"""The invitation: the part of a link that names a room, and all that derives from it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from shashki.links.codec import (
    DamagedLinkError,
    NewerLinkError,
    decode,
    decode_checked,
    encode,
    encode_checked,
)
from shashki.links.packing import NUMBERED_VARIANTS
from shashki.room.digest import digest
from shashki.rules import Draws, Variant

#: Version 1 has the same fields.
VERSION = 2
SECRET_BYTES = TICKET_BYTES = _FINGERPRINT_BYTES = 16
_MAX_LENGTH = 200
# A link names these by their place, so they may only be added to.
_DRAWS = (Draws.OFFICIAL, Draws.CASUAL)


def fingerprint(key: str) -> str:
    return encode(decode(digest("key", key))[:_FINGERPRINT_BYTES])


@dataclass(frozen=True)
class Invitation:
    """
    >>> from shashki.rules import INTERNATIONAL
    >>> invitation = Invitation(bytes(16), fingerprint("inviter"), INTERNATIONAL, Draws.CASUAL)
    >>> Invitation.parse(str(invitation)) == invitation
    True
    """

    secret: bytes
    #: The fingerprint of the key that made the room.
    inviter: str
    variant: Variant
    draws: Draws
    #: Present in a link that offers the other seat again.
    ticket: bytes = b""

    def __str__(self) -> str:
        terms = NUMBERED_VARIANTS.index(self.variant) << 4 | _DRAWS.index(self.draws)
        data = bytes([VERSION, terms]) + self.secret + decode(self.inviter) + self.ticket
        return encode_checked(data, "invitation")

    @classmethod
    def parse(cls, text: str) -> Invitation:
        data = decode_checked(text[:_MAX_LENGTH], "invitation")
        if data[0] > VERSION:
            raise NewerLinkError(f"version {data[0]}")
        ticket_at = 2 + SECRET_BYTES + _FINGERPRINT_BYTES
        if data[0] < 1 or len(data) not in (ticket_at, ticket_at + TICKET_BYTES):
            raise DamagedLinkError("wrong length")
        variant, draws = divmod(data[1], 16)
        if variant >= len(NUMBERED_VARIANTS) or draws >= len(_DRAWS):
            raise NewerLinkError("unknown rules")
        secret, inviter = data[2 : 2 + SECRET_BYTES], encode(data[2 + SECRET_BYTES : ticket_at])
        return cls(secret, inviter, NUMBERED_VARIANTS[variant], _DRAWS[draws], data[ticket_at:])

    @cached_property
    def room(self) -> str:
        """The room's name in signatures and in storage. It does not give the secret away."""
        return self._derive("room")[:22]

    @property
    def key(self) -> str:
        """The AES key that everyone with the link shares."""
        return self._derive("key")

    @property
    def lobby(self) -> str:
        """The Nostr secret key that everyone with the link shares."""
        return self._derive("lobby")

    def _derive(self, purpose: str) -> str:
        rules = f"{self.variant.name},{self.draws.value}"
        return digest("shashki", purpose, encode(self.secret), self.inviter, rules)
