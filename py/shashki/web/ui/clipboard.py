"""Copying text for the player."""

from __future__ import annotations

from js import shashki

from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page


async def copy_text(page: Page, text: str, told: str = "") -> None:
    """Put text on the clipboard or, where the browser refuses, show it to be copied by hand."""
    if await shashki.copyText(text):
        page.tell(told or _("Copied"))
    else:
        box = h("textarea", text, rows=8, readonly=True, aria_labelledby="dialog-title")
        page.dialog = lambda: dialog(_("Select this text and copy it"), box)
