"""Connecting with no relay: the inviter shows a code, and the guest answers with another."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException

from shashki.app.rooms import links
from shashki.room import codes
from shashki.room.state import Role
from shashki.web.platform import bundles
from shashki.web.screens.rooms.connection import Connection
from shashki.web.screens.rooms.qr import QrCode, Reader
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page
from shashki.web.ui.widgets import button, dialog


class Swap:
    """The dialog. Its own buttons call `on_copy_text` and `on_swap`."""

    def __init__(self, page: Page, script: Any, connection: Connection) -> None:
        self._page, self._wire, self._record = page, connection.wire, connection.session.record
        self._room = self._record.invitation.room
        self._inviter = self._record.role is Role.INVITER
        self.reader = Reader(page, script)
        self._code = ""
        self._qr: QrCode | None = None
        self._answered = False
        self._failure: Callable[[], str] | None = None
        connection.swap_failed = self._failed
        if self._inviter:
            page.run(self._describe(None))

    async def take(self, text: str) -> None:
        """The friend's code, as it was pasted or scanned."""
        try:
            if self._inviter:
                answer = codes.unpack("".join(text.split()), "answer", self._room)
                await self._wire.takeAnswer(answer)
                self._answered = True
            else:
                await self.answer(links.read(text)[1])
        except (ValueError, JsException):
            self._complain()

    async def answer(self, offer: str) -> None:
        try:
            await self._describe(codes.unpack(offer, "offer", self._room))
        except codes.DamagedCodeError:
            self._complain()

    def view(self) -> Html:
        body: Child
        if self._failure:
            body = h("p", self._failure()), button(_("Start again"), "swap", kind="primary")
        elif self._answered:
            body = h("p", _("Connecting…"))
        elif self._inviter:
            body = (
                h("p", _("1. Let your friend scan this code, or send it to them.")),
                self._own_code(),
                self.reader.view(_("2. Scan or paste their reply"), _("Connect")),
            )
        elif self._code:
            body = (
                h("p", _("Let your friend scan this reply, or send it to them.")),
                self._own_code(),
            )
        else:
            body = (
                h("p", _("Ask the inviter to press “Swap codes”.")),
                self.reader.view(_("Scan or paste their code"), _("Connect")),
            )
        return dialog(_("Swap codes"), body)

    def _own_code(self) -> Child:
        if not self._qr:
            return h("p.qr.hint", _("Drawing the QR code…"))
        box = h("input", id="own-code", value=self._code, readonly=True, aria_label=_("Your code"))
        copy = button(_("Copy"), "copy_text", self._code, image="i-copy")
        return self._qr.view(), h("div.copyable", box, copy)

    async def _describe(self, offer: str | None) -> None:
        try:
            sdp = await self._wire.describe(offer)
            code = codes.pack(sdp, "answer" if offer else "offer", self._room)
        except (codes.NoAddressError, JsException):
            self._failure = lambda: _(
                "This device is on no network, or its browser allows no direct connections."
            )
            return
        if self._inviter:
            code = bundles.absolute(links.route(self._record.invitation, code))
        self._code, self._qr = code, QrCode(self._page, code)

    def _complain(self) -> None:
        self.reader.complaint = _("This is not your friend's code for this room. Try it again.")

    def _failed(self) -> None:
        # A guest's browser may report failure while the inviter is still reading its reply.
        if self._answered:
            self._failure = lambda: _(
                "The devices could not reach each other. Put both on the same Wi-Fi."
            )
            self._page.refresh()
