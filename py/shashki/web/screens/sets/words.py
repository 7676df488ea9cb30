"""Sets, tasks and results, put into words."""

from __future__ import annotations

from collections.abc import Collection

from shashki.app.routes import AppRoute
from shashki.app.sets.links import HOMEWORK_LINK
from shashki.rules import RUSSIAN
from shashki.store.records.homework import TaskTry, TryOutcome
from shashki.store.records.task_sets import SetTask, TaskSet
from shashki.web.ui import words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import empty_state, icon, link


def set_title(task_set: TaskSet) -> str:
    return task_set.title or _("Tasks")


def task_count(count: int) -> str:
    return ngettext("{count} task", "{count} tasks", count).format(count=count)


def task_name(number: int) -> str:
    return _("Task {number}").format(number=number)


def score(tries: Collection[TaskTry]) -> str:
    done = sum(each.end == "solved" for each in tries)
    return _("Solved: {done} of {total}").format(done=done, total=len(tries))


def whose_move(task: SetTask) -> str:
    turn = words.to_move(task.position.turn)
    return turn if task.variant is RUSSIAN else f"{turn} · {words.variant(task.variant)}"


def outcome(which: TryOutcome) -> str:
    return {
        "at-once": _("Solved at once"),
        "after-tries": _("Solved after tries"),
        "hint": _("Solved with a hint"),
        "unsolved": _("Not solved"),
        "untried": _("Not tried"),
    }[which]


def outcome_mark(which: TryOutcome) -> Html:
    """Told apart by its shape as well as by its colour."""
    image = {
        "at-once": "i-check",
        "after-tries": "i-rotate-ccw",
        "hint": "i-lightbulb",
        "unsolved": "i-x",
        "untried": "i-minus",
    }[which]
    label = outcome(which)
    return h(f"span.outcome.{which}", icon(image), role="img", title=label, aria_label=label)


class RefusedLink(Screen):
    """Says why a link could not be opened."""

    def __init__(self, visit: Visit, *, newer: bool) -> None:
        super().__init__(visit)
        self._newer, self._oversized = newer, len(visit.argument) > HOMEWORK_LINK.longest_code

    def title(self) -> str:
        if self._oversized:
            return _("This link is too long")
        if self._newer:
            return _("This link needs a newer version of Shashki")
        return _("This link is cut short")

    def view(self) -> Html:
        advice = _("Part of it is missing or changed. Ask for it again, and open it whole.")
        if self._oversized:
            advice = _("A link may have at most {count} characters. Ask for it again.")
            advice = advice.format(count=HOMEWORK_LINK.longest_code)
        elif self._newer:
            advice = _("Close all tabs of Shashki, and open the link again while you are online.")
        home = link(_("Learn"), AppRoute.LEARN.address())
        return h("div.page", empty_state("i-link-2-off", self.title(), advice, home))
