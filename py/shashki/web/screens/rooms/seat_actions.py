"""The part of a room's screen that is about links and seats rather than the game."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import Any

from shashki.app.rooms.links import RoomLink
from shashki.app.rooms.sharing import Sharing, transfer_link
from shashki.room import admission
from shashki.room.acts import Role
from shashki.room.invitation import TICKET_BYTES
from shashki.room.letter import tag
from shashki.room.record import RoomRecord
from shashki.web.platform import bundles
from shashki.web.screens.rooms import dialogs
from shashki.web.screens.rooms.lifecycle import RoomLifecycle
from shashki.web.screens.rooms.outside import ask_seat
from shashki.web.screens.rooms.swap import Swap
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.game_screen import GameScreen
from shashki.web.ui.i18n import _
from shashki.web.ui.qr_code import LONGEST_QR, qr_code
from shashki.web.ui.screen import Visit

#: Seconds for the relays to hear that a request for a seat is withdrawn.
_LONGEST_FAREWELL = 4


class SeatActions(GameScreen):
    def __init__(self, visit: Visit, script: Any, lifecycle: RoomLifecycle) -> None:
        super().__init__(visit)
        self.script, self.lifecycle, self.session = script, lifecycle, lifecycle.session
        self.sharing = Sharing()
        #: It outlasts its dialog, so that the reply to a code that was sent still fits.
        self.swap: Swap | None = None

    @property
    def swapping(self) -> bool:
        return bool(self.swap and self.swap.under_way)

    def answer_offer(self, offer: str) -> None:
        if self.session.record.role is Role.GUEST:
            self.page.run(self._new_swap().answer(offer))

    def on_show_more(self, _value: str) -> None:
        self.dialog = lambda: dialogs.more(self.session)

    async def on_copy_link(self, _value: str) -> None:
        await self.on_copy_route(self.sharing.invitation)

    async def on_copy_route(self, route: str) -> None:
        await copy_text(self, bundles.absolute(route))

    def on_send_invitation(self, _value: str) -> None:
        self._send(_("Let's play draughts!"), self.sharing.invitation)

    def on_send_move(self, _value: str) -> None:
        self._send(_("Our game of draughts:"), self.sharing.move)

    def on_show_qr(self, _value: str) -> None:
        code = qr_code(self.script, bundles.absolute(self.sharing.invitation))
        self.dialog = lambda: None if self.session.record.friend else dialogs.invitation_code(code)

    def on_ask_new_link(self, _value: str) -> None:
        self.dialog = dialogs.new_link

    def on_new_link(self, _value: str) -> None:
        self._change(lambda record: record.offering(os.urandom(TICKET_BYTES)))

    def on_cancel_link(self, _value: str) -> None:
        self._change(lambda record: record.offering(b""))

    def on_give_seat(self, asker: str) -> None:
        self._answer_petition(asker, admission.seated)

    def on_keep_seat(self, asker: str) -> None:
        self._answer_petition(asker, admission.refused)

    async def on_move_seat(self, _value: str) -> None:
        route = await transfer_link(self.session.seat)
        text = bundles.absolute(route)
        code = qr_code(self.script, text) if len(text) <= LONGEST_QR else None
        self.dialog = lambda: dialogs.move_seat(route, code) if self.session.record.seated else None

    def on_ask_seat(self, role: str) -> None:
        ask_seat(self, role, self._address)

    async def on_forget(self, _value: str) -> None:
        key = self.session.seat.keys.public
        self._change(lambda record: admission.refused(record, key))
        await self.lifecycle.until_idle(_LONGEST_FAREWELL)
        await self.lifecycle.forget()
        self.page.go("#/")

    def on_reenter(self, _value: str) -> None:
        self.lifecycle.close()
        self.page.go(self._address)

    def on_swap(self, again: str) -> None:
        if self.swap and not (again or self.swap.spent):
            self.dialog = self.swap.view
        else:
            self._new_swap()

    async def on_pasted(self, form: str) -> None:
        if self.swap:
            await self.swap.take(json.loads(form)["text"])

    async def on_scan(self, _value: str) -> None:
        if (swap := self.swap) and (text := await swap.reader.scan()):
            await swap.take(text)

    async def on_copy_text(self, text: str) -> None:
        await copy_text(self, text)

    @property
    def _address(self) -> str:
        return RoomLink(self.session.record.invitation).bare.route

    def _send(self, text: str, route: str) -> None:
        if self.script.canShare():
            self.script.share(text, bundles.absolute(route))
        else:
            told = _("Copied. Paste it in a message to your friend.")
            self.page.run(copy_text(self, bundles.absolute(route), told))

    def _new_swap(self) -> Swap:
        self.swap = Swap(self.page, self.script, self.lifecycle.connection)
        self.dialog = self.swap.view
        return self.swap

    def _answer_petition(self, asker: str, answer: Callable[[RoomRecord, str], RoomRecord]) -> None:
        def answered(record: RoomRecord) -> RoomRecord:
            keys = (each.key for each in record.petitions if tag(each.key) == asker)
            return next((answer(record, key) for key in keys), record)

        self._change(answered)

    def _change(self, change: Callable[[RoomRecord], RoomRecord]) -> None:
        self.dialog, session = None, self.session
        self.lifecycle.connection.do(lambda: session.change(change(session.record)))
