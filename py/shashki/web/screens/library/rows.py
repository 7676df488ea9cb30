"""The list of games, and the table of results."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import quote

from shashki.app.library.entry import Entry
from shashki.store.game import LEVELS, MATCHED, Mode
from shashki.web.screens.library import words
from shashki.web.ui import words as game_words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon, icon_button


def row(entry: Entry, own_name: str) -> Html:
    title, game = words.title(entry, own_name), quote(entry.id, safe="")
    goes_on = entry.played and entry.result == "*" and entry.kind != Mode.FRIEND.value
    route = f"#/play/{entry.kind}" if goes_on else "#/analysis"
    tone = "" if entry.points is None else ("lost", "drawn", "won")[entry.points]
    outcome = words.outcome(entry)
    picture = words.score(entry.result) or icon("i-play" if goes_on else "i-microscope")
    return h(
        "li",
        h(
            "a",
            h(f"span.score.{tone}", picture),
            h(
                "span.card-text",
                h("strong", title),
                h("span", outcome and f"{outcome} · ", words.details(entry)),
            ),
            href=f"{route}?game={game}",
        ),
        icon_button(_("Delete: {game}").format(game=title), "i-trash-2", "delete", entry.id),
    )


def results_table(results: Mapping[str, list[int]]) -> Child:
    if not results:
        return None
    heads = (_("Level"), _("Wins"), _("Draws"), _("Losses"))
    rows = [
        h(
            "tr",
            h("th", game_words.level(level), scope="row"),
            [h("td", count) for count in reversed(results[level])],
        )
        for level in (*LEVELS, MATCHED)
        if level in results
    ]
    return h(
        "section.sheet",
        h("h2", _("Results against the computer")),
        h("table.results", h("tr", [h("th", head, scope="col") for head in heads]), rows),
        id="results",
    )
