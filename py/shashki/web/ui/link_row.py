"""A link in a field, with the ways to pass it on."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from js import navigator
from pyodide.ffi import JsException

from shashki.web.platform.listeners import js_object
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page


def link_row(page: Page, address: str, element_id: str, label: str, more: Child = None) -> Child:
    """With no address yet, the field is empty and the buttons wait."""
    shares, off = hasattr(navigator, "share"), not address
    kind, copying = "" if shares else "primary", partial(copy_text, page, address)
    copy = button(_("Copy the link"), copying, kind=kind, image="i-copy", disabled=off)
    send = button(_("Send"), _send, address, kind="primary", image="i-send", disabled=off)
    box = h(
        "input.link-box",
        id=element_id,
        value=address,
        readonly=True,
        aria_label=label,
        placeholder=_("The link will be here"),
    )
    return h("div.row", shares and send, copy, more), box


def _send(address: str) -> Awaitable[None]:
    # No coroutine: the share sheet must be asked for within the tap.
    return _shared(navigator.share(js_object(url=address)))


async def _shared(sharing: Awaitable[object]) -> None:
    with suppress(JsException):
        await sharing
