"""Modal dialogs. One is open while `page.dialog` holds the function that draws it."""

from __future__ import annotations

from typing import Any

from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import toast_region


def dialog(title: str, *body: Child, buttons: Child = None) -> Html:
    return h(
        "dialog",
        h(
            "div.dialog-head",
            h("h2", title, id="dialog-title"),
            icon_button(_("Close"), "i-x", None, data_dismisses=True),
        ),
        h("div.dialog-body", body),
        buttons and h("div.dialog-buttons", buttons),
        toast_region("dialog-toasts"),
        id="dialog",
        aria_labelledby="dialog-title",
    )


def close_button(label: str, **more: Any) -> Html:
    """It closes the dialog, as Escape does."""
    return button(label, None, data_dismisses=True, **more)


def confirmation(question: str, detail: str, *answers: Child, cancel: str = "") -> Html:
    """A dialog in which Enter does no harm."""
    back = close_button(cancel or _("Cancel"), autofocus=True)
    return dialog(question, h("p", detail), buttons=(back, answers))
