"""My mistakes: the positions that are coming back, and when."""

from __future__ import annotations

from shashki.app.puzzles.training import MISTAKES, Training
from shashki.app.routes import AppRoute
from shashki.learn.puzzles import Puzzle
from shashki.learn.schedule import Card
from shashki.store.core.ids import now
from shashki.web.screens.drill.parts import page_head
from shashki.web.screens.puzzles import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, empty_state, link

_MOST_LISTED = 24


async def open_mistakes(visit: Visit, training: Training) -> Screen:
    soonest = [(await training.find(n), c) for n, c in training.to_repeat()[:_MOST_LISTED]]
    visit.page.remember("", AppRoute.MISTAKES.address())
    return Mistakes(visit, training, [(puzzle, each) for puzzle, each in soonest if puzzle])


class Mistakes(Screen):
    def __init__(self, visit: Visit, training: Training, listed: list[tuple[Puzzle, Card]]) -> None:
        super().__init__(visit)
        self._training, self._listed = training, listed

    def title(self) -> str:
        return words.series(MISTAKES)

    def view(self) -> Html:
        about = _(
            "Blunders and missed shots from your coached and reviewed games come here, and so do"
            " puzzles that you got wrong. Each comes back at longer intervals until you know it."
        )
        head = page_head(AppRoute.PUZZLES.address(), _("Back to the puzzles"), self.title())
        if not self._listed:
            coach = link(_("Play with the coach"), AppRoute.PLAY_COACH.address(), kind="primary")
            return h(
                "div.page.wide", head, empty_state("i-repeat", _("Nothing to repeat"), about, coach)
            )
        due, unlisted = len(self._training.due()), len(self._training.to_repeat()) - _MOST_LISTED
        label = _("Repeat now: {count}").format(count=due)
        start = link(
            label, AppRoute.NEXT_PUZZLE.address(MISTAKES), kind="primary", image="i-repeat"
        )
        return h(
            "div.page.wide",
            head,
            h("p.hint", about),
            h("div.row", start if due else h("strong", _("Nothing to repeat today"))),
            h("div.ways", [self._row(*each) for each in self._listed]),
            unlisted > 0 and h("p.hint", _("More after these: {count}").format(count=unlisted)),
        )

    def _row(self, puzzle: Puzzle, schedule: Card) -> Html:
        days, position = schedule.days_left(now()), puzzle.position
        when = ngettext("Again in {count} day", "Again in {count} days", days).format(count=days)
        return card(
            _("From the puzzles") if puzzle.rating else _("From a game"),
            when if days > 0 else _("Ready to repeat"),
            AppRoute.PUZZLE.address(puzzle.id, in_=MISTAKES),
            diagram(position, position.turn),
        )
