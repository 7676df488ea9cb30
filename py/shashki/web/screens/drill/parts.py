"""Small pieces of the lesson and puzzle screens."""

from __future__ import annotations

from functools import lru_cache

from shashki.notation import parse_fen
from shashki.rules import VARIANTS
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon


def back_link(href: str, label: str) -> Html:
    return h(
        "a.button.quiet.square", icon("i-arrow-left"), href=href, title=label, aria_label=label
    )


def page_head(back: str, back_label: str, title: Child) -> Html:
    return h("div.page-head", back_link(back, back_label), h("h1", title))


def heading(back: str, back_label: str, title: str, note: str) -> Html:
    """The row above the board: the way back, a title and a short note."""
    return h("div.heading", back_link(back, back_label), h("strong", title), h("span.hint", note))


@lru_cache(maxsize=128)
def thumbnail(fen: str, variant: str) -> Html:
    """From the side of the player to move."""
    position = parse_fen(fen, VARIANTS[variant])
    return diagram(position, position.turn)


def board_tile(href: str, picture: Html, title: Child, *under: Child, corner: Child = None) -> Html:
    """An item of a `.boards` list."""
    return h("li", h("a", h("span.picture", picture, corner), h("span", title), under, href=href))


def meter(label: str, done: int, total: int) -> Html:
    text = _("{done} of {total}").format(done=done, total=total)
    return h("span.meter", h("progress", value=done, max=total, aria_label=label), h("span", text))
