"""What needs the friend's consent: a draw, a take-back and a new round."""

from __future__ import annotations

from shashki.app.rooms.controller import RoomController
from shashki.room.acts import Act, RequestKind, Verb
from shashki.web.screens.rooms import sentences
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


class RequestsPanel(Panel):
    def __init__(self, visit: Visit, room: RoomController) -> None:
        super().__init__(visit)
        self._room = room

    def question(self) -> Html | None:
        room = self._room
        if not (request := room.question):
            return None
        answers = (
            button(_("Accept"), room.act, Verb.ACCEPT, str(request.number), kind="primary"),
            button(_("Decline"), room.act, Verb.DECLINE, str(request.number)),
        )
        return h(
            "div.message.warning",
            h("strong", sentences.friend_asks(request.kind)),
            room.record.my_move and h("p", _("Your move")),
            h("div.row", answers),
        )

    def during_play(self) -> Child:
        return (
            self._ask(_("Take back"), "i-undo-2", RequestKind.TAKE_BACK),
            self._ask(_("Draw"), "i-handshake", RequestKind.DRAW),
        )

    def after_play(self) -> Html:
        allowed = self._allows(RequestKind.NEW_ROUND)
        return self._withdraw() or action_button(
            _("New game"), "i-plus", self._choose_colours, primary=True, enabled=allowed
        )

    def menu_item(self) -> Child:
        ask, time = self._room.ask, self._room.record.time
        # A released app would not understand a pause, and does not tell its dates.
        pause = bool(time and time.offset) and self._allows(RequestKind.PAUSE)
        return (
            pause and button(_("Ask to stop the clocks"), ask, RequestKind.PAUSE, image="i-pause"),
            self._allows(RequestKind.NEW_ROUND)
            and button(_("New game"), self._choose_colours, image="i-plus"),
        )

    def clock_request(self) -> Child:
        """For the status line: the way out of a pause, or out of a request about one."""
        room, asked = self._room, self._room.record.state.request
        if asked and not room.question and asked.kind in (RequestKind.PAUSE, RequestKind.RESUME):
            return button(_("Withdraw"), room.act, Verb.WITHDRAW, str(asked.number))
        label, resume = _("Ask to start the clocks"), RequestKind.RESUME
        return self._allows(resume) and button(label, room.ask, resume, image="i-play")

    def _allows(self, kind: RequestKind) -> bool:
        return self._room.record.allows(Act(Verb.ASK, kind.value))

    def _ask(self, label: str, image: str, kind: RequestKind) -> Html:
        ask = self._room.ask
        return self._withdraw(kind) or action_button(
            label, image, ask, kind, enabled=self._allows(kind)
        )

    def _withdraw(self, kind: RequestKind | None = None) -> Html | None:
        room, asked = self._room, self._room.record.state.request
        if not asked or room.question or kind not in (None, asked.kind):
            return None
        return action_button(_("Withdraw"), "i-x", room.act, Verb.WITHDRAW, str(asked.number))

    def _choose_colours(self) -> None:
        ask = self._room.ask
        self.page.dialog = lambda: dialog(
            _("Ask for a new game"),
            button(_("Swap colours"), ask, RequestKind.SWAPPED_ROUND, image="i-arrow-up-down"),
            button(_("Keep the colours"), ask, RequestKind.NEW_ROUND, image="i-repeat"),
        )
