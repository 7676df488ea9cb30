"""What surrounds every screen. The build draws it too, so it must not touch the browser."""

from __future__ import annotations

from shashki.app.settings import LANGUAGES
from shashki.rules import Position
from shashki.web.diagram import diagram
from shashki.web.html import Child, Html, h, join
from shashki.web.i18n import _, language
from shashki.web.widgets import icon, select


def _places() -> dict[str, tuple[str, str, str]]:
    """The main navigation: each place's label, icon and address."""
    return {
        "play": (_("Play"), "i-play", "#/"),
        "learn": (_("Learn"), "i-graduation-cap", "#/learn"),
        "puzzles": (_("Puzzles"), "i-puzzle", "#/puzzles"),
        "analysis": (_("Analysis"), "i-microscope", "#/analysis"),
        "games": (_("Games"), "i-library-big", "#/games"),
    }


def _corner_links() -> dict[str, tuple[str, str, str]]:
    return {
        "rules": (_("Rules"), "i-book-open", "#/rules"),
        "settings": (_("Settings"), "i-settings", "#/settings"),
    }


def frame(place: str, notices: Child, content: Child, *, screen_id: str = "screen") -> Html:
    places = [
        h("a", icon(image), h("span", label), href=href, aria_current=name == place and "page")
        for name, (label, image, href) in _places().items()
    ]
    corner = [
        h(
            "a.button.quiet.square",
            icon(image),
            href=href,
            title=label,
            aria_label=label,
            aria_current=name == place and "page",
        )
        for name, (label, image, href) in _corner_links().items()
    ]
    return join(
        h(
            "header.top",
            h(
                "a.brand",
                h("img", src="icons/icon.svg", alt=""),
                h("span", _("Shashki")),
                href="#/",
                aria_label=_("Shashki"),
            ),
            h("nav.places", places, aria_label=_("Main places")),
            h(
                "div.corner",
                h(
                    "label.language",
                    icon("i-languages"),
                    h("span", LANGUAGES[language()][:3], aria_hidden=True),
                    select("language", LANGUAGES, language(), aria_label=_("Language")),
                ),
                corner,
            ),
        ),
        h("div.notices", notices, id="notices", role="status"),
        h("main", content, id=screen_id, tabindex=-1),
    )


def waiting() -> Html:
    """The page while Python loads. boot.js moves the bar, and marks a failure."""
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
