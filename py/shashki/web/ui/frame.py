"""What surrounds every screen. The build draws it too, so it must not touch the browser."""

from __future__ import annotations

from shashki.store.records.settings import LANGUAGES
from shashki.web.ui.html import Child, Html, h, join
from shashki.web.ui.i18n import _, language
from shashki.web.ui.widgets import icon, select, toast_region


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


def frame(
    place: str,
    notices: Child,
    content: Child,
    *,
    screen_id: str = "screen",
    keep_header: bool = False,
) -> Html:
    """`keep_header` says that the page has the header for this place and language already."""
    return join(
        h("header", data_keep=True) if keep_header else _header(place, language()),
        h("div.notices", notices, toast_region("toasts"), id="notices", role="status"),
        h("main", content, id=screen_id, tabindex=-1),
    )


def _header(place: str, code: str) -> Html:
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
    return h(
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
                h("span", LANGUAGES[code][:3], aria_hidden=True),
                select("language", LANGUAGES, code, aria_label=_("Language")),
            ),
            corner,
        ),
    )
