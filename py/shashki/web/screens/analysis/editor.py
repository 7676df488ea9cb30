"""The position editor."""

from __future__ import annotations

from shashki.app.analysis.editor import Editor
from shashki.app.analysis.link import position_query
from shashki.notation import write_fen
from shashki.rules import VARIANTS, Color, Piece
from shashki.web.board.view import View
from shashki.web.ui import notation_words, words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, choices, field, icon, icon_button, select


class EditorScreen(BoardScreen):
    def __init__(self, visit: Visit, editor: Editor) -> None:
        super().__init__(visit)
        self._editor, self._remembered = editor, editor.memo()
        self.board.on_square = editor.touch
        self._for_friend, self._for_set = "friend" in visit.query, visit.query.get("set")

    def title(self) -> str:
        return _("Set up a position")

    def board_view(self) -> View:
        return View(self._editor.position)

    def view(self) -> Html:
        position = self._editor.position
        sides = {side.value: words.to_move(side) for side in Color}
        variants = {name: words.variant(variant) for name, variant in VARIANTS.items()}
        text = write_fen(position) if self._editor.draft is None else self._editor.draft
        fen = h(
            "input", value=text, data_input="draft", data_change="fen", spellcheck="false", id="fen"
        )
        options = (
            choices(_("Whose move"), "turn", sides, position.turn.value),
            field(_("Game"), select("variant", variants, position.variant.name)),
            field("FEN", fen),
        )
        layout = board_layout(
            self.title(),
            self.board.slot(),
            status=(self._palette(), self.status_line()),
            actions=self._actions(),
            panel=h("div.leaf", options),
        )
        return h("div.editor", layout)

    def drawn(self) -> None:
        super().drawn()
        if (memo := self._editor.memo()) != self._remembered:
            self._remembered = memo
            self.page.remember(memo)

    def on_tool(self, value: str) -> None:
        self._editor.tool = Piece(value) if value else None

    def on_turn(self, side: str) -> None:
        self._editor.give_move(Color(side))

    def on_variant(self, name: str) -> None:
        self._editor.choose_variant(VARIANTS[name])

    def on_draft(self, text: str) -> None:
        self._editor.draft = text

    def on_fen(self, _text: str) -> None:
        self._editor.read_draft()

    def on_clear(self, _value: str) -> None:
        self._editor.clear()

    def on_reset(self, _value: str) -> None:
        self._editor.reset()

    def on_undo(self, _value: str) -> None:
        self._editor.undo()

    def on_analyse(self, _value: str) -> None:
        if self._editor.read_draft() and self._editor.ready:
            self.page.go(f"#/analysis{position_query(self._editor.position)}")

    def on_play(self, _value: str) -> None:
        if self._editor.read_draft() and self._editor.position.legal_moves:
            query = position_query(self._editor.position)
            self.page.go(
                f"#/play/friend{query}" if self._for_friend else f"#/play/computer{query}&new"
            )

    def on_add_task(self, _value: str) -> None:
        if self._editor.read_draft() and self._editor.position.legal_moves:
            self.page.go(f"#/sets/add{position_query(self._editor.position)}&set={self._for_set}")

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
                data_action="tool",
                data_value=piece.value if piece else "",
            )

        flip = icon_button(_("Flip the board"), "i-arrow-up-down", "flip")
        return h("div.palette", map(tool, (*Piece, None)), flip)

    def state(self) -> Html:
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
        friend = self._for_friend
        playable = editor.ready and bool(editor.position.legal_moves)
        edits = (
            action(_("Clear"), "clear", "i-trash-2"),
            action(_("Usual start"), "reset", "i-grid-3x3"),
            action(pgettext("edit", "Undo"), "undo", "i-undo-2", enabled=editor.can_undo),
        )
        if self._for_set:
            return edits, action(
                _("Add to the set"), "add_task", "i-plus", primary=True, enabled=playable
            )
        return (
            edits,
            action(play, "play", "i-send" if friend else "i-cpu", primary=friend, enabled=playable),
            action(
                _("Analyse"), "analyse", "i-microscope", primary=not friend, enabled=editor.ready
            ),
        )
