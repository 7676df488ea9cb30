"""Reading a position from the page's address."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from shashki.app.play.opening import UnknownVariantError, linked_position
from shashki.notation import NotationError
from shashki.rules import Position
from shashki.web.ui import notation_words
from shashki.web.ui.dialogs import close_button, dialog
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _


def bad_link(cause: str) -> Html:
    return dialog(
        _("This link is damaged"),
        h("p", cause),
        h("p", _("Ask for the link again. Your own games are untouched.")),
        buttons=close_button(_("Close"), kind="primary"),
    )


def position_in(query: Mapping[str, str]) -> tuple[Position | None, Callable[[], Html] | None]:
    """The linked position, if there is one, and the dialog to show if it cannot be read."""
    try:
        return linked_position(query), None
    except NotationError as error:
        unreadable = error
        return None, lambda: bad_link(notation_words.explain(unreadable))
    except UnknownVariantError as error:
        name = str(error)
        return None, lambda: bad_link(
            _("This kind of draughts is not played here: {text}.").format(text=name)
        )
