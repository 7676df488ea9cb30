"""The fields for a game's players, event, date and result."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from shashki.notation import Result
from shashki.store.records.games.record import LONGEST_TAG
from shashki.web.screens.library.words import score, tag_label
from shashki.web.ui.controls import choices
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import field

_RESULTS: tuple[Result, ...] = ("*", "1-0", "1/2-1/2", "0-1")


def tag_fields(first_tags: Mapping[str, str], set_tag: Callable[[str, str], None]) -> Child:
    """They are drawn with their first texts, so that saving each key moves no caret."""

    def box(name: str, text: str, **more: Any) -> Html:
        typed = partial(_typed, set_tag, name)
        entry = h("input", value=text, maxlength=LONGEST_TAG, on_input=typed, **more)
        return field(tag_label(name), entry)

    day = first_tags.get("Date", "").replace(".", "-")
    return (
        [box(name, first_tags.get(name, "")) for name in ("White", "Black", "Event")],
        box("Date", day, type="date", max="9999-12-31"),
    )


def result_choices(set_result: Callable[[Result], None], result: Result) -> Html:
    return choices(_("Result"), set_result, {each: score(each) or "—" for each in _RESULTS}, result)


def _typed(set_tag: Callable[[str, str], None], name: str, text: str) -> None:
    set_tag(name, text.replace("-", ".") if name == "Date" else text)
