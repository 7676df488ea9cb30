"""The dialog in which one task of a set is changed: its arrows, note, solution and place."""

from __future__ import annotations

from js import document

from shashki.app.analysis.link import position_query
from shashki.app.sets.editing import SetEditor
from shashki.app.sets.pdn import read_solution
from shashki.notation import NotationError
from shashki.notation.commands import Drawing, drawings_of, toggled, with_drawings
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import LONGEST_NOTE, SetTask
from shashki.typed_text import clean_line
from shashki.web.board.board import Board
from shashki.web.board.pen import Pen, marks_of
from shashki.web.board.view import View
from shashki.web.screens.sets import words
from shashki.web.ui import notation_words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, dialog, field, icon_button, link


def warning(task: SetTask) -> str:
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


class TaskDialog(Screen):
    def __init__(self, visit: Visit, editor: SetEditor) -> None:
        super().__init__(visit)
        self.editor = editor
        self._board = Board(
            lambda _move: None, lambda _refusal: None, lambda _sound: None, "task-board"
        )
        self._pen = Pen(self._board, self._drew, self.page.refresh)
        self._pen.switch()
        self._key = self._first_note = self._refusal = self._refusal_shown = ""
        #: The task that was last removed, and its place.
        self._removed: tuple[SetTask, int] | None = None

    @property
    def _task(self) -> SetTask | None:
        return self.editor.task(self._key) if self.dialog == self._view else None

    @property
    def _drawings(self) -> list[Drawing]:
        return drawings_of(task.drawings, task.variant.board) if (task := self._task) else []

    def drawn(self) -> None:
        if task := self._task:
            self._board.show(View(task.position, marks=marks_of(self._drawings) + self._pen.marks))
            if self._refusal != self._refusal_shown and self._refusal:
                document.getElementById("task-warning").scrollIntoView(block="nearest")
            self._refusal_shown = self._refusal

    def close(self) -> None:
        self._pen.close()
        self._board.close()

    def undo_button(self) -> Child:
        return bool(self._removed) and button(_("Bring back"), "restore_task", image="i-undo-2")

    def on_open_task(self, key: str) -> None:
        if task := self.editor.task(key):
            self._key, self._first_note, self._refusal = key, task.note, ""
            self.dialog = self._view

    def on_note(self, text: str) -> None:
        self.editor.change(self._key, note=clean_line(text, LONGEST_NOTE))

    def on_solution(self, text: str) -> None:
        if task := self.editor.task(self._key):
            try:
                line, self._refusal = read_solution(text, task), ""
            except NotationError as error:
                self._refusal, self.dialog = notation_words.explain(error), self._view
            else:
                if line != task.line:
                    self.editor.answer(self._key, line)

    def on_done(self, _value: str) -> None:
        self.dialog = self._view if self._refusal else None

    def on_move_task(self, steps: str) -> None:
        self.editor.move(self._key, int(steps))

    def on_remove_task(self, _value: str) -> None:
        if task := self._task:
            self._removed = task, self.editor.set.tasks.index(task)
            self.editor.remove(self._key)

    def on_restore_task(self, _value: str) -> None:
        if self._removed:
            self.editor.add(self._removed[:1], self._removed[1])
        self._removed = None

    def on_pen_colour(self, colour: str) -> None:
        self._pen.colour = colour

    def on_rub_out(self, _value: str) -> None:
        self.editor.change(self._key, drawings="")

    def _drew(self, drawing: Drawing) -> None:
        if self._task:
            self.editor.change(
                self._key, drawings=with_drawings("", toggled(self._drawings, drawing))
            )

    def _solution_hint(self, task: SetTask) -> str:
        works = self.visit.store[RESULTS].values.values()
        key, fingerprint = self.editor.set.key, task.fingerprint
        if any(work.task_set == key and fingerprint in work.tries for work in works):
            return _("Pupils have results for this solution. With another, they will not count.")
        return _("Both sides' moves. Leave it empty, and the computer looks.")

    def _view(self) -> Html | None:
        if not (task := self._task):
            return None
        tasks = self.editor.set.tasks
        place = tasks.index(task)
        note = h(
            "textarea",
            self._first_note,
            rows=2,
            maxlength=LONGEST_NOTE,
            data_input="note",
            id="note",
        )
        line = h(
            "input",
            value=" ".join(task.line),
            data_change="solution",
            autocapitalize="off",
            spellcheck="false",
            id="solution",
        )
        analyse = f"#/analysis{position_query(task.position)}"
        return dialog(
            f"{words.task_name(place + 1)} · {words.whose_move(task)}",
            h(
                "div.stack.task-drawing",
                h("div.task-board", self._board.slot()),
                h("div.row", self._pen.tools()),
                h("p.hint", _("Tap two squares for an arrow, or one twice for a ring.")),
            ),
            field(_("Note"), note, _("Pupils see the note and the arrows with the task.")),
            field(_("Solution"), line, self._solution_hint(task)),
            (text := self._refusal or warning(task))
            and h("p.refusal", text, role="status", id="task-warning"),
            h(
                "div.row",
                icon_button(
                    _("Earlier in the set"), "i-arrow-left", "move_task", -1, disabled=not place
                ),
                icon_button(
                    _("Later in the set"),
                    "i-arrow-right",
                    "move_task",
                    1,
                    disabled=task is tasks[-1],
                ),
                link(_("Analyse"), analyse, kind="quiet", image="i-microscope"),
                icon_button(_("Remove from the set"), "i-trash-2", "remove_task"),
            ),
            buttons=button(_("Done"), "done", kind="primary"),
        )
