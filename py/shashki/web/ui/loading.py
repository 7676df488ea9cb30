"""The page while Python loads. Only the build draws it, so it is not downloaded as code."""

from __future__ import annotations

from shashki.rules import Color, Position
from shashki.web.ui.diagram import diagram, diagram_key
from shashki.web.ui.frame import frame
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.widgets import link


def rules_page(code: str) -> str:
    """The address of the rules as a plain page in that language."""
    return f"rules-{code}.html"


def about() -> tuple[str, str]:
    """The site's name and one sentence on it, for search engines and the preview of a link."""
    return _("Russian draughts"), _("Play with a friend or the computer, with no account.")


def _oldest_browsers() -> str:
    return _("The game needs Chrome 112, Firefox 115, Safari 16.4 or a newer browser.")


def _causes() -> dict[str, str]:
    """Under the names that boot.js gives to failures."""
    return {
        "download": _("A file could not be downloaded. Check the connection and try again."),
        "host": _("The site's server sends a script under the wrong type. Please tell its owner."),
        "memory": _("The browser ran out of memory. Close other tabs and apps, and try again."),
        "browser": _("This browser is too old.") + " " + _oldest_browsers(),
        "no-wasm": _(
            "WebAssembly is turned off in this browser, for example by Lockdown Mode. Allow it for"
            " this site, or use another browser."
        ),
        "slow": _("Starting takes far longer than it should. Wait a little more, or try again."),
        "start": _("Python could not start. Try again, or use a newer browser."),
    }


def waiting() -> Html:
    """boot.js moves the bar and shows a failure; first-paint.js puts in the player's own board."""
    # A tab of its own, so that the download goes on while the rules are read.
    rules = link(_("Read the rules"), rules_page(language()), image="i-book-open", target="_blank")
    panel = h(
        "div.status.loading",
        h("h1.while-loading", _("Setting up the board…")),
        h("progress.while-loading", id="progress", value=0, aria_label=_("Setting up the board…")),
        h(
            "p.while-loading.first-visit",
            _("The first visit downloads about 5 MB. After that it works offline."),
        ),
        h("h1.if-failed", _("The game did not load")),
        [h("p", text, data_cause=name, hidden=True) for name, text in _causes().items()],
        h("p.if-failed.hint", id="failure"),
        h("div.ways-on", h("button.button.primary.if-failed", _("Try again"), id="retry"), rules),
        id="loading",
        role="status",
    )
    start = Position.start()
    stage = h("div.stage", diagram(start), data_board=diagram_key(start, Color.WHITE))
    return frame("", None, h("div.table", stage, h("div.side", panel)))


def not_started() -> str:
    return _("The game has not started. Check that JavaScript is on, and reload the page.")


def unstarted() -> Html:
    """Plain HTML for a browser that runs no script of ours, or has only a part of the page."""
    return h(
        "section.stack",
        h("h2", _("Russian draughts")),
        h("p", not_started(), " ", _oldest_browsers()),
        h("p", h("a", _("Read the rules"), href=rules_page(language()))),
        lang=language(),
    )
