"""Links to a room, as they are made and as people paste them."""

from __future__ import annotations

import re

from shashki.room.invitation import Invitation

_ROUTE = "#/room/"
_MAX_PASTE = 5000
_WORD = re.compile(r"[\w-]+(\.[\w-]+)?", re.ASCII)


def route(invitation: Invitation, offer: str = "") -> str:
    """With `offer`, the link is also the first of the two swapped codes."""
    return f"{_ROUTE}{invitation}.{offer}" if offer else f"{_ROUTE}{invitation}"


def read(text: str) -> tuple[Invitation, str]:
    """The invitation and any offer in a link, in a message around one, or in a link's last part.

    Raises `DamagedInvitationError` or `NewerInvitationError`.
    """
    # Some messengers escape the hash and the slashes.
    text = text[:_MAX_PASTE].replace("%23", "#").replace("%2F", "/").replace("%2f", "/")
    word = _WORD.match(text.rpartition(_ROUTE)[2].strip())
    invitation, _, offer = (word[0] if word else "").partition(".")
    return Invitation.parse(invitation), offer
