"""One set: its tasks, the ways to add more, and the ways to use it."""

from __future__ import annotations

import json
from typing import Any

from shashki.app.library.input_file import InputFile
from shashki.app.library.reading import LONGEST_GAME
from shashki.app.sets.editing import Added, SetEditor
from shashki.app.sets.links import HOMEWORK_ROUTE, homework_code
from shashki.app.sets.pdn import read_tasks, write_set
from shashki.notation import NotationError
from shashki.rules import VARIANTS
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import LONGEST_SET_TITLE, MOST_TASKS, SETS, SetTask
from shashki.typed_text import clean_line
from shashki.web.platform import bundles
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.library.files import FileInput, Files, file_button
from shashki.web.screens.sets import words
from shashki.web.screens.sets.link_row import LinkScreen
from shashki.web.screens.sets.task_dialog import TaskDialog, warning
from shashki.web.screens.sets.task_picture import picture
from shashki.web.ui import notation_words
from shashki.web.ui import words as game_words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.qr_code import LONGEST_QR, qr_code
from shashki.web.ui.saving import PDN_TYPE, OutgoingFile, SavingScreen
from shashki.web.ui.screen import Page, Visit
from shashki.web.ui.widgets import button, confirmation, dialog, field, link, select

_MOST_ERRORS_LISTED = 5


def _counts(added: Added) -> list[str]:
    full = _("Left out, since a set holds {most} tasks: {count}")
    return [
        _("Tasks added: {count}").format(count=added.added),
        *[_("In the set already: {count}").format(count=added.repeated)] * bool(added.repeated),
        *[full.format(most=MOST_TASKS, count=added.too_many)] * bool(added.too_many),
    ]


def tell_added(page: Page, added: Added) -> None:
    page.announce(". ".join(_counts(added)))


class SetScreen(TaskDialog, LinkScreen, SavingScreen):
    def __init__(self, visit: Visit, editor: SetEditor, script: Any) -> None:
        super().__init__(visit, editor)
        self._script, self._first_title, self._variant = script, editor.set.title, "russian"
        self._file_input = FileInput(visit.page, self._arrived, self._refused)
        #: The link, and the set that it is of.
        self._link: tuple[object, str] = (None, "")

    def title(self) -> str:
        return words.set_title(self.editor.set)

    def view(self) -> Html:
        task_set, base = self.editor.set, f"#/sets/{self.editor.set.key}"
        title = h(
            "input.set-title",
            value=self._first_title,
            placeholder=_("Title of the set"),
            aria_label=_("Title of the set"),
            maxlength=LONGEST_SET_TITLE,
            data_input="title",
            id="set-title",
        )
        pupils = sum(w.task_set == task_set.key for w in self.visit.store[RESULTS].values.values())
        uses = (
            link(_("Projector"), f"{base}/show", kind="stacked", image="i-presentation"),
            button(_("Print"), "", kind="stacked", image="i-printer", disabled=True)
            if self._checking
            else link(_("Print"), f"{base}/print", kind="stacked", image="i-printer"),
            link(
                _("Results: {count}").format(count=pupils) if pupils else _("Results"),
                f"{base}/results",
                kind="stacked",
                image="i-table",
            ),
        )
        tiles = [self._tile(*each) for each in enumerate(task_set.tasks, 1)]
        return h(
            "div.page.wide",
            h(
                "div.page-head",
                back_link("#/sets", _("Back to the sets")),
                h("h1.unseen", self.title()),
                title,
            ),
            bool(tiles) and h("div.set-uses", h("div.uses", uses), self._homework()),
            h(
                "section",
                h("h2", words.task_count(len(tiles)) if tiles else _("Add tasks")),
                h("div.task-grid", tiles, id="tasks"),
                h("div.row", self._ways_to_add(), self.undo_button()),
            ),
            h(
                "div.row",
                button(
                    _("Save the PDN file"),
                    "export",
                    kind="quiet",
                    image="i-download",
                    disabled=not tiles,
                ),
                button(_("Delete the set"), "ask_delete", kind="quiet", image="i-trash-2"),
            ),
        )

    def drawn(self) -> None:
        super().drawn()
        self.editor.check(self.visit.worker, self.page.refresh)

    def close(self) -> None:
        self.editor.close()
        self._file_input.close()
        super().close()

    def on_title(self, title: str) -> None:
        self.editor.update(title=clean_line(title, LONGEST_SET_TITLE))

    def on_check_again(self, _value: str) -> None:
        self.editor.engine_failed = False

    def on_show_qr(self, _value: str) -> None:
        code = qr_code(self._script, self._homework_link)
        self.dialog = lambda: dialog(_("Homework"), h("div.large-qr", code))

    def on_export(self, _value: str) -> None:
        self.save_file(OutgoingFile(f"{self.title()}.pdn", PDN_TYPE, write_set(self.editor.set)))

    def on_ask_delete(self, _value: str) -> None:
        detail = _("Its results are deleted too. Homework that you have sent still opens.")
        yes = button(_("Delete"), "delete", kind="primary")
        self.dialog = lambda: confirmation(_("Delete this set?"), detail, yes)

    def on_delete(self, _value: str) -> None:
        key, results = self.editor.set.key, self.visit.store[RESULTS]
        self.editor.close()
        for name in [name for name, work in results.values.items() if work.task_set == key]:
            results.update(name, None)
        self.visit.store[SETS].update(key, None)
        self.page.go("#/sets")

    def on_ask_paste(self, _value: str) -> None:
        self._refused("")

    def on_variant(self, name: str) -> None:
        self._variant = name

    async def on_paste(self, form: str) -> None:
        await self._arrived([InputFile.of(json.loads(form)["text"])])

    @property
    def _checking(self) -> bool:
        return bool(self.editor.unchecked) and not self.editor.engine_failed

    @property
    def _homework_link(self) -> str:
        """Empty while the engine is still at work, since its answers go into the link."""
        task_set = self.editor.set
        if not task_set.answered or self._checking:
            return ""
        if self._link[0] is not task_set:
            self._link = task_set, bundles.absolute(HOMEWORK_ROUTE + homework_code(task_set))
        return self._link[1]

    def _homework(self) -> Html:
        editor, address = self.editor, self._homework_link
        state: Child = None
        if editor.engine_failed:
            state = h(
                "div.row", _("The computer has stopped"), button(_("Try again"), "check_again")
            )
        elif editor.unchecked:
            text = _("The computer is checking the tasks. Left: {count}")
            state = h("p.hint", text.format(count=len(editor.unchecked)))
        elif unanswered := len(editor.set.tasks) - len(editor.set.answered):
            text = _("Left out of the homework, for lack of a solution: {count}")
            state = h("p.hint", text.format(count=unanswered))
        qr = button(
            _("QR code"), "show_qr", image="i-qr-code", disabled=not 0 < len(address) <= LONGEST_QR
        )
        return h(
            "section.sheet",
            h("h2", _("Homework")),
            self.link_row(address, "homework-link", _("Homework"), qr),
            h("div", state, role="status"),
        )

    def _ways_to_add(self) -> Child:
        key = self.editor.set.key
        return (
            link(_("Choose puzzles"), f"#/sets/browse?set={key}", image="i-puzzle"),
            link(_("Set up a position"), f"#/analysis/edit?set={key}", image="i-pencil"),
            button(_("From a book or a file"), "ask_paste", image="i-clipboard-paste"),
        )

    def _tile(self, number: int, task: SetTask) -> Html:
        doubt = warning(task)
        return h(
            "button.task-tile",
            picture(task),
            h("strong", f"{number}. {words.whose_move(task)}"),
            doubt and h("span.doubt" if task.soundness != "unchecked" else "span.hint", doubt),
            task.note and h("span.hint.task-note", task.note),
            data_action="open_task",
            data_value=task.key,
        )

    def _refused(self, cause: Child) -> None:
        box = h("textarea", name="text", rows=6, required=True, spellcheck="false", id="pasted")
        variants = {name: game_words.variant(each) for name, each in VARIANTS.items()}
        example = _("White: a3, c3, king e1; Black: b6, f6. White to move.")
        self.dialog = lambda: dialog(
            _("From a book or a file"),
            h(
                "form.stack",
                field(_("Lists of pieces, FENs or PDN"), box, example),
                field(_("Game"), select("variant", variants, self._variant)),
                bool(cause) and h("div.refusal", cause, role="alert"),
                h("button.button.primary", _("Add")),
                data_submit="paste",
            ),
            file_button(_("Choose a PDN file"), "i-folder-open", "pdn-file"),
        )

    async def _arrived(self, files: Files) -> None:
        tasks, faults = list[SetTask](), list[str]()
        for file in files:
            if file.size > LONGEST_GAME:
                faults.append(_("That is more than {count} KB.").format(count=LONGEST_GAME // 1024))
                continue
            read = read_tasks(await file.whole(), VARIANTS[self._variant])
            tasks += read.tasks
            faults += map(_fault, read.errors[:_MOST_ERRORS_LISTED])
            if unlisted := read.errors[_MOST_ERRORS_LISTED:]:
                faults.append(_("And {count} more.").format(count=len(unlisted)))
            if read.unplayable:
                text = _("Left out, since they begin at the usual start or have no move: {count}")
                faults.append(text.format(count=read.unplayable))
        added = self.editor.add(tasks)
        if faults:
            self._refused([h("p", text) for text in (*_counts(added), *faults)])
        else:
            self.dialog = None
            tell_added(self.page, added)


def _fault(error: NotationError) -> str:
    place = _("Line {line}.").format(line=error.line) if error.line else ""
    return f"{place} {notation_words.explain(error)}".strip()
