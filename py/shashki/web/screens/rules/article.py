"""The rules laid out, for the app's screen and the static pages alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from shashki.rules import INTERNATIONAL, RUSSIAN, Variant
from shashki.web.screens.rules import text
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _


class Section(NamedTuple):
    id: str
    title: str
    html: Html


def sections(figure: Callable[[str], Html]) -> list[Section]:
    """`figure` draws the example of that name in `EXAMPLES`."""
    answers = text.questions().items()
    return [
        *(_topic(topic, figure) for topic in text.russian_rules()),
        _plain("draws", _("Draws"), _draws(RUSSIAN), [h("p.hint", p) for p in text.about_draws()]),
        _plain(
            "questions",
            _("Common questions"),
            h("div", [h("details", h("summary", q), h("p", answer)) for q, answer in answers]),
        ),
        *(_topic(topic, figure) for topic in text.other_rules()),
        _plain(
            "international-draws",
            f"{_('Draws')}: {words.variant(INTERNATIONAL)}",
            _draws(INTERNATIONAL),
        ),
        _topic(text.giveaway_rules(), figure),
        _plain("comparison", _("The games side by side"), _comparison()),
    ]


def contents(links: Iterable[Html]) -> Html:
    return h(
        "nav.rules-contents",
        h("h2", _("Contents"), id="contents-title"),
        h("ol", [h("li", each) for each in links]),
        aria_labelledby="contents-title",
    )


def _topic(topic: text.Topic, figure: Callable[[str], Html]) -> Section:
    name = f"rule-{topic.example}"
    prose = h("div.stack", h("h2", topic.title), [h("p", each) for each in topic.paragraphs])
    html = h("section.topic", prose, figure(topic.example), id=name, tabindex=-1)
    return Section(name, topic.title, html)


def _plain(key: str, title: str, *body: Child) -> Section:
    name = f"rule-{key}"
    return Section(name, title, h("section.stack", h("h2", title), body, id=name, tabindex=-1))


def _draws(variant: Variant) -> Html:
    return h("ul", [h("li", each) for each in text.draws(variant)])


def _comparison() -> Html:
    names, rows = text.comparison()
    head = h("tr", h("td"), [h("th", name, scope="col") for name in names])
    body = [
        h(
            "tr",
            h("th", point, scope="row"),
            [h("td", cell, data_game=name) for name, cell in zip(names, cells, strict=True)],
        )
        for point, cells in rows.items()
    ]
    return h("table.comparison", h("thead", head), h("tbody", body))
