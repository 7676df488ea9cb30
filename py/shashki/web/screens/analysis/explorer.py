"""The explorer's tab."""

from __future__ import annotations

from urllib.parse import quote

from shashki.app.analysis.explorer import Explorer
from shashki.notation import write_fen
from shashki.notation.moves import short_text
from shashki.rules import Position
from shashki.store.catalogue.queries import Exploration
from shashki.store.records.settings import Settings
from shashki.web.screens.library import words
from shashki.web.screens.library.rows import game_item, results_bar
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import button, link


def panel(explorer: Explorer, position: Position, filters: Child, settings: Settings) -> Child:
    """A move calls `on_line`."""
    waiting = words.indexing(explorer.catalogue.progress)
    if waiting or not explorer.found:
        return filters, h("p.hint", waiting or _("Searching…"), role="status")
    shown, found, rows = explorer.found
    at, stale = f"at={quote(write_fen(shown), safe=':,')}", shown != position
    content: Child = (
        _moves(found, shown, short=settings.short_moves, off=stale),
        h("h2", words.games(found.games.count)),
        h("ul.games", [game_item(row, settings.name, at=at) for row in rows]),
        found.games.count > len(rows) and button(_("Show more"), "more_games"),
    )
    if not found.moves:
        narrowed = explorer.filter.has_fields
        none = _("None of your games has a move in this position.")
        content = (
            h("p.hint", _("No game matches.") if narrowed else none),
            not narrowed and link(_("Import games"), "#/games", image="i-upload"),
        )
    return filters, h("div.explored", content, id="explored", aria_busy=explorer.busy or stale)


def _moves(found: Exploration, position: Position, *, short: bool, off: bool) -> Child:
    head = h(
        "div.played.hint", h("span", _("Move")), h("span", _("Games")), h("span", "1–0 · ½–½ · 0–1")
    )
    return head, [
        h(
            "button.played",
            h("strong", short_text(move, position) if short else str(move)),
            h("span", results.games),
            results_bar(results),
            data_action="line",
            data_value=str(move),
            disabled=off,
        )
        for move, results in found.moves.items()
    ]
