"""A set as A4 sheets, with the key on a page of its own. The browser prints them."""

from __future__ import annotations

from typing import Any

from js import window

from shashki.app.routes import AppRoute
from shashki.app.sets.answer_key import key_pages
from shashki.app.sets.links import homework_code
from shashki.rules import Game
from shashki.store.records.task_sets import SetTask, TaskSet
from shashki.web.platform import bundles
from shashki.web.screens.drill.parts import page_head
from shashki.web.screens.sets import words
from shashki.web.screens.sets.task_picture import print_picture
from shashki.web.ui.controls import button, choices
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.move_text import written_moves
from shashki.web.ui.qr_code import qr_code
from shashki.web.ui.screen import Screen, Visit

#: The longest link whose dots a phone can still tell apart on the sheet.
_LONGEST_PRINTED_QR = 900
#: With twelve to a page, a longer note is cut.
_NOTE_FOR_TWELVE = 50


class PrintScreen(Screen):
    def __init__(self, visit: Visit, task_set: TaskSet, script: Any) -> None:
        super().__init__(visit)
        self._set, address = (
            task_set,
            bundles.absolute(AppRoute.HOMEWORK.address(homework_code(task_set))),
        )
        self._long_notes = any(len(task.note) > _NOTE_FOR_TWELVE for task in task_set.tasks)
        usual = "6" if self._long_notes or len(task_set.tasks) <= 6 else "12"
        self._per_page = int(visit.memo if visit.memo in ("6", "12") else usual)
        fits = task_set.answered and len(address) <= _LONGEST_PRINTED_QR
        self._qr = qr_code(script, address) if fits else None

    def title(self) -> str:
        return words.set_title(self._set)

    def view(self) -> Html:
        tasks, size = list(enumerate(self._set.tasks, 1)), self._per_page
        unsolved = ", ".join(str(number) for number, task in tasks if not task.line)
        notes = (
            unsolved
            and _("Without a solution, and so not in the homework: no. {numbers}.").format(
                numbers=unsolved
            ),
            not self._qr
            and bool(self._set.answered)
            and _("This set is too large for a printed QR code."),
            self._long_notes and size == 12 and _("Long notes are cut. They fit with 6 to a page."),
        )
        return h(
            "div.printing",
            h(
                "div.print-tools",
                page_head(AppRoute.SET.address(self._set.key), _("Back to the set"), _("Print")),
                choices(_("Diagrams on a page"), self._choose_size, {6: "6", 12: "12"}, size),
                button(_("Print"), self._print, kind="primary", image="i-printer"),
                [h("p.hint", note) for note in notes if note],
            ),
            h(
                "div.papers",
                [self._sheet(tasks[start : start + size]) for start in range(0, len(tasks), size)],
                [self._key(each) for each in key_pages(tasks)],
                tabindex=0,
            ),
        )

    def _choose_size(self, count: int) -> None:
        self._per_page = count
        self.page.remember(str(count))

    def _print(self) -> None:
        window.print()

    def _sheet(self, tasks: list[tuple[int, SetTask]]) -> Html:
        figures = [
            h(
                "figure",
                h("figcaption", h("strong", f"{number}. "), words.whose_move(task)),
                print_picture(task),
                h("p.printed-note", task.note),
                h("p.blank", _("Answer:")),
            )
            for number, task in tasks
        ]
        head = h(
            "div.paper-text",
            h("h2", h("bdi", self.title())),
            h("p.blank", _("Pupil's name:")),
            self._qr and h("p.scan", _("Scan the code to solve these on a phone."), " →"),
        )
        return h(
            f"section.paper.per-{self._per_page}",
            h("div.paper-head", head, self._qr),
            h("div.figures", figures),
        )

    def _key(self, tasks: list[tuple[int, SetTask]]) -> Html:
        rows = [h("li", self._answer(task), value=number) for number, task in tasks]
        return h(
            "section.paper.key", h("h2", _("Answers"), " · ", h("bdi", self.title())), h("ol", rows)
        )

    def _answer(self, task: SetTask) -> Child:
        game = Game(task.position, task.solutions[0], play_on=True)
        others = ", ".join(line[0] for line in task.also if len(line) == 1)
        also = others and _("Also right: {moves}.").format(moves=others)
        return written_moves(game, short=self.settings.current.short_moves) or "—", also
