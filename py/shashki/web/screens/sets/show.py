"""A set on the projector."""

from __future__ import annotations

from collections.abc import Awaitable
from contextlib import suppress

from js import document
from pyodide.ffi import JsException

from shashki.app.analysis.link import position_query
from shashki.app.sets.presenting import Presentation
from shashki.notation.commands import Drawing, toggled
from shashki.rules import Game, Move
from shashki.store.records.task_sets import TaskSet
from shashki.web.board.pen import Pen, marks_of
from shashki.web.board.view import View
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.sets import words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, icon_button, link


class ShowScreen(BoardScreen):
    def __init__(self, visit: Visit, task_set: TaskSet) -> None:
        super().__init__(visit)
        number = visit.query.get("task", "")
        self._show = Presentation(task_set, int(number) if number in map(str, range(99)) else 1)
        self._pen = Pen(self.board, self._drew, self.page.refresh)
        self._remembered = self._show.number

    def title(self) -> str:
        return words.set_title(self._show.set)

    def board_view(self) -> View:
        game, marks = self._show.game, marks_of(self._show.drawings) + self._pen.marks
        movable = bool(game.position.legal_moves) and not self._pen.is_on
        return View(game.position, game.moves[-1] if game.ply else None, movable, marks=marks)

    def play(self, move: Move) -> None:
        self._show.play(move)

    def state(self) -> Child:
        show, task = self._show, self._show.task
        if not show.answer_shown:
            checking = task.soundness == "unchecked"
            why = _("Go back to the set, where the computer looks for one.") * checking
            return not task.line and h("p.hint", _("This task has no solution yet."), " ", why)
        played = Game(task.position, show.game.moves, play_on=True)
        return h(
            "p.answer", written_moves(played, short=self.settings.current.short_moves), id="answer"
        )

    def view(self) -> Html:
        show, task = self._show, self._show.task
        last = show.number == len(show.set.tasks)
        at_end = last and (not show.answer_shown or show.game.ply >= len(task.line))
        answer = _("Hide the answer") if show.answer_shown else _("Show the answer")
        engine = f"#/analysis{position_query(show.game.position)}"
        return h(
            "div.projector",
            self.board.slot(),
            h(
                "div.projector-side",
                h(
                    "div.row",
                    back_link(f"#/sets/{show.set.key}", _("Back to the set")),
                    h("h1", f"{show.number} / {len(show.set.tasks)}"),
                    _can_fill_screen()
                    and icon_button(_("Full screen"), "i-maximize", "full_screen"),
                ),
                h("h2", words.whose_move(task)),
                task.note and h("p", h("bdi", task.note)),
                h("div.projector-status", self.status_line(), id="status", role="status"),
                h(
                    "div.row.projector-steps",
                    icon_button(
                        _("Back"),
                        "i-chevron-left",
                        "key",
                        "PageUp",
                        disabled=show.number == 1 and not show.game.ply,
                    ),
                    button(answer, "key", ".", kind="primary", disabled=not task.line),
                    icon_button(_("Next"), "i-chevron-right", "key", "PageDown", disabled=at_end),
                ),
                h(
                    "div.row",
                    icon_button(
                        _("Draw on the board"),
                        "i-pen-line",
                        "pen",
                        aria_pressed=str(self._pen.is_on).lower(),
                    ),
                    self._pen.tools()
                    if self._pen.is_on
                    else (
                        icon_button(_("Flip the board"), "i-arrow-up-down", "flip"),
                        link(_("Engine"), engine, kind="quiet", image="i-microscope"),
                    ),
                ),
                h("p.hint.keys", _("Keys: Page Down and Page Up step, B shows the answer.")),
            ),
        )

    def drawn(self) -> None:
        super().drawn()
        if self._remembered != (number := self._show.number):
            self._remembered = number
            self.page.remember("", f"#/sets/{self._show.set.key}/show?task={number}")

    def key(self, name: str) -> bool:
        if name == "F5":  # A remote's "start" button, which would otherwise reload the page.
            self.on_full_screen("")
        return name == "F5" or self._show.press(name)

    def close(self) -> None:
        self._pen.close()
        if _fills_screen():
            self.on_full_screen("")
        super().close()

    def on_full_screen(self, _value: str) -> None:
        if _fills_screen():
            self.page.run(_settled(document.exitFullscreen()))
        elif _can_fill_screen():
            self.page.run(_settled(document.documentElement.requestFullscreen()))

    def on_key(self, name: str) -> None:
        self.key(name)

    def on_pen(self, _value: str) -> None:
        self._pen.switch()

    def on_pen_colour(self, colour: str) -> None:
        self._pen.colour = colour

    def on_rub_out(self, _value: str) -> None:
        self._show.drawings = []

    def _drew(self, drawing: Drawing) -> None:
        self._show.drawings = toggled(self._show.drawings, drawing)


async def _settled(request: Awaitable[object]) -> None:
    with suppress(JsException):
        await request


def _can_fill_screen() -> bool:
    """An iPhone cannot, and does not have the property."""
    return bool(getattr(document, "fullscreenEnabled", False))


def _fills_screen() -> bool:
    return bool(getattr(document, "fullscreenElement", None))
