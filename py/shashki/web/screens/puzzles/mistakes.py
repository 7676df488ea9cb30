"""My mistakes: what is due to be repeated, the positions that are coming back, and their causes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from js import document

from shashki.app.puzzles.training import MISTAKES, Training
from shashki.app.routes import AppRoute
from shashki.learn.puzzles import Puzzle
from shashki.learn.schedule import Card
from shashki.store.core.ids import now
from shashki.store.records.repertoire import REPERTOIRE
from shashki.web.platform import bundles
from shashki.web.screens.drill.parts import page_head
from shashki.web.screens.puzzles import words
from shashki.web.ui.controls import button
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.new_day import NewDay
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, link

if TYPE_CHECKING:
    from shashki.web.screens.puzzles.weaknesses import WeaknessesPanel

#: So few that what costs games is not far below them on a phone.
_FIRST_LISTED, _MORE_LISTED = 3, 24


async def open_mistakes(visit: Visit, training: Training) -> Screen:
    visit.page.remember("", AppRoute.MISTAKES.address())
    await visit.store[REPERTOIRE].load()
    await (screen := MistakesScreen(visit, training)).list_positions()
    return screen


class MistakesScreen(Screen):
    def __init__(self, visit: Visit, training: Training) -> None:
        super().__init__(visit)
        self._training, self._most = training, _FIRST_LISTED
        self._listed: list[tuple[Puzzle, Card]] = []
        self._weaknesses: WeaknessesPanel | None = None
        self._download_failed = False
        self._weaknesses_asked_for = visit.route is AppRoute.WEAKNESSES
        self.add(NewDay(visit, self.list_positions))
        self.page.run(self._load_weaknesses())

    def title(self) -> str:
        return words.series(MISTAKES)

    def view(self) -> Html:
        about = _(
            "Blunders and missed shots from your coached and reviewed games come here, and so do"
            " puzzles that you got wrong. Each comes back at longer intervals until you know it."
        )
        more = len(self._training.to_repeat()) > self._most
        return h(
            "div.page.wide",
            page_head(AppRoute.PUZZLES.address(), _("Back to the puzzles"), self.title()),
            h(
                "section",
                h("div.row", self._due()),
                h("p.hint", about),
                bool(self._listed) and h("div.ways", [self._row(*each) for each in self._listed]),
                more and h("div.row", button(_("Show more"), self._show_more)),
            ),
            h("section", h("h2", _("What costs you games")), self._causes(), id="weaknesses"),
        )

    def drawn(self) -> None:
        if self._weaknesses_asked_for and self._weaknesses:
            self._weaknesses_asked_for = False
            document.getElementById("weaknesses").scrollIntoView(block="nearest")

    async def list_positions(self) -> None:
        training = self._training
        soonest = [(await training.find(n), c) for n, c in training.to_repeat()[: self._most]]
        self._listed = [(puzzle, schedule) for puzzle, schedule in soonest if puzzle]

    async def _show_more(self) -> None:
        self._most += _MORE_LISTED
        await self.list_positions()

    async def _load_weaknesses(self) -> None:
        """This brings in the coach and the engine, which the positions need not wait for."""
        self._download_failed = False
        try:
            await bundles.load("weaknesses")
        except bundles.DownloadError:
            self._download_failed = True
            return
        from shashki.web.screens.puzzles.weaknesses import WeaknessesPanel

        panel = WeaknessesPanel(self.visit, lambda: self.page.run(self.list_positions()))
        await panel.load()
        if not (self.page.left or self._weaknesses):
            self._weaknesses = self.add(panel)
            panel.review()

    def _due(self) -> Child:
        positions, repertoire = len(self._training.due()), self.visit.store[REPERTOIRE].values
        lines = sum(line.card.is_due(now()) for line in repertoire.values())
        if not (positions or lines):
            return h("strong", _("Nothing to repeat today"))
        start, drill = AppRoute.NEXT_PUZZLE.address(MISTAKES), AppRoute.REPERTOIRE_DRILL.address()
        repeat, rehearse = _("Repeat now: {count}"), _("Lines of your repertoire: {count}")
        return (
            positions > 0
            and link(repeat.format(count=positions), start, kind="primary", image="i-repeat"),
            lines > 0 and link(rehearse.format(count=lines), drill, image="i-git-branch"),
        )

    def _causes(self) -> Child:
        if self._download_failed:
            again = button(_("Try again"), self._load_weaknesses)
            return h("div.row", h("p.hint", _("This part did not load.")), again)
        return self._weaknesses.view() if self._weaknesses else h("p.hint", "…", aria_busy=True)

    def _row(self, puzzle: Puzzle, schedule: Card) -> Html:
        days, position = schedule.days_left(now()), puzzle.position
        when = ngettext("Again in {count} day", "Again in {count} days", days).format(count=days)
        return card(
            _("From the puzzles") if puzzle.rating else _("From a game"),
            when if days > 0 else _("Ready to repeat"),
            AppRoute.PUZZLE.address(puzzle.id, in_=MISTAKES),
            diagram(position, position.turn),
        )
