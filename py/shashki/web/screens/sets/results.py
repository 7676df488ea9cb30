"""The class table, and pasting result links."""

from __future__ import annotations

import json
from collections.abc import Container, Iterator

from shashki.app.sets.class_table import (
    ClassTable,
    Intake,
    TooMuchTextError,
    take_results,
    wrong_moves,
)
from shashki.store.records.homework import RESULTS, PupilWork, TryOutcome
from shashki.store.records.task_sets import SETS, TaskSet
from shashki.web.platform import bundles
from shashki.web.platform.device import list_separator
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.sets import words
from shashki.web.screens.sets.task_picture import picture
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.saving import OutgoingFile, SavingScreen
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import button, card, dialog, empty_state, field

_OUTCOMES: tuple[TryOutcome, ...] = ("at-once", "after-tries", "hint", "unsolved", "untried")
_MOST_NAMED = 20


def told(intake: Intake, sets: Container[str], shown: str = "") -> Child:
    """`shown` is the set whose table is open, if any."""
    missing = sum(count for key, count in intake.sets.items() if key not in sets)
    elsewhere = intake.sets.total() - missing - intake.sets[shown] if shown else 0
    absent = _(
        "Results for a set that is not in this browser: {count}. Open or paste the link where the"
        " set was made."
    )
    strays = [work for work in intake.works.values() if work.task_set not in sets]
    counts = {
        _("New results: {count}."): intake.new * (missing < intake.sets.total()),
        _("Brought up to date: {count}."): intake.updated,
        _("Counted already: {count}."): intake.repeated,
        _("For your other sets: {count}."): elsewhere,
        absent: missing,
        _("Cut short: {count}. Ask for the whole link."): intake.cut,
        _("From a newer version of Shashki: {count}."): intake.too_new,
    }
    texts = [text.format(count=count) for text, count in counts.items() if count]
    tone = "warning" if missing or intake.cut or intake.too_new or not texts else "good"
    return h(
        f"div.message.{tone}",
        h("p", " ".join(texts) or _("This text has no result link.")),
        [h("p", h("bdi", sender), " …") for sender in intake.cut_after[:_MOST_NAMED]],
        [
            h("p", h("bdi", work.name or "?"), " · ", words.score(work.tries.values()))
            for work in strays[:_MOST_NAMED]
        ],
    )


class PastingScreen(SavingScreen):
    #: The set whose table is open.
    set_key = ""

    def __init__(self, visit: Visit, report: Child = None) -> None:
        super().__init__(visit)
        self._report = report
        self._unwatch = visit.store.watch(
            RESULTS.prefix, lambda keys: self.page.run(self._catch_up(keys))
        )

    @property
    def report(self) -> Child:
        return self._report and h("div", self._report, id="intake", role="status")

    def close(self) -> None:
        self._unwatch()

    def on_ask_results(self, _value: str) -> None:
        box = h("textarea", name="text", rows=7, required=True, spellcheck="false", id="pasted")
        hint = _("Many at once are fine, with the chat's other text around them.")
        form = h(
            "form.stack",
            field(_("Your pupils' result links"), box, hint),
            h("button.button.primary", _("Add")),
            data_submit="results",
        )
        self.dialog = lambda: dialog(_("Paste results"), form)

    def on_results(self, form: str) -> None:
        store = self.visit.store
        try:
            intake = take_results(store[RESULTS], json.loads(form)["text"])
        except TooMuchTextError:
            self.page.tell(_("That is too much text at once. Paste it in parts."))
        else:
            self.dialog, self._report = None, told(intake, store[SETS].values, self.set_key)

    async def _catch_up(self, keys: set[str]) -> None:
        """A link that the trainer opens lands in a new tab, and this one is drawn again."""
        results = self.visit.store[RESULTS]
        for key in keys:
            if work := await results.get(key):
                results.values[key] = work


class ResultsScreen(PastingScreen):
    def __init__(self, visit: Visit, task_set: TaskSet, intake: Intake | None = None) -> None:
        super().__init__(visit, told(intake, [task_set.key]) if intake else None)
        self._set, self.set_key = task_set, task_set.key

    @property
    def _table(self) -> ClassTable:
        return ClassTable(self._set, self.visit.store[RESULTS])

    def title(self) -> str:
        return words.set_title(self._set)

    def view(self) -> Html:
        table, back = self._table, back_link(f"#/sets/{self._set.key}", _("Back to the set"))
        head = h("div.page-head", back, h("h1", h("bdi", self.title())))
        paste = button(_("Paste results"), "ask_results", kind="primary", image="i-clipboard-paste")
        if not table.pupils:
            text = _(
                "At the end of the homework each pupil gets a link to send you. Open it, or paste"
                " it here."
            )
            return h(
                "div.page.wide",
                head,
                self.report,
                empty_state("i-table", _("No results yet"), text, paste),
            )
        gaps = _("An empty cell: the task was added or changed after that pupil got the link.")
        legend = [h("span", words.outcome_mark(each), words.outcome(each)) for each in _OUTCOMES]
        return h(
            "div.page.wide",
            head,
            h(
                "div.row.even",
                paste,
                button(_("Save for a spreadsheet"), "export", image="i-download"),
            ),
            self.report,
            h(
                "section",
                h("div.class-table", self._grid(table), tabindex=0),
                h("div.row.legend.hint", legend),
                table.has_gaps and h("p.hint", gaps),
            ),
            self._hardest(table),
            h(
                "p.hint",
                _("Results are the pupils' own word: nothing checks who solved the tasks."),
            ),
        )

    def on_pupil(self, key: str) -> None:
        def view() -> Html | None:
            if not (work := self.visit.store[RESULTS].values.get(key)):
                return None
            rows = [
                (h("dt", words.task_name(n)), h("dd", text))
                for n, text in self._cells(work)
                if text
            ]
            remove = button(_("Remove this result"), "remove", key, image="i-trash-2")
            return dialog(work.name or "?", h("dl.pupil-tries", rows), buttons=remove)

        self.dialog = view

    def on_remove(self, key: str) -> None:
        self.visit.store[RESULTS].update(key, None)

    async def on_export(self, _value: str) -> None:
        try:
            await bundles.load("spreadsheet")
        except bundles.DownloadError:
            self.page.tell(_("This needs a download. Check the connection."))
            return
        from shashki.app.sets.spreadsheet import as_csv

        table = self._table
        rows: list[list[str | int]] = [
            [_("Pupil"), _("Solved"), *map(words.task_name, table.tasks)]
        ]
        names = table.names()
        for work in table.pupils:
            cells = (text for _number, text in self._cells(work))
            rows.append([names[work.key], table.solved(work), *cells])
        text = as_csv(rows, list_separator())
        self.save_file(OutgoingFile(f"{self.title()}.csv", "text/csv", text))

    def _cells(self, work: PupilWork) -> Iterator[tuple[int, str]]:
        table = self._table
        for number, task in table.tasks.items():
            tried = table.try_of(work, number)
            wrong = " / ".join(wrong_moves(task, tried)) if tried else ""
            yield (
                number,
                (words.outcome(tried.outcome) if tried else "") + (wrong and f" ({wrong})"),
            )

    def _grid(self, table: ClassTable) -> Html:
        def cell(work: PupilWork, number: int) -> Html:
            if not (tried := table.try_of(work, number)):
                return h("td")
            wrong = [h("span.hint", move) for move in wrong_moves(table.tasks[number], tried)]
            return h("td", words.outcome_mark(tried.outcome), wrong)

        names = table.names()
        heads = [
            h(
                "th",
                h("a", n, href=self._on_projector(n), aria_label=words.task_name(n)),
                scope="col",
            )
            for n in table.tasks
        ]
        rows = [
            h(
                "tr",
                h(
                    "th",
                    h(
                        "button",
                        h("bdi", names[work.key]),
                        data_action="pupil",
                        data_value=work.key,
                    ),
                    scope="row",
                ),
                h("td", table.solved(work)),
                [cell(work, number) for number in table.tasks],
            )
            for work in table.pupils
        ]
        head = h("tr", h("th", _("Pupil"), scope="col"), h("th", _("Solved"), scope="col"), heads)
        return h("table", h("thead", head), h("tbody", rows), id="class")

    def _hardest(self, table: ClassTable) -> Child:
        if not (number := table.hardest):
            return None
        tries = table.tries_at(number)
        at_once = sum(each.outcome == "at-once" for each in tries)
        text = _("Solved at once by {done} of {total}. Open it on the projector.")
        title = _("The hardest: task {number}").format(number=number)
        facts = text.format(done=at_once, total=len(tries))
        return card(title, facts, self._on_projector(number), picture(table.tasks[number]))

    def _on_projector(self, number: int) -> str:
        return f"#/sets/{self._set.key}/show?task={number}"
