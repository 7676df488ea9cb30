"""What is shown instead of a board when there is no way into a room."""

from __future__ import annotations

from shashki.app.rooms.status import Status
from shashki.room.acts import Role
from shashki.web.platform.profiles import device_profiles
from shashki.web.screens.rooms import sentences
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, dialog, empty_state, link

_IMAGES = {
    Status.FULL: "i-users",
    Status.ELSEWHERE: "i-app-window",
    Status.EXPIRED: "i-hourglass",
    Status.JOINING: "i-mail",
    Status.ASKING: "i-mail",
    Status.NO_SEAT: "i-armchair",
    Status.SEAT_LOST: "i-armchair",
    Status.SEAT_REFUSED: "i-armchair",
    Status.LEFT: "i-log-out",
    Status.LINK_DAMAGED: "i-unlink",
}


def outside(why: Status, *more: Child, role: Role | None = None) -> Html:
    """Its buttons call `on_reenter`, `on_come_back`, `on_forget` and `on_ask_seat`."""
    home, new = (
        link(_("To the first page"), "#/"),
        link(_("Make a new room"), "#/play/friend", kind="primary"),
    )
    ask = button(_("Ask for my seat back"), "ask_seat", role.value if role else "", kind="primary")
    steps: Child = {
        Status.ELSEWHERE: [button(_("Play here"), "reenter", kind="primary")],
        Status.NO_STORAGE: [button(_("Try again"), "reenter", kind="primary"), home],
        Status.LINK_TOO_NEW: [home],
        Status.UNSUPPORTED: [home],
        Status.LINK_DAMAGED: [home],
        Status.JOINING: [button(_("It is my own game"), "ask_seat"), home],
        Status.ASKING: [button(_("Cancel the request"), "forget"), home],
        Status.FULL: [new, button(_("It is my own game"), "ask_seat")],
        Status.NO_SEAT: [ask, home],
        Status.SEAT_LOST: [ask, home],
        Status.SEAT_REFUSED: [ask, home],
        Status.LEFT: [new, button(_("Return to the room"), "come_back")],
    }.get(why, [new, home])
    content = empty_state(_IMAGES.get(why, "i-triangle-alert"), *sentences.state(why))
    return h(
        "div.outside",
        h("h1.unseen", _("With a friend")),
        content,
        more,
        why in (Status.FULL, Status.NO_SEAT, Status.JOINING) and other_player_hint(),
        h("div.row", steps),
        data_room=why.value,
    )


def other_player_hint() -> Child:
    """A seat belongs to one of the device's players, and a link opens for the last one chosen."""
    if len(device_profiles().names()) < 2:
        return None
    change = h("a", _("Change the player"), href="#/settings/players")
    return h("p.hint", _("The game may be another player's on this device."), " ", change)


def which_seat_dialog() -> Html:
    return dialog(
        _("Which seat was yours?"),
        h("p", _("Your friend will be asked to give it to this browser.")),
        button(_("I sent the invitation"), "ask_seat", Role.INVITER.value),
        button(_("I was invited"), "ask_seat", Role.GUEST.value),
    )


def ask_seat(screen: Screen, role: str, address: str) -> None:
    """Open the room again as one who asks for this seat; with no role, ask which first."""
    if role:
        screen.page.remember(f"ask {role}", address)
        screen.page.go(address)
    else:
        screen.dialog = which_seat_dialog


class OutsideScreen(Screen):
    def __init__(self, visit: Visit, why: Status) -> None:
        super().__init__(visit)
        self._why, self._address = why, f"#{visit.path}"

    def title(self) -> str:
        return sentences.state(self._why)[0]

    def view(self) -> Html:
        return outside(self._why)

    def on_reenter(self, _value: str) -> None:
        self.page.go(self._address)

    def on_ask_seat(self, role: str) -> None:
        ask_seat(self, role, self._address)
