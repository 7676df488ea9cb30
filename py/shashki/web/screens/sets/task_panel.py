"""A set's tasks, and the dialog that changes one: its arrows, note, solution and place."""

from __future__ import annotations

from functools import partial

from js import document

from shashki.app.routes import AppRoute
from shashki.app.sets.editing import SetEditor, results_of
from shashki.app.sets.pdn import read_solution
from shashki.notation import NotationError
from shashki.notation.commands import Drawing, drawings_of, with_drawings
from shashki.store.records.task_sets import LONGEST_NOTE, SetTask
from shashki.typed_text import clean_line
from shashki.web.board.board import Board
from shashki.web.board.pen import Pen
from shashki.web.board.view import View
from shashki.web.screens.sets import words
from shashki.web.screens.sets.task_picture import picture
from shashki.web.ui import notation_words
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field, link


def _warning(task: SetTask) -> str:
    seconds = ", ".join(line[0] for line in task.also if len(line) == 1)
    unproven = _("The computer cannot confirm this solution.")
    return {
        "sound": "",
        "unchecked": _("Being checked…"),
        "second": _("Also right: {moves}.").format(moves=seconds),
        "none": unproven if task.line else _("The computer finds no solution."),
        "wrong": _("The computer refutes this solution, and plays {move}.").format(
            move=task.better
        ),
    }[task.soundness]


class TaskPanel(Panel):
    def __init__(self, visit: Visit, editor: SetEditor) -> None:
        super().__init__(visit)
        self._editor, self._board = editor, Board(self.page.sound, "task-board")
        self._pen = self.add(Pen(visit, self._board, self._drawings, self._draw))
        self._pen.switch()
        self._key = self._first_note = self._refusal = self._refusal_shown = ""

    @property
    def _task(self) -> SetTask | None:
        return self._editor.task(self._key) if self.page.dialog == self._dialog else None

    def view(self) -> Html:
        tiles = [self._tile(*each) for each in enumerate(self._editor.set.tasks, 1)]
        return h("div.task-grid", tiles, id="tasks")

    def _tile(self, number: int, task: SetTask) -> Html:
        doubt = _warning(task)
        return h(
            "button.task-tile",
            picture(task),
            h("strong", f"{number}. {words.whose_move(task)}"),
            doubt and h("span.doubt" if task.soundness != "unchecked" else "span.hint", doubt),
            task.note and h("span.hint.task-note", task.note),
            on_click=partial(self._open_task, task.key),
        )

    def _drawings(self) -> list[Drawing]:
        return drawings_of(task.drawings, task.variant.board) if (task := self._task) else []

    def drawn(self) -> None:
        if task := self._task:
            self._board.show(View(task.position, marks=self._pen.marks))
            if self._refusal != self._refusal_shown and self._refusal:
                document.getElementById("task-warning").scrollIntoView(block="nearest")
            self._refusal_shown = self._refusal

    def close(self) -> None:
        self._board.close()

    def undo_button(self) -> Child:
        return bool(self._editor.removed) and button(
            _("Bring back"), self._editor.restore, image="i-undo-2"
        )

    def _open_task(self, key: str) -> None:
        if task := self._editor.task(key):
            self._key, self._first_note, self._refusal = key, task.note, ""
            self.page.dialog = self._dialog

    def _note(self, text: str) -> None:
        self._editor.change(self._key, note=clean_line(text, LONGEST_NOTE))

    def _solution(self, text: str) -> None:
        if task := self._editor.task(self._key):
            try:
                line, self._refusal = read_solution(text, task), ""
            except NotationError as error:
                self._refusal, self.page.dialog = notation_words.explain(error), self._dialog
            else:
                if line != task.line:
                    self._editor.answer(self._key, line)

    def _change_turn(self) -> None:
        self._key, self._refusal = self._editor.change_turn(self._key), ""

    def _done(self) -> None:
        self.page.dialog = self._dialog if self._refusal else None

    def _draw(self, drawings: list[Drawing]) -> None:
        if self._task:
            self._editor.change(self._key, drawings=with_drawings("", drawings))

    def _solution_hint(self, task: SetTask) -> str:
        works = results_of(self.visit.store, self._editor.set.key)
        if any(task.fingerprint in work.tries for work in works):
            return _("Pupils have results for this solution. With another, they will not count.")
        return _("Both sides' moves. Leave it empty, and the computer looks.")

    def _dialog(self) -> Html | None:
        if not (task := self._task):
            return None
        tasks = self._editor.set.tasks
        place, move = tasks.index(task), partial(self._editor.move, task.key)
        note = h(
            "textarea",
            self._first_note,
            rows=2,
            maxlength=LONGEST_NOTE,
            on_input=self._note,
            id="note",
        )
        line = h(
            "input",
            value=" ".join(task.line),
            on_change=self._solution,
            autocapitalize="off",
            spellcheck="false",
            id="solution",
        )
        analyse = AppRoute.ANALYSIS.address(position=task.position)
        return dialog(
            f"{words.task_name(place + 1)} · {words.whose_move(task)}",
            h(
                "div.stack.task-drawing",
                h("div.task-board", self._board.slot()),
                h("div.row", self._pen.tools()),
                h("p.hint", _("Tap two squares for an arrow, or one twice for a ring.")),
            ),
            button(
                _("Give the move to the other side"),
                self._change_turn,
                image="i-repeat",
                disabled=not self._editor.turned(task.key),
                data_once=True,
            ),
            field(_("Note"), note, _("Pupils see the note and the arrows with the task.")),
            field(_("Solution"), line, self._solution_hint(task)),
            (text := self._refusal or _warning(task))
            and h("p.refusal", text, role="status", id="task-warning"),
            h(
                "div.row",
                icon_button(_("Earlier in the set"), "i-arrow-left", move, -1, disabled=not place),
                icon_button(
                    _("Later in the set"), "i-arrow-right", move, 1, disabled=task is tasks[-1]
                ),
                link(_("Analyse"), analyse, kind="quiet", image="i-microscope"),
                icon_button(_("Remove from the set"), "i-trash-2", self._editor.remove, task.key),
            ),
            buttons=button(_("Done"), self._done, kind="primary"),
        )
