"""Links to a room, as they are made and as people paste them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from shashki.app.routes import AppRoute
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.room.digest import digest
from shashki.room.invitation import Invitation
from shashki.room.update import UPDATE_FORMAT, SignedUpdate

_ROUTE = AppRoute.ROOM.address()
_MAX_PASTE = UPDATE_FORMAT.longest_code + 5000
_LINK = re.compile(r"([\w-]*)(?:\.([\w-]+)|/([\w-]+))?", re.ASCII)
_REPLY = re.compile(r"(?<![\w-])([\w-]{60,1000})\.([\w-]{4})", re.ASCII)


class OldReplyError(ValueError):
    """The reply answers another code than the one now shown."""


@dataclass(frozen=True)
class RoomLink:
    invitation: Invitation
    update: SignedUpdate | None = None
    #: The first of the two swapped codes.
    offer: str = ""

    @property
    def route(self) -> str:
        if self.update:
            return f"{_ROUTE}{self.invitation}/{self.update}"
        return f"{_ROUTE}{self.invitation}.{self.offer}".rstrip(".")

    @property
    def offers_seat(self) -> bool:
        """Whether it is a new link for a friend, or moves a seat."""
        moves_seat = self.update and self.update.claim and self.update.whole
        return bool(self.invitation.ticket or moves_seat)

    @property
    def bare(self) -> RoomLink:
        """The room's address, which carries nothing and offers no seat anew."""
        return RoomLink(replace(self.invitation, ticket=b""))


def read(text: str) -> RoomLink:
    """A link, a message around one, or a link's last part.

    Raises `DamagedLinkError` or `NewerLinkError`.
    """
    # Some messengers escape the hash and the slashes.
    text = text[:_MAX_PASTE].replace("%23", "#").replace("%2F", "/").replace("%2f", "/")
    match = _LINK.match(text.rpartition(_ROUTE)[2].strip())
    name, offer, update = match.groups("") if match else ("", "", "")
    invitation = Invitation.parse(name)
    try:
        return RoomLink(invitation, SignedUpdate.parse(update) if update else None, offer)
    except NewerLinkError:
        raise
    except ValueError as error:
        raise DamagedLinkError(str(error)) from None


def reply(answer: str, offer: str) -> str:
    """The second of the swapped codes, marked with the first."""
    return f"{answer}.{digest('offer', offer)[:4]}"


def read_reply(text: str, offer: str) -> str:
    """The answer in a reply, or in a message around one. Raises `OldReplyError` or `ValueError`."""
    # A mail program may have broken the line.
    if not (match := _REPLY.search(text[:5000]) or _REPLY.search("".join(text[:5000].split()))):
        raise ValueError("no reply")
    if match[0] != reply(match[1], offer):
        raise OldReplyError
    return match[1]
