"""The position editor."""

from __future__ import annotations

from functools import partial

from shashki.app.analysis.editor import Editor
from shashki.app.routes import AppRoute
from shashki.notation import write_fen
from shashki.rules import VARIANTS, Color, Piece, Position
from shashki.web.board.view import View
from shashki.web.ui import notation_words, words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.controls import action_button, choices, select
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import field, icon


async def open_screen(visit: Visit) -> Screen:
    position, visit.page.dialog = position_in(visit.query)
    return EditorScreen(visit, Editor.recall(visit.memo) or Editor(position or Position.start()))


class EditorScreen(Screen):
    def __init__(self, visit: Visit, editor: Editor) -> None:
        super().__init__(visit)
        self._editor, self._remembered = editor, editor.memo()
        self._board = self.add(BoardPanel(visit, lambda: View(editor.position)))
        self._board.board.on_square = editor.touch

    def title(self) -> str:
        return _("Set up a position")

    def view(self) -> Html:
        position = self._editor.position
        sides = {side: words.to_move(side) for side in Color}
        variants = {name: words.variant(variant) for name, variant in VARIANTS.items()}
        text = write_fen(position) if self._editor.draft is None else self._editor.draft
        fen = h(
            "input",
            value=text,
            on_input=self._type,
            on_change=self._read,
            spellcheck="false",
            id="fen",
        )
        options = (
            choices(_("Whose move"), self._editor.give_move, sides, position.turn),
            field(_("Game"), select(self._choose_variant, variants, position.variant.name)),
            field("FEN", fen),
        )
        layout = board_layout(
            self.title(),
            self._board.view(),
            status=(self._palette(), self._board.status_line(self._state())),
            actions=self._actions(),
            panel=h("div.leaf", options),
        )
        return h("div.editor", layout)

    def drawn(self) -> None:
        if (memo := self._editor.memo()) != self._remembered:
            self._remembered = memo
            self.page.remember(memo)

    def _choose_tool(self, piece: Piece | None) -> None:
        self._editor.tool = piece

    def _choose_variant(self, name: str) -> None:
        self._editor.choose_variant(VARIANTS[name])

    def _type(self, text: str) -> None:
        self._editor.draft = text

    def _read(self, _text: str) -> None:
        self._editor.read_draft()

    def _analyse(self) -> None:
        if self._editor.read_draft() and self._editor.ready:
            self.page.go(AppRoute.ANALYSIS.address(position=self._editor.position))

    def _play(self, route: AppRoute) -> None:
        if self._editor.read_draft() and (position := self._editor.position).legal_moves:
            new, key = route is AppRoute.PLAY_COMPUTER, self.visit.query.get("set")
            self.page.go(route.address(position=position, new=new, set=key))

    def _palette(self) -> Html:
        def tool(piece: Piece | None) -> Html:
            label, picture = _("Take a piece off"), icon("i-eraser")
            if piece:
                label = words.piece(piece)
                picture = h(f"span.disc.{piece.color.value}", piece.is_king and icon("i-crown"))
            return h(
                "button.button.square",
                picture,
                title=label,
                aria_label=label,
                aria_pressed=str(piece is self._editor.tool).lower(),
                on_click=partial(self._choose_tool, piece),
            )

        return h("div.palette", map(tool, (*Piece, None)), self._board.flip_button())

    def _state(self) -> Html:
        editor = self._editor
        if editor.refusal:
            return status(notation_words.explain(editor.refusal), tone="warning")
        if editor.ready and not editor.position.legal_moves:
            won = _("The side to move has no move, so it has won.")
            lost = _("The side to move has no move, so it has lost.")
            return status(self.title(), won if editor.position.variant.no_move_wins else lost)
        advice = _("Choose a piece and tap a square. Tap it again to take it off.")
        return status(self.title(), advice if editor.ready else _("Each side needs a piece."))

    def _actions(self) -> Child:
        editor, play = self._editor, pgettext("from this position", "Play from here")
        friend, playable = (
            "friend" in self.visit.query,
            editor.ready and bool(editor.position.legal_moves),
        )
        edits = (
            action_button(_("Clear"), "i-trash-2", editor.clear),
            action_button(_("Usual start"), "i-grid-3x3", editor.reset),
            action_button(
                pgettext("edit", "Undo"), "i-undo-2", editor.undo, enabled=editor.can_undo
            ),
        )
        if self.visit.query.get("set"):
            add = partial(self._play, AppRoute.ADD_TO_SET)
            return edits, action_button(
                _("Add to the set"), "i-plus", add, primary=True, enabled=playable
            )
        image, route = (
            ("i-send", AppRoute.PLAY_FRIEND) if friend else ("i-cpu", AppRoute.PLAY_COMPUTER)
        )
        return (
            edits,
            action_button(play, image, self._play, route, primary=friend, enabled=playable),
            action_button(
                _("Analyse"),
                "i-microscope",
                self._analyse,
                primary=not friend,
                enabled=editor.ready,
            ),
        )
