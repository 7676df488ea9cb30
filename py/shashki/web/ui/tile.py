"""A small link with an icon above its title, for a row of `.tiles`."""

from __future__ import annotations

from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.widgets import icon


def tile(image: str, title: str, note: Child, href: str, *, done: bool = False) -> Html:
    """`image` is an icon's name, or a picture."""
    picture = image if isinstance(image, Html) else icon("i-circle-check" if done else image)
    return h(f"a.tile{'.finished' * done}", picture, h("strong", title), h("span", note), href=href)
