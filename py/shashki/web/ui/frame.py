"""What surrounds every screen. The build draws it too, so it must not touch the browser."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.routes import AppRoute
from shashki.store.records.settings import LANGUAGES
from shashki.web.ui.controls import select
from shashki.web.ui.html import Child, Html, h, join
from shashki.web.ui.i18n import _, language
from shashki.web.ui.widgets import icon, toast_region


def _places() -> dict[str, tuple[str, str, AppRoute]]:
    """The main navigation: each place's label, icon and route."""
    return {
        "play": (_("Play"), "i-play", AppRoute.HOME),
        "learn": (_("Learn"), "i-graduation-cap", AppRoute.LEARN),
        "puzzles": (_("Puzzles"), "i-puzzle", AppRoute.PUZZLES),
        "analysis": (_("Analysis"), "i-microscope", AppRoute.ANALYSIS),
        "games": (_("Games"), "i-library-big", AppRoute.GAMES),
    }


def _corner_links() -> dict[str, tuple[str, str, AppRoute]]:
    return {
        "rules": (_("Rules"), "i-book-open", AppRoute.RULES),
        "settings": (_("Settings"), "i-settings", AppRoute.SETTINGS),
    }


def frame(
    place: str,
    notices: Child,
    content: Child,
    *,
    screen_id: str = "screen",
    keep_header: bool = False,
    choose_language: Callable[[str], None] | None = None,
) -> Html:
    """`keep_header` says that the page has the header for this place and language already."""
    return join(
        h("header", data_keep=True) if keep_header else _header(place, language(), choose_language),
        h("div.notices", notices, toast_region("toasts"), id="notices", role="status"),
        h("main", content, id=screen_id, tabindex=-1),
    )


def _header(place: str, code: str, choose_language: Callable[[str], None] | None) -> Html:
    places = [
        h(
            "a",
            icon(image),
            h("span", label),
            href=route.address(),
            aria_current=name == place and "page",
        )
        for name, (label, image, route) in _places().items()
    ]
    corner = [
        h(
            "a.button.quiet.square",
            icon(image),
            href=route.address(),
            title=label,
            aria_label=label,
            aria_current=name == place and "page",
        )
        for name, (label, image, route) in _corner_links().items()
    ]
    return h(
        "header.top",
        h(
            "a.brand",
            h("img", src="icons/icon.svg", alt=""),
            h("span", _("Shashki")),
            href=AppRoute.HOME.address(),
            aria_label=_("Shashki"),
        ),
        h("nav.places", places, aria_label=_("Main places")),
        h(
            "div.corner",
            h(
                "label.language",
                icon("i-languages"),
                h("span", LANGUAGES[code][:3], aria_hidden=True),
                select(choose_language, LANGUAGES, code, aria_label=_("Language")),
            ),
            corner,
        ),
    )
