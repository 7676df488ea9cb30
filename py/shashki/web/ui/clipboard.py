"""Copying text for the player."""

from __future__ import annotations

from js import shashki

from shashki.web.ui.html import h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Page, Screen
from shashki.web.ui.widgets import dialog


async def copy_text(page: Page | Screen, text: str, told: str = "") -> None:
    """Put text on the clipboard or, where the browser refuses, show it to be copied by hand."""
    page = page.page if isinstance(page, Screen) else page  # LEGACY
    if await shashki.copyText(text):
        page.tell(told or _("Copied"))
    else:
        box = h("textarea", text, rows=8, readonly=True, aria_labelledby="dialog-title")
        page.dialog = lambda: dialog(_("Select this text and copy it"), box)
