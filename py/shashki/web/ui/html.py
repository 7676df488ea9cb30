"""Building HTML. Everything that is not itself `Html` is escaped, so text stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

_VOID = frozenset({"br", "hr", "img", "input"})


class Html(str):
    """Markup that is safe to put in the page."""

    __slots__ = ()


#: None and False are left out, so that `condition and h(...)` reads well.
Child: TypeAlias = str | int | bool | Iterable["Child"] | None
Attribute: TypeAlias = str | float | bool | None


def join(*children: Child) -> Html:
    parts: list[str] = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if isinstance(child, Html) else escape(child))
        elif isinstance(child, int):
            parts.append("" if isinstance(child, bool) else str(child))
        elif child is not None:
            parts.append(join(*child))
    return Html("".join(parts))


def h(selector: str, /, *children: Child, **attributes: Attribute) -> Html:
    """An element: `h("a.button.primary", "Play", href="#/", aria_current=True)`.

    Underscores in a name become dashes. None or False leaves the attribute out.
    """
    tag, _, classes = selector.partition(".")
    opening = f'{tag} class="{escape(classes.replace(".", " "))}"' if classes else tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = "true" if value is True else escape(str(value))
            opening += f' {name.rstrip("_").replace("_", "-")}="{text}"'
    return Html(f"<{opening}>" if tag in _VOID else f"<{opening}>{join(*children)}</{tag}>")
