"""The analysis board's dealings with the library and the repertoire."""

from __future__ import annotations

from dataclasses import replace

from shashki.app.analysis.explorer import Explorer
from shashki.app.repertoire.lines import add_line, line_of, own_moves
from shashki.rules import Color
from shashki.store.catalogue.selection import GameFilter
from shashki.store.records.analysis import Place
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.games.record import GameRecord
from shashki.store.records.repertoire import REPERTOIRE
from shashki.web.screens.analysis import explorer
from shashki.web.screens.analysis.record_screen import RecordScreen
from shashki.web.screens.library.filter_form import FilterForm, changed, from_query
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, link

#: The explorer's filter, which holds from one game to the next, but not onto a new board.
_last_filter = [GameFilter()]


class ExploringScreen(RecordScreen):
    def __init__(self, visit: Visit, saved: GameRecord, place: Place) -> None:
        super().__init__(visit, saved, place)
        if visit.query.keys() & {"player", "variant"}:
            asked = from_query(visit.query)
            _last_filter[0] = replace(GameFilter(), player=asked.player, side=asked.side)
        self.explorer = Explorer(visit.store, _last_filter[0], self.page.refresh)
        self.page.run(self.explorer.catalogue.read_ahead())
        self._form = FilterForm(_last_filter[0])

    def close(self) -> None:
        self.explorer.close()
        super().close()

    def explorer_panel(self) -> Child:
        collections = self.visit.store[COLLECTIONS].values
        filters = self._form.view(self.explorer.filter, collections, exploring=True)
        position = self.analysis.node.position
        return explorer.panel(self.explorer, position, filters, self.settings.current)

    def repertoire_panel(self) -> Child:
        lines, node = self.visit.store[REPERTOIRE].values.values(), self.analysis.node
        mine = [
            button(str(move), "line", str(move), image="i-star")
            for move in own_moves(lines, node.position)
        ]
        labels = {Color.WHITE: _("For White"), Color.BLACK: _("For Black")}
        adding = [
            button(label, "add_line", side.value, image="i-plus")
            for side, label in labels.items()
            if line_of(node.game(), side)
        ]
        advice = (
            _("Add the line that leads here.") if adding else _("Play a line, and add it here.")
        )
        return (
            h("h2", _("My repertoire")),
            bool(mine) and h("div.row.book", mine, id="my-moves"),
            h("p.hint", advice),
            h(
                "div.row",
                adding,
                link(_("Open"), "#/learn/repertoire", kind="quiet", image="i-list"),
            ),
        )

    def on_add_line(self, side: str) -> None:
        if line := line_of(self.analysis.node.game(), Color(side)):
            new = add_line(self.visit.store[REPERTOIRE], line)
            self.page.tell(
                _("Added to your repertoire") if new else _("It is in your repertoire already")
            )

    def on_filter(self, choice: str) -> None:
        _last_filter[0] = self.explorer.filter = changed(
            self.explorer.filter, *choice.split("=", 1)
        )

    def on_clear_filters(self, _value: str) -> None:
        _last_filter[0] = self.explorer.filter = self._form.cleared(self.explorer.filter)

    def on_more_games(self, _value: str) -> None:
        self.explorer.follow(self.analysis.node.position, more=True)
