"""Giving an assignment, and changing or withdrawing one."""

from __future__ import annotations

import re
import time
from dataclasses import replace
from functools import partial

from shashki.app.classes.register import ClassRegister
from shashki.app.classes.roster import pupil_names
from shashki.app.classes.trainer import Trainer, lesson_assignment, set_assignment
from shashki.app.routes import AppRoute
from shashki.learn.standing import today
from shashki.learn.syllabus import syllabus
from shashki.store.records.classes import MOST_ASSIGNMENTS, ClassAssignment, short_id
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import SETS
from shashki.web.platform import bundles
from shashki.web.screens.classes import words
from shashki.web.screens.sets.words import set_title, task_count
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import button, select
from shashki.web.ui.dates import day_text
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field, link

_DAYS_GIVEN = 7


def _day_field(day: int) -> Html:
    value = time.strftime("%Y-%m-%d", time.gmtime(day * 86_400))

    box = h(
        "input",
        type="date",
        name="due",
        value=value,
        required=True,
        id="due",
        min="2000-01-01",
        max="2099-12-31",
    )
    return field(_("Due on"), box)


def _day_in(fields: Fields) -> int:
    if not (found := re.fullmatch(r"(20\d\d)-(\d\d)-(\d\d)", fields["due"])):
        return today()
    year, month, day = map(int, found.groups())
    noon = time.mktime((year, month, day, 12, 0, 0, 0, 0, -1))
    return int(noon + time.localtime(noon).tm_gmtoff) // 86_400


class AssignPanel(Panel):
    def __init__(self, visit: Visit, trainer: Trainer) -> None:
        super().__init__(visit)
        self._trainer, self._chosen = trainer, ""

    def ask(self, task_set: str = "", pupil: str = "") -> None:
        """These are what the form has chosen at first."""
        self._chosen = task_set
        self.page.dialog = partial(self._form, pupil)

    def listing(self, register: ClassRegister) -> Child:
        """The latest first."""
        return h("div.assignments", [self._line(register, a) for a in register.assignments[::-1]])

    def _line(self, register: ClassRegister, assignment: ClassAssignment) -> Html:
        given = sum(assignment.key in row.marks for row in register.pupils)
        done = given - len(register.not_done(assignment.key))
        count = _("Handed in: {done} of {total}").format(done=done, total=given)
        return h(
            "button.card",
            h(
                "span.card-text",
                h("strong", h("bdi", words.assignment_title(assignment))),
                h("span", f"{words.due(assignment)} · {count}"),
            ),
            on_click=partial(self._open, assignment.key),
            type="button",
        )

    def _form(self, pupil: str) -> Html:
        sets = sorted(self.visit.store[SETS].values.values(), key=lambda each: -each.updated)
        own = {s.key: f"{set_title(s)} · {task_count(len(s.answered))}" for s in sets if s.answered}
        lessons = {step.id: step.title[language()] for step in syllabus() if step.exercises}
        chosen = self._chosen = (
            self._chosen if self._chosen in own | lessons else next(iter(own | lessons))
        )
        groups = [
            h(
                "optgroup",
                [h("option", t, value=v, selected=v == chosen) for v, t in each.items()],
                label=label,
            )
            for label, each in ((_("Sets of tasks"), own), (_("Lessons"), lessons))
            if each
        ]
        pupils = {"": _("The whole class")} | pupil_names(self._trainer.classroom)
        earlier = self._trainer.classroom.assignments.get(self._assignment_key(chosen))
        again = _(
            "This is assigned already, for {day}. It moves to the new day, and keeps its results."
        )
        form = h(
            "form.stack",
            field(
                _("What to assign"),
                h("select", groups, id="assigned", on_change=self._choose),
                again.format(day=day_text(earlier.due)) if earlier and earlier.stands else "",
            ),
            _day_field(today() + _DAYS_GIVEN),
            field(_("For whom"), select(None, pupils, pupil, name="pupil")),
            h("button.button.primary", _("Assign")),
            on_submit=self._assign,
        )
        new = link(_("New set"), AppRoute.BROWSE_PUZZLES.address(), kind="quiet", image="i-plus")
        return dialog(_("New assignment"), form, new)

    def _choose(self, name: str) -> None:
        self._chosen = name

    def _assignment_key(self, name: str) -> str:
        return name if name in self.visit.store[SETS].values else short_id(name)

    def _assign(self, fields: Fields) -> None:
        step = next((each for each in syllabus() if each.id == self._chosen), None)
        if task_set := self.visit.store[SETS].values.get(self._chosen):
            assignment = set_assignment(task_set, _day_in(fields))
        elif step:
            assignment = lesson_assignment(step, _day_in(fields))
        else:
            return
        only = self._trainer.ids_of(fields["pupil"])
        if only and (earlier := self._trainer.classroom.assignments.get(assignment.key)):
            # Giving it to one more pupil takes it from nobody.
            only = sorted({*only, *earlier.only}) if earlier.only or not earlier.stands else []
        self._store(replace(assignment, only=tuple(only)))

    def _store(self, assignment: ClassAssignment) -> None:
        if not (refusal := self._trainer.assign(assignment)):
            self.page.dialog = None
        elif refusal == "too-many":
            text = _("A class holds at most {count} assignments. Withdraw an old one.")
            self.page.tell(text.format(count=MOST_ASSIGNMENTS))
        else:
            self.page.tell(_("The class has no room for so large a set. Withdraw an old one."))

    def _open(self, key: str) -> None:
        self.page.dialog = partial(self._details, key)

    def _details(self, key: str) -> Html | None:
        classroom, store = self._trainer.classroom, self.visit.store
        if not (assignment := classroom.assignments.get(key)) or not assignment.stands:
            return None
        names = ", ".join(ClassRegister(classroom, store[RESULTS].values).not_done(key))
        form = h(
            "form.stack",
            _day_field(assignment.due),
            h("button.button", _("Change the day")),
            on_submit=partial(self._move, key),
        )
        task_set, given = store[SETS].values.get(key), [t.fingerprint for t in assignment.tasks]
        changed = task_set and [task.fingerprint for task in task_set.answered] != given
        address = AppRoute.LESSON.address(assignment.lesson)
        address = AppRoute.HOMEWORK.address(assignment.code) if assignment.code else address
        return dialog(
            words.assignment_title(assignment),
            names and h("p", _("Not handed in: {names}").format(names=names)),
            bool(changed)
            and h("p.hint", _("The set has changed since. Assign it again to send the changes.")),
            form,
            bool(task_set)
            and link(_("Results by task"), AppRoute.SET_RESULTS.address(key), image="i-table"),
            button(
                _("Copy the link"), copy_text, self.page, bundles.absolute(address), image="i-copy"
            ),
            button(_("Withdraw the assignment"), self._trainer.withdraw, key, image="i-trash-2"),
        )

    def _move(self, key: str, fields: Fields) -> None:
        self._store(replace(self._trainer.classroom.assignments[key], due=_day_in(fields)))
