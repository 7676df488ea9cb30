"""Retrying the mistakes that a review found."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import quote

from shashki.app.analysis.analysis import is_blank
from shashki.app.analysis.opening import resumed
from shashki.app.analysis.retry import RetryRun
from shashki.app.analysis.reviewer import assessments_in
from shashki.app.coach.reviews import stored_review
from shashki.app.drill.drill import Stage
from shashki.app.drill.judged_drill import JudgedDrill
from shashki.rules import Color
from shashki.store.records.games.notes import tree_of
from shashki.web.board.view import View, arrow
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.screen import DrillScreen
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import action, empty_state, link


async def open_screen(visit: Visit) -> Screen:
    await visit.maintenance.before_library()
    saved, _place = await resumed(visit.store, visit.query.get("game", ""))
    side = Color.BLACK if visit.query.get("side") == Color.BLACK.value else Color.WHITE
    assessed = assessments_in(tree_of(saved), await stored_review(visit.store, saved.id))
    mistakes = [
        (n, move) for n, move in assessed.items() if move.rating.is_error and move.side is side
    ]
    back = "#/analysis" if is_blank(saved) else f"#/analysis?game={quote(saved.id, safe='')}"
    if not mistakes:
        return _NothingToRetry(visit, back)
    run = RetryRun(mistakes, saved.moves.draws, visit.worker, visit.page.refresh)
    return RetryScreen(visit, run, back)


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


class RetryScreen(DrillScreen):
    def __init__(self, visit: Visit, run: RetryRun, back: str) -> None:
        super().__init__(visit)
        self._run, self._back = run, back

    @property
    def drill(self) -> JudgedDrill:
        return self._run.drill

    def title(self) -> str:
        return _("Retry your mistakes")

    def board_view(self) -> View:
        view, drill = super().board_view(), self.drill
        if self._run.finished:
            return replace(view, movable=False)
        if drill.stage is Stage.ASKING and not drill.hint:
            return replace(view, marks=(arrow(self._run.mistake.move, "bad"),))
        if drill.stage is Stage.REVEALED and not view.last:
            return replace(view, marks=(arrow(self._run.mistake.best_move, "good"),))
        return view

    def view(self) -> Html:
        count = f"{self._run.index + 1} / {self._run.total}"
        return board_layout(
            self.title(),
            self.board.slot(),
            far=heading(self._back, _("Back to the analysis"), self.title(), count),
            status=self.status_line(),
            actions=self._actions(),
            panel=self.tools_panel(),
        )

    def state(self) -> Html:
        run, drill, mistake = self._run, self.drill, self._run.mistake
        gain = coach_words.gain(mistake.best)
        if run.finished:
            tally = _("You found {count} of {total}.").format(count=run.solved, total=run.total)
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
        return status(words.to_move(mistake.side), self.hint_text() or task)

    def close(self) -> None:
        self.drill.close()
        super().close()

    def on_next(self, _value: str) -> None:
        self._run.next()

    def _actions(self) -> Child:
        if self._run.finished:
            return _way_back(self._back)
        if self.drill.is_over:
            return self.main_button(done=True)
        solution = action(_("Best move"), "solution", "i-star")
        return self.skip_button(), self.hint_button(), solution, self.main_button(done=False)
