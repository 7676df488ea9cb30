"""The tree of moves in analysis, and changing it: comments, marks, tags and variations."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from shashki.app.analysis.analysis import JUDGEMENTS, LONGEST_COMMENT, Analysis
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.library.score_sheet import can_enter, has_waiting
from shashki.app.routes import AppRoute
from shashki.notation.commands import words_of
from shashki.rules import Node
from shashki.web.screens.analysis.tree import Tree, numbered
from shashki.web.screens.library.details import result_choices, tag_fields
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.controls import button, choices
from shashki.web.ui.dialogs import close_button, dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field, link

#: A line without names is taken for a game from this length.
_GAME_PLIES = 10


class NotesPanel(Panel):
    def __init__(
        self, visit: Visit, analysis: Analysis, reviewer: Reviewer, board: BoardPanel
    ) -> None:
        super().__init__(visit)
        self._analysis, self._reviewer, self._board = analysis, reviewer, board
        #: The engine redraws the page many times a second, and the tree is its largest part.
        self._drawn: tuple[object, Child] = None, None

    def view(self) -> Child:
        analysis, reviewer, short = (
            self._analysis,
            self._reviewer,
            self.settings.current.short_moves,
        )
        reviewed = id(reviewer.review), reviewer.progress
        state = analysis.revision, analysis.node, reviewed, language(), short
        if self._drawn[0] != state:
            edit = analysis.can_describe and button(
                _("Players and event"), self._ask_details, kind="quiet", image="i-pencil"
            )
            self._drawn = state, Tree(analysis, reviewer.assessments(), short=short).view(edit)
        tool = partial(button, kind="quiet.stacked")
        promote = _("Move up") if analysis.fixed else _("Make main line")
        on_top, at_start = not analysis.can_promote, not analysis.node.parent
        return (
            self._drawn[1],
            self._sheet_link(),
            h(
                "div.tools.edits",
                tool(_("Comment"), self._ask_comment, image="i-message-square"),
                tool(promote, analysis.promote, image="i-arrow-up-to-line", disabled=on_top),
                tool(_("Delete from here"), self._delete, image="i-trash-2", disabled=at_start),
            ),
        )

    def _delete(self) -> None:
        if not self._analysis.delete():
            self._board.answer(
                lambda: _("The game's own moves stay. Only a variation can be deleted.")
            )

    def _ask_details(self) -> None:
        self._analysis.begin_typing()
        self.page.dialog = partial(self._details, self._analysis.saved.tags)

    def _details(self, first_tags: Mapping[str, str]) -> Html:
        analysis = self._analysis
        return dialog(
            _("About the game"),
            tag_fields(first_tags, analysis.set_tag),
            not analysis.fixed and result_choices(analysis.set_result, analysis.saved.result),
            buttons=close_button(_("Done"), kind="primary"),
        )

    def _sheet_link(self) -> Child:
        """At the end of an imported game, and anywhere in a game that was entered by hand."""
        analysis, saved = self._analysis, self._analysis.saved
        is_short = analysis.is_sketch and saved.game.ply < _GAME_PLIES and not has_waiting(saved)
        if is_short or not can_enter(saved):
            return None
        if analysis.fixed and analysis.node is not analysis.pdn.end:
            return None
        label = (
            _("Continue on the score sheet") if analysis.fixed else _("Correct on the score sheet")
        )
        address = AppRoute.SCORE_SHEET.address(game=saved.id)
        return link(label, address, kind="quiet", image="i-notebook-pen")

    def _ask_comment(self) -> None:
        self._analysis.begin_typing()
        node = self._analysis.node
        lead_in = words_of(node.lead_in) if node.lead_in or self._analysis.can_lead_in else None
        self.page.dialog = partial(self._comment, node, words_of(node.comment), lead_in)

    def _comment(self, node: Node, first_text: str, first_lead_in: str | None) -> Html:
        """The fields are drawn with their first texts, so that saving each key moves no caret."""

        def box(text: str, typed: Callable[[str], None], **more: Any) -> Html:
            most = max(LONGEST_COMMENT, len(text))
            return h("textarea", text, maxlength=most, on_input=typed, **more)

        analysis = self._analysis
        chosen = next((glyph for glyph in node.nags if glyph in JUDGEMENTS), 0)
        comment = box(first_text, analysis.comment, rows=4, id="comment", autofocus=True)
        return dialog(
            numbered(analysis.pdn, node) or _("Before the first move"),
            first_lead_in is not None
            and field(
                _("Before the move"), box(first_lead_in, analysis.lead_in, rows=2, id="lead_in")
            ),
            field(_("Comment"), comment),
            bool(node.parent) and choices(_("Mark"), analysis.judge, {0: "—"} | JUDGEMENTS, chosen),
            buttons=close_button(_("Done"), kind="primary"),
        )
