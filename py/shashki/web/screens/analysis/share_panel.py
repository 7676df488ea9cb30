"""Sharing the position on the analysis board, or its whole game."""

from __future__ import annotations

from collections.abc import Callable

from js import location

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.link import game_query
from shashki.app.analysis.paths import moves_to
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.routes import AppRoute
from shashki.coach import annotate
from shashki.notation import write_fen, write_pdn
from shashki.rules import Position
from shashki.web.screens.analysis.picture import diagram_file
from shashki.web.screens.analysis.review import as_comment
from shashki.web.ui import notation_words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.saving import PDN_TYPE, OutgoingFile, save_file
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import link


class SharePanel(Panel):
    def __init__(
        self, visit: Visit, analysis: Analysis, reviewer: Reviewer, board: BoardPanel
    ) -> None:
        super().__init__(visit)
        self._analysis, self._reviewer, self._board = analysis, reviewer, board

    def view(self) -> Html:
        return action_button(pgettext("analysis", "Share"), "i-share-2", self._ask_share)

    def _ask_share(self) -> None:
        self.page.dialog = self._dialog

    def _dialog(self) -> Html:
        to_set = AppRoute.ADD_TO_SET.address(position=self._analysis.node.position)
        root, pieces = self._analysis.root, notation_words.piece_list
        no_game = not (root.children or root.comment)
        whole = (
            _("The whole game") if root.children or no_game else _("With its arrows and comment")
        )
        link_label = (
            _("Copy a link to the game") if root.children or no_game else _("Copy the link")
        )
        position = (
            button(_("Copy a link to the position"), self._copy, _link_to, image="i-link"),
            button(_("Copy the FEN"), self._copy, write_fen, image="i-copy"),
            button(_("Copy the list of pieces"), self._copy, pieces, image="i-book-open"),
            button(_("Save the diagram (PNG)"), self._save_diagram, image="i-image"),
            link(_("Add it to a set of tasks"), to_set, image="i-presentation"),
        )
        game = (
            button(link_label, self._copy_link, image="i-link", disabled=no_game),
            button(_("Copy the PDN"), self._copy_pdn, image="i-copy", disabled=no_game),
            button(_("Save the PDN file"), self._save_pdn, image="i-download", disabled=no_game),
            self._reviewer.whole
            and h("p.hint", _("The PDN has the coach's marks, words and lines in it.")),
        )
        return dialog(
            pgettext("analysis", "Share"),
            h("div.offers", h("h3", _("This position")), position),
            h("div.offers", h("h3", whole), game),
        )

    async def _copy(self, write: Callable[[Position], str]) -> None:
        self.page.dialog = None
        await copy_text(self.page, write(self._board.shown().position))

    def _save_diagram(self) -> None:
        self.page.dialog = None
        save_file(self.page, diagram_file(self._board.shown().position, self._board.bottom))

    async def _copy_link(self) -> None:
        self.page.dialog, analysis, ply = None, self._analysis, self._analysis.main_line_ply
        if query := game_query(analysis.pdn, ply, moves_to(analysis.node)[ply:]):
            await copy_text(self.page, _link_to(None) + query)
        else:
            self.page.tell(_("This game is too long for a link. Send the PDN file instead."))

    async def _copy_pdn(self) -> None:
        self.page.dialog = None
        await copy_text(self.page, self._annotated())

    def _save_pdn(self) -> None:
        self.page.dialog = None
        save_file(self.page, OutgoingFile("shashki-game.pdn", PDN_TYPE, self._annotated()))

    def _annotated(self) -> str:
        record, review = self._analysis.pdn, self._reviewer.review
        if review and self._reviewer.whole:
            record = annotate(record, review, as_comment)
        return write_pdn(record)


def _link_to(position: Position | None) -> str:
    return str(location.href).partition("#")[0] + AppRoute.ANALYSIS.address(position=position)
