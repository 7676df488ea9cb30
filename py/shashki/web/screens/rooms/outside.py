"""What is shown instead of a board when there is no way into a room."""

from __future__ import annotations

from shashki.app.rooms.status import Status
from shashki.web.screens.rooms import sentences
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, empty_state, link

_IMAGES = {
    Status.FULL: "i-users",
    Status.ELSEWHERE: "i-app-window",
    Status.EXPIRED: "i-hourglass",
    Status.LEFT: "i-log-out",
    Status.LINK_DAMAGED: "i-unlink",
}


def outside(why: Status) -> Html:
    """Its button calls `on_reenter`."""
    home = link(_("Play"), "#/")
    if why is Status.ELSEWHERE:
        steps = [button(_("Play here"), "reenter", kind="primary")]
    elif why is Status.NO_STORAGE:
        steps = [button(_("Try again"), "reenter", kind="primary"), home]
    elif why in (Status.LINK_TOO_NEW, Status.UNSUPPORTED):
        steps = [home]
    else:
        steps = [link(_("Make a new room"), "#/play/friend", kind="primary"), home]
    image = _IMAGES.get(why, "i-triangle-alert")
    content = empty_state(image, *sentences.state(why), steps)
    return h("div.outside", h("h1.unseen", _("With a friend")), content, data_room=why.value)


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
