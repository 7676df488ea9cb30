"""Retrying the mistakes that a review found."""

from __future__ import annotations

from dataclasses import replace

from shashki.app.analysis.analysis import is_blank
from shashki.app.analysis.opening import resumed
from shashki.app.analysis.retry import GameMistakes
from shashki.app.analysis.reviewer import assessments_in
from shashki.app.coach.reviews import stored_review
from shashki.app.drill.drill import Stage
from shashki.app.drill.runner import DrillRunner
from shashki.app.routes import AppRoute
from shashki.rules import Color
from shashki.store.records.games.notes import tree_of
from shashki.web.board.view import View, arrow
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.drill_panel import DrillPanel
from shashki.web.screens.drill.parts import heading
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import empty_state, link


async def open_screen(visit: Visit) -> Screen:
    await visit.maintenance.before_library()
    saved, _place = await resumed(visit.store, visit.query.get("game", ""))
    side = Color.BLACK if visit.query.get("side") == Color.BLACK.value else Color.WHITE
    assessed = assessments_in(tree_of(saved), await stored_review(visit.store, saved.id))
    mistakes = [
        (n, move) for n, move in assessed.items() if move.rating.is_error and move.side is side
    ]
    back = (
        AppRoute.ANALYSIS.address() if is_blank(saved) else AppRoute.ANALYSIS.address(game=saved.id)
    )
    if not mistakes:
        return _NothingToRetry(visit, back)
    return RetryScreen(visit, GameMistakes(mistakes, saved.moves.draws), back)


def _way_back(address: str) -> Html:
    return link(_("Back to the analysis"), address, kind="primary", image="i-microscope")


class _NothingToRetry(Screen):
    def __init__(self, visit: Visit, back: str) -> None:
        super().__init__(visit)
        self._back = back

    def title(self) -> str:
        return _("No mistake to retry")

    def view(self) -> Html:
        text = _("Review a game, and its mistakes can be tried again here.")
        return empty_state("i-rotate-ccw", self.title(), text, _way_back(self._back))


class RetryScreen(Screen):
    def __init__(self, visit: Visit, mistakes: GameMistakes, back: str) -> None:
        super().__init__(visit)
        self._mistakes, self._back, self._finished = mistakes, back, False
        self._runner = DrillRunner(mistakes, 1, visit.worker, self.page.refresh)
        self._drill = self.add(DrillPanel(visit, self._runner, self._go_on, self._with_arrows))

    def title(self) -> str:
        return _("Retry your mistakes")

    def view(self) -> Html:
        count = f"{self._runner.task} / {self._mistakes.total}"
        head = heading(self._back, _("Back to the analysis"), self.title(), count)
        return self._drill.view(self.title(), head, self._state(), self._actions())

    async def _go_on(self) -> None:
        if not await self._runner.next():
            self._finished = True
            self._runner.again()

    def _with_arrows(self, view: View) -> View:
        _number, mistake, drill = self._runner.run
        if self._finished:
            return replace(view, movable=False)
        if drill.stage is Stage.ASKING and not drill.hint:
            return replace(view, marks=(arrow(mistake.move, "bad"),))
        if drill.stage is Stage.REVEALED and not view.last:
            return replace(view, marks=(arrow(mistake.best_move, "good"),))
        return view

    def _state(self) -> Html:
        _number, mistake, drill = self._runner.run
        gain, found, total = (
            coach_words.point(mistake),
            self._mistakes.solved,
            self._mistakes.total,
        )
        if self._finished:
            tally = _("You found {count} of {total}.").format(count=found, total=total)
            return status(_("That was the last one"), tally, tone="good")
        if drill.stage is Stage.WAITING:
            return status(_("The coach is looking at your move…"), tone="busy")
        if drill.stage is Stage.STOPPED:
            return status(_("The computer has stopped"), tone="bad")
        if drill.stage is Stage.REVEALED:
            return status(coach_words.better(mistake), gain)
        if drill.stage is Stage.SOLVED:
            other = drill.assessment and _("The coach chose {move}.").format(move=mistake.best_move)
            return success(_("Yes, that is better!"), other or gain)
        if drill.stage is Stage.WRONG:
            wrong = drill.assessment or mistake
            return status(coach_words.headline(wrong), coach_words.sentence(wrong), tone="bad")
        task = _("{move} was played here. Find a better move.").format(move=mistake.move)
        return status(words.to_move(mistake.side), self._drill.hint_text() or task)

    def _actions(self) -> Child:
        buttons = self._drill
        if self._finished:
            return _way_back(self._back)
        if self._runner.drill.is_over:
            return buttons.main_button()
        solution = action_button(_("Best move"), "i-star", buttons.reveal)
        return buttons.skip_button(), buttons.hint_button(), solution, buttons.main_button()
