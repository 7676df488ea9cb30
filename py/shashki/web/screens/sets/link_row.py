"""A link in a field, with the ways to pass it on."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress

from js import navigator
from pyodide.ffi import JsException

from shashki.web.platform.listeners import js_object
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen
from shashki.web.ui.widgets import button


class LinkScreen(Screen):
    def link_row(self, address: str, element_id: str, label: str, more: Child = None) -> Child:
        """With no address yet, the field is empty and the buttons wait."""
        shares, off = hasattr(navigator, "share"), not address
        copy = button(
            _("Copy the link"),
            "copy_link",
            address,
            kind="" if shares else "primary",
            image="i-copy",
            disabled=off,
        )
        send = button(_("Send"), "send_link", address, kind="primary", image="i-send", disabled=off)
        box = h(
            "input.link-box",
            id=element_id,
            value=address,
            readonly=True,
            aria_label=label,
            placeholder=_("The link will be here"),
        )
        return h("div.row", shares and send, copy, more), box

    async def on_copy_link(self, address: str) -> None:
        await copy_text(self, address)

    def on_send_link(self, address: str) -> None:
        # Called within the tap, as the share sheet requires.
        self.page.run(_shared(navigator.share(js_object(url=address))))


async def _shared(sharing: Awaitable[object]) -> None:
    with suppress(JsException):
        await sharing
