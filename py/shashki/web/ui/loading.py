"""The page while Python loads. Only the build draws it, so it is not downloaded as code."""

from __future__ import annotations

from shashki.rules import Position
from shashki.web.ui.diagram import diagram
from shashki.web.ui.frame import frame
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _


def waiting() -> Html:
    """boot.js moves the bar, and marks a failure."""
    panel = h(
        "div.status.loading",
        h("h1.while-loading", _("Setting up the board…")),
        h("progress.while-loading", id="progress", value=0, aria_label=_("Setting up the board…")),
        h(
            "p.while-loading",
            _("The first visit downloads about 5 MB. After that it works offline."),
        ),
        h("h1.if-failed", _("The game did not load")),
        h(
            "p.if-download",
            _("A file could not be downloaded. Check the connection and try again."),
        ),
        h("p.if-start", _("Python could not start. Try again, or use a newer browser.")),
        h("p.if-failed.hint", id="failure"),
        h("button.button.primary.if-failed", _("Try again"), id="retry"),
        id="loading",
        role="status",
    )
    return frame(
        "", None, h("div.table", h("div.stage", diagram(Position.start())), h("div.side", panel))
    )
