"""The register as a table, on the page and in print, and as a spreadsheet's rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from shashki.app.classes.pupil import AssignmentMark
from shashki.app.classes.register import ClassRegister, PupilRow
from shashki.app.routes import AppRoute
from shashki.learn.standing import today
from shashki.web.screens.classes import words
from shashki.web.screens.club.parts import column, ledger
from shashki.web.ui.dates import day_text
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon

WEEKS_ON_A_PAGE = 10
_IMAGES = {"done": "i-check", "missing": "i-x", "open": "i-clock"}


def mark_chip(mark: AssignmentMark) -> Html:
    state, score = mark.state(today()), f"{mark.solved}/{len(mark.tries)}"
    label = f"{words.assignment_title(mark.assignment)}: {words.mark_state(mark)}, {score}"
    shown = icon(_IMAGES[state]), score if mark.is_begun else ""
    return h(
        f"span.chip.is-{state}", shown, role="img", title=label, aria_label=label, data_state=state
    )


def legend() -> Html:
    names = {"done": _("Handed in"), "missing": _("Overdue"), "open": _("Not due yet")}
    chips = [
        h(f"span.chip.is-{state}", icon(_IMAGES[state]), text) for state, text in names.items()
    ]
    return h("div.row.hint", chips)


def percent(row: PupilRow) -> str:
    return "—" if (score := row.score(today())) is None else f"{score}%"


def register_table(register: ClassRegister, weeks: Sequence[int], key: str = "") -> Html:
    """With the class's `key`, each name leads to that pupil's page."""
    by_week = register.weeks

    def line(row: PupilRow) -> Html:
        name: Child = h("bdi", row.name)
        if key:
            name = h("a", name, href=AppRoute.CLASS.address(key, pupil=row.id))
        cells = (
            h("td", [mark_chip(row.marks[a.key]) for a in by_week[week] if a.key in row.marks])
            for week in weeks
        )
        totals = row.number("done", today()), row.number("missing", today())
        return h(
            "tr",
            h("th.named", name, scope="row"),
            cells,
            [h("td", each) for each in totals],
            h("td.total", percent(row)),
            data_pupil=row.name,
        )

    heads = (
        column(_("Pupil"), kind="named"),
        [column(f"{day_text(week)} –", h("br"), day_text(week + 6)) for week in weeks],
        map(column, (_("Handed in"), _("Overdue"), _("Solved"))),
    )
    return ledger(_("Pupils by weeks"), heads, map(line, register.pupils), "register")


def spreadsheet_rows(register: ClassRegister) -> Iterator[list[str | float]]:
    """For each assignment the state and the number solved."""
    heads = [_("Pupil"), _("Handed in"), _("Overdue"), _("Solved") + ", %"]
    for each in register.assignments:
        title = f"{words.assignment_title(each)} ({day_text(each.due, year=True)})"
        heads += [title, _("Solved, of {total}").format(total=len(each.tasks))]
    yield [*heads]
    for row in register.pupils:
        score, day = row.score(today()), today()
        cells: list[str | float] = [row.name, row.number("done", day), row.number("missing", day)]
        cells.append("" if score is None else score)
        for mark in (row.marks.get(each.key) for each in register.assignments):
            cells += [words.mark_state(mark), mark.solved] if mark else ["", ""]
        yield cells
