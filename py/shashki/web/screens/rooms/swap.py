"""The dialog in which two players swap codes, to connect with no relay."""

from __future__ import annotations

from typing import Any

from shashki.app.rooms.code_swap import CodeFault, CodeSwap, SwapState
from shashki.app.rooms.controller import RoomController
from shashki.app.rooms.links import RoomLink
from shashki.web.platform import bundles
from shashki.web.screens.rooms.reader import ReaderPanel
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.qr_code import qr_code
from shashki.web.ui.screen import Panel, Visit


class SwapPanel(Panel):
    def __init__(self, visit: Visit, room: RoomController, script: Any) -> None:
        super().__init__(visit)
        self._script = script
        # It outlasts its dialog, so that the reply to a code that was sent still fits.
        self._swap = CodeSwap(room.session)
        room.watched = lambda: self._swap.state
        self._reader = self.add(ReaderPanel(visit, script, self._take))
        self._qr = "", Html()

    def show(self) -> None:
        if not self._swap.under_way:
            self._start()
        self.page.dialog = self._view

    def answer(self, link: RoomLink) -> None:
        if not self._swap.offers:
            self.show()
            self._take(link.route)

    def close(self) -> None:
        self._swap.stop()

    def _start(self) -> None:
        self._reader.complaint = ""
        self._swap.start()

    def _take(self, text: str) -> None:
        complaints = {
            None: "",
            CodeFault.OLD: _("That answers an old code. Let your friend take this one."),
            CodeFault.WRONG: _("This is not your friend's code for this room. Try it again."),
        }
        self._reader.complaint = complaints[self._swap.take(text)]

    def _view(self) -> Html | None:
        state = self._swap.state
        return None if state is SwapState.CONNECTED else dialog(_("Swap codes"), self._body(state))

    def _body(self, state: SwapState) -> Child:
        failures = {
            SwapState.NO_NETWORK: _(
                "This device is on no network, or its browser allows no direct connections."
            ),
            SwapState.UNREACHABLE: _(
                "The devices could not reach each other. Put both on the same Wi-Fi."
            ),
            SwapState.TOO_SLOW: _(
                "The codes may have expired. Start again on both devices, and swap them quickly."
            ),
            SwapState.EXPIRED: _("The code has expired. Start again on both devices."),
        }
        if state in failures:
            return h("p", failures[state]), button(_("Start again"), self._start, kind="primary")
        if state is SwapState.CONNECTING:
            return h("p", _("Connecting…"))
        if self._swap.offers:
            return (
                h("p", _("1. Let your friend scan this code, or send it to them.")),
                self._own_code(),
                self._reader.view(_("2. Scan or paste their reply"), _("Connect")),
            )
        if state is SwapState.SHOWING:
            return (
                h("p", _("Let your friend scan this reply, or send it to them.")),
                self._own_code(),
                button(_("Start again"), self._start, kind="quiet"),
            )
        return (
            h("p", _("Ask the inviter to press “Swap codes”.")),
            self._reader.view(_("Scan or paste their code"), _("Connect")),
        )

    def _own_code(self) -> Child:
        if not (code := self._swap.code):
            return h("p.qr", _("Drawing the QR code…"))
        code = bundles.absolute(code) if self._swap.offers else code
        if code != self._qr[0]:
            self._qr = code, qr_code(self._script, code)
        box = h("input", id="own-code", value=code, readonly=True, aria_label=_("Your code"))
        copy = button(_("Copy"), copy_text, self.page, code, image="i-copy")
        return self._qr[1], h("div.copyable", box, copy)
