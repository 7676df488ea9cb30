"""Building HTML. Everything that is not itself `Html` is escaped, so text stays text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import Any, TypeAlias

from shashki.web.ui.actions import register

_VOID = frozenset({"br", "hr", "img", "input"})


class Html(str):
    """Markup that is safe to put in the page."""

    __slots__ = ()


#: None and False are left out, so that `condition and h(...)` reads well.
Child: TypeAlias = str | int | bool | Iterable["Child"] | None
#: A submitted form's values, by their fields' names.
Fields: TypeAlias = Mapping[str, str]


# A tap draws some hundreds of elements, with much the same selectors and texts as the tap before.
_escape_short = lru_cache(maxsize=2048)(escape)
_SHORT = 200
#: A browser shapes the rest of a word again for each line that it breaks off. That takes a minute
#: for 100,000 letters, which a link of 200 characters can hold.
_LONG_WORD = rf"(?<![^ \n])[^ \n]{{{_SHORT},}}"
#: Up to this length a text box wraps its words, however long.
_LONGEST_WRAPPED = 4000


def join(*children: Child) -> Html:
    return Html(_markup(children))


def h(
    selector: str,
    /,
    *children: Child,
    on_click: Callable[[], object] | None = None,
    on_input: Callable[[str], object] | None = None,
    on_change: Callable[[str], object] | None = None,
    on_submit: Callable[[Fields], object] | None = None,
    **attributes: Any,
) -> Html:
    """An element: `h("a.button.primary", "Play", href=address, aria_current=True)`.

    Underscores in a name become dashes. None or False leaves the attribute out. The events take
    actions, as `actions` describes them.
    """
    tag, opening = _tag_and_opening(selector)
    if on_click or on_input or on_change or on_submit:
        events = {"action": on_click, "input": on_input, "change": on_change, "submit": on_submit}
        attributes |= {f"data_{name}": register(each) for name, each in events.items() if each}
    for name, value in attributes.items():
        if value is not None and value is not False:
            text = "true" if value is True else _escaped(str(value))
            opening += f' {_attribute_name(name)}="{text}"'
    if tag == "textarea":
        # It can hold no markup, so a very long word stays on one line.
        text = "".join(child for child in children if isinstance(child, str))
        wraps = len(text) <= _LONGEST_WRAPPED or not re.search(_LONG_WORD, text)
        opening += "" if wraps else ' wrap="off"'
        return Html(f"<{opening}>{escape(text)}</{tag}>")
    return Html(f"<{opening}>" if tag in _VOID else f"<{opening}>{_markup(children)}</{tag}>")


def _markup(children: Iterable[Child]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(_escape_short(child) if len(child) < _SHORT else _breakable(child))
        elif isinstance(child, int):
            parts.append("" if isinstance(child, bool) else str(child))
        elif child is not None:
            parts.append(_markup(child))
    return "".join(parts)


def _breakable(text: str) -> str:
    """Escaped, with a break every `_SHORT` letters of a word. Text is copied without them."""
    return re.sub(_LONG_WORD, lambda word: _broken(word[0]), escape(text))


def _broken(escaped: str) -> str:
    return "<wbr>".join(re.findall(rf"(?:&[#\w]+;|.){{1,{_SHORT}}}", escaped))


def _escaped(text: str) -> str:
    return _escape_short(text) if len(text) < _SHORT else escape(text)


@lru_cache(maxsize=1024)
def _tag_and_opening(selector: str) -> tuple[str, str]:
    tag, _, classes = selector.partition(".")
    return tag, f'{tag} class="{escape(classes.replace(".", " "))}"' if classes else tag


@lru_cache(maxsize=256)
def _attribute_name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")
