"""The parts that every screen shares, and that call no action."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from shashki.web.ui.html import Child, Html, h


@lru_cache(maxsize=256)
def icon(name: str) -> Html:
    """`name` is "i-" and a Lucide icon's name, written out whole so that the build finds it."""
    return h("svg.icon", h("use", href=f"#{name}"), aria_hidden=True)


def link(label: str, href: str, *, kind: str = "", image: str = "", **more: Any) -> Html:
    """A link that looks like a button."""
    return h(f"a.button.{kind}", image and icon(image), h("span", label), href=href, **more)


def card(title: Child, text: Child, href: str, picture: Html, *, kind: str = "") -> Html:
    """A large link with a picture or an icon, a title and a line of explanation."""
    return h(
        f"a.card.{kind}",
        h("span.card-picture", picture),
        h("span.card-text", h("strong", title), h("span", text)),
        icon("i-chevron-right"),
        href=href,
    )


def field(label: str, control: Html, hint: str = "") -> Html:
    return h("label.field", h("span.label", label), control, hint and h("span.hint", hint))


def toast_region(element_id: str) -> Html:
    """Where dom.js puts a toast. A modal dialog covers and silences the page, so it has its own."""
    return h("div.toasts", id=element_id, aria_live="polite", data_keep=True)


def empty_state(image: str, title: str, text: str, *next_steps: Child) -> Html:
    return h("div.empty", icon(image), h("h2", title), h("p", text), h("div.row", next_steps))
