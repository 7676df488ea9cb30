"""The list of games, and the table of results."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import quote

from shashki.store.game import LEVELS, MATCHED, Mode
from shashki.store.game_row import GameRow
from shashki.web.screens.library import words
from shashki.web.ui import words as game_words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon, icon_button


def game_item(row: GameRow, own_name: str) -> Html:
    title, game = words.title(row, own_name), quote(row.id, safe="")
    goes_on = row.mode.played and row.result == "*" and row.mode is not Mode.FRIEND
    route = f"#/play/{row.mode.value}" if goes_on else "#/analysis"
    tone = "" if row.points is None else ("lost", "drawn", "won")[row.points]
    outcome = words.outcome(row)
    picture = words.score(row.result) or icon("i-play" if goes_on else "i-microscope")
    return h(
        "li",
        h(
            "a",
            h(f"span.score.{tone}", picture),
            h(
                "span.card-text",
                h("strong", title),
                h("span", outcome and f"{outcome} · ", words.details(row)),
            ),
            href=f"{route}?game={game}",
        ),
        icon_button(_("Delete: {game}").format(game=title), "i-trash-2", "delete", row.id),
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
