"""The explorer: what the library's games play in the position on the board."""

from __future__ import annotations

from functools import partial

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.explorer import Explorer
from shashki.app.library.filters import filter_from
from shashki.app.routes import AppRoute
from shashki.notation import write_fen
from shashki.notation.moves import short_text
from shashki.rules import Position
from shashki.store.catalogue.queries import Exploration
from shashki.store.catalogue.selection import GameFilter
from shashki.web.screens.library import words
from shashki.web.screens.library.filter_form import FilterForm
from shashki.web.screens.library.rows import game_item, results_bar
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import link

#: The filter holds from one game to the next, but not onto a new board.
_last_filter = [GameFilter()]


class ExplorerPanel(Panel):
    def __init__(self, visit: Visit, analysis: Analysis) -> None:
        super().__init__(visit)
        if visit.query.keys() & {"player", "variant"} and "line" not in visit.query:
            asked = filter_from(visit.query)
            _last_filter[0] = GameFilter(player=asked.player, side=asked.side)
        self._analysis = analysis
        self.explorer = Explorer(visit.store, _last_filter[0], self.page.refresh)
        self._form = FilterForm(visit, _last_filter[0], self._narrow)
        self._has_filters = False
        self.page.run(self.explorer.catalogue.read_ahead())

    def view(self) -> Child:
        """The moves. A library that has none here takes little room."""
        explorer, filters = self.explorer, self._form.view(exploring=True)
        head, narrowed = h("h2", _("In your library")), explorer.filter.has_fields
        waiting = words.indexing(explorer.catalogue.progress)
        if waiting or not explorer.found:
            shown = h("p.hint", waiting or _("Searching…"), role="status")
        else:
            position, found, _rows = explorer.found
            stale = position != self._analysis.node.position
            none = _("None of your games has a move in this position.")
            content = (
                self._moves(found, position, off=stale)
                if found.moves
                else h("p.hint", _("No game matches.") if narrowed else none)
            )
            shown = h("div.explored", content, id="explored", aria_busy=explorer.busy or stale)
        # Once offered they stay, so that clearing a field does not take it away.
        self._has_filters |= narrowed or bool(explorer.found and explorer.found[1].moves)
        return head, self._has_filters and filters, shown

    def games(self) -> Child:
        """The games that those moves are from."""
        if not self.explorer.found:
            return None
        position, found, rows = self.explorer.found
        if not found.moves:
            add = link(_("Import games"), AppRoute.GAMES.address(), image="i-upload")
            return not self.explorer.filter.has_fields and add
        name = self.settings.current.name
        return h(
            "div.explored",
            h("h2", words.games(found.games.count)),
            h("ul.games", [game_item(row, name, at=write_fen(position)) for row in rows]),
            found.games.count > len(rows) and button(_("Show more"), self._more_games),
            id="explored-games",
        )

    def close(self) -> None:
        self.explorer.close()

    def _narrow(self, wanted: GameFilter) -> None:
        _last_filter[0] = self.explorer.filter = wanted

    def _more_games(self) -> None:
        self.explorer.follow(self._analysis.node.position, more=True)

    def _moves(self, found: Exploration, position: Position, *, off: bool) -> Child:
        heads = [h("span", text) for text in (_("Move"), _("Games"), "1–0 · ½–½ · 0–1")]
        short = self.settings.current.short_moves
        return h("div.played.hint", heads), [
            h(
                "button.played",
                h("strong", short_text(move, position) if short else str(move)),
                h("span", results.games),
                results_bar(results),
                on_click=partial(self._analysis.browse, (str(move),)),
                disabled=off,
            )
            for move, results in found.moves.items()
        ]
