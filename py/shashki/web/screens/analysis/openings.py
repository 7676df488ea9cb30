"""The book's moves, the player's repertoire and the named openings."""

from __future__ import annotations

from functools import partial

from js import window

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.evaluation import Evaluation
from shashki.app.analysis.link import line_address
from shashki.app.repertoire.lines import add_line, line_of, own_moves
from shashki.app.routes import AppRoute
from shashki.openings import OPENINGS, Opening, opening_of
from shashki.rules import RUSSIAN, Color, Position
from shashki.store.records.repertoire import REPERTOIRE
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.opening_names import opening_name
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import link


class OpeningsPanel(Panel):
    def __init__(self, visit: Visit, analysis: Analysis, evaluation: Evaluation) -> None:
        super().__init__(visit)
        self._analysis, self._evaluation = analysis, evaluation

    def view(self) -> Child:
        return self._analysis.game.variant is RUSSIAN and self._book(), self._repertoire()

    def reference(self) -> Child:
        """What does not depend on the position."""
        if self._analysis.game.variant is not RUSSIAN:
            return h("p.hint", _("Opening names and the book are for Russian draughts only."))
        return self._named(), link(_("Draw a ballot"), AppRoute.BALLOT.address(), image="i-dices")

    def _repertoire(self) -> Child:
        lines, node = self.visit.store[REPERTOIRE].values.values(), self._analysis.node
        mine = [
            button(str(move), self._analysis.browse, (str(move),), image="i-star")
            for move in own_moves(lines, node.position)
        ]
        labels = {Color.WHITE: _("For White"), Color.BLACK: _("For Black")}
        adding = [
            button(label, self._add_line, side, image="i-plus")
            for side, label in labels.items()
            if line_of(node.game(), side)
        ]
        advice = (
            _("Add the line that leads here.") if adding else _("Play a line, and add it here.")
        )
        whole = link(_("Open"), AppRoute.REPERTOIRE.address(), kind="quiet", image="i-list")
        return (
            h("h2", _("My repertoire")),
            bool(mine) and h("div.row.book", mine, id="my-moves"),
            h("p.hint", advice),
            h("div.row", adding, whole),
        )

    def _book(self) -> Child:
        finding = self._evaluation.finding(self._analysis.node)
        book = [
            h(
                "button.button",
                move,
                share > 0 and h("span.hint", f"{share:.0%}"),
                on_click=partial(self._analysis.browse, (move,)),
            )
            for move, share in (finding.book if finding else {}).items()
        ]
        none = _("The book has no move here.") if finding else _("Looking in the book…")
        shares = _(
            "The percentages are the computer's choices, not statistics of people's games."
            " A move without one is a playable sideline."
        )
        return (
            h("h2", _("Book moves")),
            h("div.row.book", book or h("p.hint", none), id="book"),
            bool(book) and h("p.hint", shares),
        )

    def _named(self) -> Child:
        current = opening_of(self._analysis.game)
        named = [
            h(
                "button.entry",
                h("strong", opening_name(opening)),
                h("span.hint", " ".join(opening.moves)),
                on_click=partial(self._play_opening, opening),
                aria_current=opening is current,
            )
            for opening in OPENINGS
        ]
        return h("h2", _("Named openings")), h("div", named)

    def _add_line(self, side: Color) -> None:
        if line := line_of(self._analysis.node.game(), side):
            new = add_line(self.visit.store[REPERTOIRE], line)
            self.page.tell(
                _("Added to your repertoire") if new else _("It is in your repertoire already")
            )

    def _play_opening(self, opening: Opening) -> None:
        """The opening joins the player's own analysis, but never somebody's game."""
        analysis = self._analysis
        if analysis.is_sketch and analysis.root.position == Position.start():
            analysis.go(analysis.root)
            analysis.browse(opening.moves)
            window.scrollTo(0, 0)
        else:
            self.page.go(line_address(opening.game()))
