"""The two players of a room: their names, their last phrases, and whether the friend is there."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.rooms.controller import RoomController
from shashki.app.rooms.status import Status
from shashki.rules import Color
from shashki.store.records.settings import LONGEST_NAME
from shashki.web.screens.rooms import sentences
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import icon

_IMAGES = {
    Status.DIRECT: "i-zap",
    Status.RELAYED: "i-radio-tower",
    Status.CONNECTING: "i-ellipsis",
    Status.FRIEND_AWAY: "i-moon",
    Status.NO_RELAY: "i-wifi-off",
}


class PlayersPanel(Panel):
    def __init__(self, visit: Visit, room: RoomController, friend: Callable[[], str]) -> None:
        """`friend` gives the other player's name."""
        super().__init__(visit)
        self._room, self._friend = room, friend

    def name(self, side: Color) -> str:
        if side is self._room.saved.player:
            return self._room.own_name or _("You")
        return self._friend() or _("Friend")

    def beside(self, side: Color) -> Child:
        """What a player last said; else whether the friend is there, or a field for one's name."""
        room, session = self._room, self._room.session
        said, state = room.record.state.said.get(room.role(side)), session.status
        bubble = h("span.said", said and sentences.phrase(said[0]), aria_live="polite")
        if side is room.saved.player:
            return bubble if said or room.own_name else self._name_field()
        if state not in _IMAGES:
            return bubble
        label = h("span.unseen" if said else "span", sentences.state(state)[0])
        return bubble, h(f"span.path{'.online' * session.connected}", icon(_IMAGES[state]), label)

    def _name_field(self) -> Html:
        label = _("What is your name?")
        entry = h(
            "input",
            id="own-name",
            name="name",
            placeholder=label,
            aria_label=label,
            maxlength=LONGEST_NAME,
            autocomplete="nickname",
            enterkeyhint="done",
            value=self._room.typed_name,
            on_input=self._typed,
            on_change=self._room.set_name,
        )
        return h("form.own-name", entry, on_submit=self._submitted)

    def _typed(self, name: str) -> None:
        self._room.typed_name = name

    def _submitted(self, fields: Fields) -> None:
        self._room.set_name(fields["name"])
