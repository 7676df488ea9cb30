"""A room's states and requests, put into words. Each state has a sentence and a next step."""

from __future__ import annotations

from shashki.app.rooms.status import Status
from shashki.room.state import Wish
from shashki.web.ui.i18n import _


def state(status: Status) -> tuple[str, str]:
    return {
        Status.WAITING: (
            _("Waiting for a friend"),
            _("Send this link, then come back to this page."),
        ),
        Status.CONNECTING: (_("Connecting…"), _("This takes a few seconds.")),
        Status.INVITER_AWAY: (
            _("The inviter is away, or the room has expired"),
            _(
                "Ask your friend to open the room, and keep this page open. If the room is your"
                " own, open it in the browser where you made it."
            ),
        ),
        Status.DIRECT: (_("Connected directly"), ""),
        Status.RELAYED: (_("Connected through a relay"), ""),
        Status.RECONNECTING: (_("Reconnecting…"), _("The game is saved. Wait a moment.")),
        Status.FRIEND_AWAY: (
            _("Your friend is away, or has no connection"),
            _("You can play on as soon as they open the room again."),
        ),
        Status.NO_RELAY: (
            _("No relay can be reached"),
            _(
                "Check the internet connection and the device's clock. On the same Wi-Fi, you can"
                " swap codes instead."
            ),
        ),
        Status.FRIEND_TOO_OLD: (
            _("Your friend's app is too old"),
            _("Ask them to open Play and press Update."),
        ),
        Status.FRIEND_TOO_NEW: (
            _("Your friend has a newer app"),
            _("Update yours: open Play and press Update, then return here."),
        ),
        Status.DISPUTED: (
            _("Your friend's device has a different game"),
            _("Nothing here has changed. If this message stays, make a new room."),
        ),
        Status.FULL: (
            _("This room is full"),
            _(
                "Two people are already playing here. If the seat was yours, this is another"
                " browser or its storage was cleared: ask the inviter for a new link."
            ),
        ),
        Status.ELSEWHERE: (
            _("Your seat is open in another tab"),
            _("Play there, or bring the game back here."),
        ),
        Status.SEAT_LOST: (
            _("Your seat is lost"),
            _(
                "It was given away by a new link, or this browser has lost its key. Ask for a new"
                " link, or make a new room. Your games are kept."
            ),
        ),
        Status.LEFT: (
            _("You have left this room"),
            _("Your games are kept. To play again, make a new room."),
        ),
        Status.EXPIRED: (
            _("This room has expired"),
            _("Nobody played here for seven days. Your games are kept."),
        ),
        Status.LINK_DAMAGED: (
            _("This invitation is damaged"),
            _("Part of the link is missing or changed. Ask your friend to send it again."),
        ),
        Status.LINK_TOO_NEW: (
            _("This room needs a newer app"),
            _("Update yours: open Play and press Update, then return here."),
        ),
        Status.NO_STORAGE: (
            _("This browser cannot keep a seat"),
            _("Its storage is full or switched off. Free some space, or use another browser."),
        ),
        Status.UNSUPPORTED: (
            _("Rooms do not work here"),
            _("They need an up-to-date browser and an address that begins with https."),
        ),
    }[status]


def friend_asks(wish: Wish) -> str:
    return {
        Wish.DRAW: _("Your friend offers a draw"),
        Wish.TAKE_BACK: _("Your friend asks to take a move back"),
        Wish.NEW_ROUND: _("Your friend asks for a new round"),
        Wish.SWAPPED_ROUND: _("Your friend asks for a new round, with colours swapped"),
    }[wish]


def asked(wish: Wish) -> str:
    if wish is Wish.DRAW:
        return _("You have offered a draw.")
    if wish is Wish.TAKE_BACK:
        return _("You have asked to take your move back.")
    return _("You have asked for a new round.")


def declined(wish: Wish) -> str:
    if wish is Wish.DRAW:
        return _("Your friend declines the draw.")
    if wish is Wish.TAKE_BACK:
        return _("Your friend declines the take-back.")
    return _("Your friend declines a new round.")


def granted(wish: Wish) -> str:
    return _("The move is taken back.") if wish is Wish.TAKE_BACK else _("A new round has begun.")
