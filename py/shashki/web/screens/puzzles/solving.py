"""Solving puzzles, one after another."""

from __future__ import annotations

from js import location

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.judged_drill import JudgedDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.drill.runner import DrillRunner
from shashki.app.puzzles.puzzle_run import Series
from shashki.app.puzzles.training import MISTAKES, PATH, RACE, STREAK, TODAY
from shashki.app.routes import AppRoute
from shashki.app.today import PUZZLES_A_DAY
from shashki.coach import explain
from shashki.learn.puzzles import Puzzle
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.puzzle_panel import PuzzlePanel
from shashki.web.screens.puzzles import words
from shashki.web.ui.celebration import success
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.controls import action_button
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Screen, Visit


class PuzzleScreen(Screen):
    def __init__(self, visit: Visit, series: Series, puzzle: Puzzle) -> None:
        super().__init__(visit)
        self._training, self._series = series.training, series
        self._runner = runner = DrillRunner(series, puzzle, visit.worker, self.page.refresh)
        self._puzzle = self.add(
            PuzzlePanel(visit, runner, self._address, self._ran_out, not_downloaded=self._reopen)
        )

    def title(self) -> str:
        return words.series(self._series.name)

    def view(self) -> Html:
        head = heading(self._list_address, _("Back to the puzzles"), self.title(), self._note())
        return self._puzzle.view(self.title(), head, self._state(), self._actions(), self._facts())

    @property
    def _list_address(self) -> str:
        lists = {MISTAKES: AppRoute.MISTAKES, RACE: AppRoute.RACE}
        return lists.get(self._series.name, AppRoute.PUZZLES).address()

    def _address(self) -> str:
        if self._series.name == STREAK:
            return AppRoute.NEXT_PUZZLE.address(STREAK)
        return AppRoute.PUZZLE.address(self._runner.task.id, in_=self._series.name)

    def _reopen(self) -> None:
        """That address says that the download failed, and offers another try."""
        self.page.go(AppRoute.NEXT_PUZZLE.address(self._series.name))

    def _ran_out(self) -> None:
        if self._series.name == PATH:
            self.page.tell(_("You have walked the whole path!"))
        self.page.go(self._list_address)

    async def _copy_link(self) -> None:
        address = AppRoute.PUZZLE.address(self._runner.task.id)
        await copy_text(self.page, location.href.partition("#")[0] + address)

    def _note(self) -> str:
        training, puzzle, gain = self._training, self._runner.task, self._runner.run.gain
        path = [each.id for each in training.puzzles.path]
        if self._series.name == PATH and puzzle.id in path:
            return f"{path.index(puzzle.id) + 1} / {len(path)}"
        if self._series.name == MISTAKES:
            return self._puzzle.drill.left_note(training.due(), puzzle.id)
        if self._series.name == RACE:
            return self._puzzle.drill.left_note(training.misses_left, puzzle.id)
        if self._series.name == STREAK:
            run = self._runner.run
            count = run.run_before if run.ended_streak else len(training.run)
            return _("In a row: {count}").format(count=count)
        if self._series.name == TODAY:
            done = min(len(training.day_log.solved), PUZZLES_A_DAY)
            return _("{done} of {total}").format(done=done, total=PUZZLES_A_DAY)
        rating = _("Your rating: {rating}").format(rating=training.standing.rating)
        return f"{rating} ({gain:+})".replace("-", "−") if gain else rating

    def _state(self) -> Html:
        stage = self._runner.drill.stage
        if self._runner.run.mistake and stage is Stage.WAITING:
            return status(_("The coach is looking at your move…"), tone="busy")
        if stage in (Stage.SOLVED, Stage.WRONG):
            return self._solved() if stage is Stage.SOLVED else self._wrong()
        return self._puzzle.state(self._task(), self._moral)

    def _task(self) -> str:
        if mistake := self._runner.run.mistake:
            text = _("{move} was played here. Find a better move.")
            return text.format(move=mistake.played)
        if self._runner.drill.game.variant.no_move_wins:
            return _("This is giveaway: lose all your pieces, or get shut in.")
        return _("Find the one move that wins.")

    def _solved(self) -> Html:
        run, drill, moral = self._runner.run, self._runner.drill, self._moral()
        if isinstance(drill, JudgedDrill) and drill.assessment:
            moral = _("The coach chose {move}.").format(move=run.line[0])
        if run.copied:
            note = _("You had seen the solution, so this does not count.")
            return status(_("That is how it goes"), note)
        if self._series.day_is_done:
            return success(_("Today's puzzles are done!"), moral, grand=True)
        at_once = self._series.name == RACE and run.first_event is Event.SOLVED
        if run.clean or at_once or self._series.name == STREAK:
            return success(_("Solved!"), moral)
        return status(_("Solved, but not at once"), moral, tone="good")

    def _wrong(self) -> Html:
        drill, training = self._runner.drill, self._training
        if isinstance(drill, JudgedDrill):
            again = str(drill.game.moves[-1]) == drill.played
            why = coach_words.sentence(drill.assessment) if drill.assessment else ""
            return status(
                _("That is the move of the game") if again else _("Not this one"), why, tone="bad"
            )
        assert isinstance(drill, LineDrill)
        why = self._puzzle.why_wrong() or _no_gain(drill)
        if not self._runner.run.ended_streak:
            return status(_("Not this one"), why, tone="bad")
        ended = _("The streak ends at {count}").format(count=self._runner.run.run_before)
        return status(
            ended, why, _("Your best: {count}").format(count=training.best_run), tone="bad"
        )

    def _moral(self) -> str:
        if self._runner.run.mistake:
            return coach_words.gain(explain(self._runner.drill.game.start, self._runner.run.line))
        return self._puzzle.moral()

    def _actions(self) -> Child:
        panel, buttons, over = self._puzzle, self._puzzle.drill, self._runner.drill.is_over
        solution, main = panel.solution_button(enabled=not over), buttons.main_button()
        if self._runner.run.ended_streak:
            return solution, action_button(_("New streak"), "i-flame", buttons.next, primary=True)
        if self._series.name == STREAK:
            return main
        if not over:
            return buttons.skip_button(), buttons.hint_button(), solution, main
        copy = bool(self._runner.task.rating) and action_button(
            _("Link"), "i-link", self._copy_link
        )
        again = action_button(_("Start again"), "i-rotate-ccw", self._runner.again)
        return panel.analyse_link(), again, copy, main

    def _facts(self) -> dict[str, str]:
        puzzle, facts = self._runner.task, {}
        if puzzle.rating:
            facts[_("Difficulty")] = str(puzzle.rating)
        # The themes would give the solution away.
        if puzzle.themes and self._runner.drill.is_over:
            facts[_("Themes")] = ", ".join(map(words.series, puzzle.themes))
        return facts


def _no_gain(drill: LineDrill) -> str:
    if not (refutation := drill.refutation):
        return _("There is a better move.")
    text = _("After {move} comes {reply}, and there is no win.")
    return text.format(move=drill.game.moves[-1], reply=refutation.moves[0])
