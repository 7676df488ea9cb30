"""A room: the board, and all that two players far apart can do at it."""

from __future__ import annotations

import json
import os
from dataclasses import replace
from typing import Any

from js import document

from shashki.app.rooms import links
from shashki.app.rooms.rounds import as_game
from shashki.app.rooms.status import Status
from shashki.room.invitation import TICKET_BYTES
from shashki.room.state import Act, Request, Role, Verb
from shashki.rules import Color, Move
from shashki.store.game import GameRecord, Mode
from shashki.store.ids import now
from shashki.web.board.view import View
from shashki.web.platform import bundles
from shashki.web.screens.rooms import panels, sentences
from shashki.web.screens.rooms.lifecycle import RoomLifecycle
from shashki.web.screens.rooms.outside import outside
from shashki.web.screens.rooms.qr import QrCode
from shashki.web.screens.rooms.swap import Swap
from shashki.web.ui import words
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.game_screen import GameScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, confirmation, dialog


class RoomScreen(GameScreen):
    def __init__(
        self, visit: Visit, script: Any, lifecycle: RoomLifecycle, config_fault: str
    ) -> None:
        super().__init__(visit)
        self._script, self._config_fault = script, config_fault
        self._lifecycle, self._session = lifecycle, lifecycle.session
        self._saved = self._current_game()
        self._swap: Swap | None = None
        #: The player's act, from the tap until the session has stored it.
        self._queued: Act | None = None
        self._was_connected = self._was_hidden = False
        self._was_wanted: object = None
        lifecycle.changed = self._changed

    @property
    def saved(self) -> GameRecord:
        return self._saved

    @property
    def may_move(self) -> bool:
        return self._session.can_act and self._my_turn and not self._queued

    def title(self) -> str:
        if self._lifecycle.ended:
            return sentences.state(self._lifecycle.ended)[0]
        if request := self._question:
            return sentences.friend_asks(request.wish)
        return _("Your move") if self.may_move else words.mode(Mode.FRIEND)

    def name(self, side: Color) -> str:
        if side is self.saved.player:
            return super().name(side)
        return self._session.record.friend_name or _("Friend")

    def beside_name(self, side: Color) -> Child:
        return side is not self.saved.player and panels.path_badge(self._session)

    def view(self) -> Html:
        if self._lifecycle.ended:
            return outside(self._lifecycle.ended)
        return h("div.room", super().view(), data_room=self._session.status.value)

    def board_view(self) -> View:
        """The player's own move is drawn at once, though it is not accepted yet."""
        view, act = super().board_view(), self._queued or self._session.record.pending
        if (
            act
            and act.verb is Verb.MOVE
            and self._my_turn
            and not self.cursor.is_back(self.saved.game)
        ):
            for move in view.position.legal_moves:
                if str(move) == act.detail:
                    return replace(view, position=view.position.play(move), last=move)
        return view

    def request(self) -> Child:
        if self._queued or self._session.record.pending or not (request := self._question):
            return None
        return panels.storage_warning(self._session), panels.question(request)

    def game_status(self) -> Child:
        if self._session.connected and (self._queued or self._session.record.pending):
            return panels.storage_warning(self._session), status(_("Sending…"), tone="busy")
        return panels.room_status(self._session, self.saved, self._link, self._config_fault)

    def actions(self) -> Child:
        return panels.room_actions(
            self._session, can_share=self._script.canShare(), sending=bool(self._queued)
        )

    def drawn(self) -> None:
        if not self._lifecycle.ended:
            super().drawn()
            self.board.mark_accepted(self.saved.game.position, connected=self._session.connected)

    def seen(self, *, visible: bool) -> None:
        if visible and self._was_hidden:
            self._lifecycle.connection.do(self._session.wake)
        self._was_hidden = not visible

    def close(self) -> None:
        self._lifecycle.close()
        super().close()

    def play(self, move: Move) -> None:
        self._act(Act(Verb.MOVE, str(move)))

    def answer_offer(self, offer: str) -> None:
        if self._session.record.role is Role.GUEST:
            self.page.run(self._new_swap().answer(offer))

    def on_ask(self, wish: str) -> None:
        self._act(Act(Verb.ASK, wish))

    def on_accept(self, number: str) -> None:
        self._act(Act(Verb.ACCEPT, number))

    def on_decline(self, number: str) -> None:
        self._act(Act(Verb.DECLINE, number))

    def on_ask_round(self, _value: str) -> None:
        self.dialog = panels.round_dialog

    def on_ask_resign(self, _value: str) -> None:
        self.dialog = lambda: confirmation(
            _("Resign the game?"),
            _("The other side wins."),
            button(_("Resign"), "resign", kind="primary"),
            cancel=_("Play on"),
        )

    def on_resign(self, _value: str) -> None:
        self._act(Act(Verb.RESIGN))

    async def on_copy_link(self, _value: str) -> None:
        await copy_text(self, self._link)

    async def on_copy_text(self, text: str) -> None:
        await copy_text(self, text)

    def on_share(self, _value: str) -> None:
        self._script.share(_("Let's play draughts!"), self._link)

    def on_show_qr(self, _value: str) -> None:
        code = QrCode(self.page, self._link)
        self.dialog = lambda: dialog(
            _("QR code"), h("p", _("Your friend scans this with a phone's camera.")), code.view()
        )

    def on_show_more(self, _value: str) -> None:
        self.dialog = lambda: panels.more_dialog(self._session)

    def on_ask_new_link(self, _value: str) -> None:
        self.dialog = lambda: confirmation(
            _("Offer the seat again?"),
            _(
                "Do this if your friend has changed browser or lost the seat. Whoever opens the"
                " new link carries on their game."
            ),
            button(_("New link"), "new_link", kind="primary"),
        )

    def on_new_link(self, _value: str) -> None:
        self._offer_seat(os.urandom(TICKET_BYTES))

    def on_cancel_link(self, _value: str) -> None:
        self._offer_seat(b"")

    def on_ask_leave(self, _value: str) -> None:
        self.dialog = lambda: confirmation(
            _("Leave the room for good?"),
            _("You will not be able to return to it. Your games are kept."),
            button(_("Leave"), "leave", kind="primary"),
        )

    def on_leave(self, _value: str) -> None:
        self._lifecycle.connection.do(lambda: self._lifecycle.end(Status.LEFT))

    def on_reenter(self, _value: str) -> None:
        self._lifecycle.reenter()

    def on_swap(self, _value: str) -> None:
        self._new_swap()

    async def on_pasted(self, form: str) -> None:
        if self._swap:
            await self._swap.take(json.loads(form)["text"])

    async def on_scan(self, _value: str) -> None:
        if (swap := self._swap) and (text := await swap.reader.scan()):
            await swap.take(text)

    @property
    def _link(self) -> str:
        return bundles.absolute(links.route(self._session.record.invitation))

    @property
    def _my_turn(self) -> bool:
        record = self._session.record
        return record.state.round.is_turn_of(record.role)

    @property
    def _question(self) -> Request | None:
        """The friend's request, while it can be answered."""
        record, request = self._session.record, self._session.record.state.request
        theirs = request and request.by is not record.role
        return request if theirs and self._session.connected else None

    def _current_game(self) -> GameRecord:
        record = self._session.record
        return as_game(record.state.round, record, self.settings.current.name, now())

    def _new_swap(self) -> Swap:
        self._swap = Swap(self.page, self._script, self._lifecycle.connection)
        self.dialog = self._swap.view
        return self._swap

    def _offer_seat(self, ticket: bytes) -> None:
        self.dialog = None
        self._lifecycle.connection.do(lambda: self._session.offer_seat(ticket))

    def _act(self, act: Act) -> None:
        async def perform() -> None:
            await self._session.act(act, meant_for)
            self._queued = None
            if not self._session.record.pending:
                self.page.refresh()

        self.dialog, meant_for = None, self._session.record.state
        if not self._session.can_act:
            self.page.tell(_("Not sent. Try again once your friend is connected."))
        elif not self._queued:
            self._queued = act
            self.cursor.follow()
            self._lifecycle.connection.do(perform)

    def _changed(self) -> None:
        session, before = self._session, self._saved
        self._saved = self._current_game()
        if self._lifecycle.ended or (session.connected and not self._was_connected):
            self.dialog = None
        moved = self.saved.game.ply == before.game.ply + 1
        if not moved and self.saved.game is not before.game:
            self.cursor.follow()
        wanted = self._question or (session.connected and self._my_turn)
        if self.saved.ending and not before.ending:
            self.sound("end")
        # The board sounds each move; that is call enough for a player who is looking at it.
        elif wanted and wanted != self._was_wanted and not (moved and document.hasFocus()):
            self.sound("attention")
        self._was_connected, self._was_wanted = session.connected, wanted
        self.page.refresh()
