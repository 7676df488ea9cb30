"""Solving puzzles, one after another."""

from __future__ import annotations

from js import location

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.judged_drill import JudgedDrill
from shashki.app.drill.line_drill import LineDrill
from shashki.app.puzzles.puzzle_run import PuzzleRun, Series
from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RATED, STREAK, TODAY, Training
from shashki.app.today import PUZZLES_A_DAY
from shashki.coach import explain
from shashki.learn.puzzles import Puzzle
from shashki.web.platform.bundles import DownloadError
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.task_screen import TaskScreen
from shashki.web.screens.puzzles import words
from shashki.web.ui.celebration import success
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action


class PuzzleScreen(TaskScreen[PuzzleRun]):
    def __init__(self, visit: Visit, training: Training, puzzle: Puzzle, series: str) -> None:
        self._training, self._series = training, Series(training, series)
        super().__init__(visit, self._series, puzzle)

    def title(self) -> str:
        return words.series(self._series.name)

    def heading(self) -> Html:
        back = f"#/puzzles/{MISTAKES}" if self._series.name == MISTAKES else "#/puzzles"
        return heading(back, _("Back to the puzzles"), self.title(), self._note())

    def address(self) -> str:
        if self._series.name == STREAK:
            return f"#/puzzles/next/{STREAK}"
        return f"#/puzzles/{self.run.puzzle.id}?in={self._series.name}"

    def on_next(self, value: str) -> None:
        if self._series.name == DAILY or (self._series.name == TODAY and self._day_is_done):
            self._series.name = RATED
        if self._streak_is_over:
            self._training.run = []
        super().on_next(value)

    async def go_on_from(self, run: PuzzleRun) -> None:
        try:
            await super().go_on_from(run)
        except DownloadError:
            # That address says so, and offers another try.
            self.page.go(f"#/puzzles/next/{self._series.name}")

    def ran_out(self) -> None:
        if self._series.name == PATH:
            self.page.tell(_("You have walked the whole path!"))
        self.page.go(f"#/puzzles/{MISTAKES}" if self._series.name == MISTAKES else "#/puzzles")

    async def on_copy_link(self, _value: str) -> None:
        await copy_text(self, f"{location.href.partition('#')[0]}#/puzzles/{self.run.puzzle.id}")

    @property
    def _day_is_done(self) -> bool:
        return len(self._training.day_log.solved) >= PUZZLES_A_DAY

    @property
    def _streak_is_over(self) -> bool:
        return self._series.name == STREAK and self.run.first_event is Event.FAILED

    def _note(self) -> str:
        training, puzzle, gain = self._training, self.run.puzzle, self.run.gain
        path = [each.id for each in training.puzzles.path]
        if self._series.name == PATH and puzzle.id in path:
            return f"{path.index(puzzle.id) + 1} / {len(path)}"
        if self._series.name == MISTAKES:
            return self.left_note(training.due(), puzzle.id)
        if self._series.name == STREAK:
            return _("In a row: {count}").format(count=len(training.run))
        if self._series.name == TODAY:
            done = min(len(training.day_log.solved), PUZZLES_A_DAY)
            return _("{done} of {total}").format(done=done, total=PUZZLES_A_DAY)
        rating = _("Your rating: {rating}").format(rating=training.standing.rating)
        return f"{rating} ({gain:+})".replace("-", "−") if gain else rating

    def state(self) -> Html:
        if self.run.mistake and self.drill.stage is Stage.WAITING:
            return status(_("The coach is looking at your move…"), tone="busy")
        return super().state()

    def task(self) -> str:
        if mistake := self.run.mistake:
            text = _("{move} was played here. Find a better move.")
            return text.format(move=mistake.played)
        if self.drill.game.variant.no_move_wins:
            return _("This is giveaway: lose all your pieces, or get shut in.")
        return _("Find the one move that wins.")

    def solved(self) -> Html:
        run, drill, moral = self.run, self.drill, self.moral()
        if isinstance(drill, JudgedDrill) and drill.assessment:
            moral = _("The coach chose {move}.").format(move=run.line[0])
        if run.copied:
            note = _("You had seen the solution, so this does not count.")
            return status(_("That is how it goes"), note)
        if self._series.name == TODAY and self._day_is_done:
            return success(_("Today's puzzles are done!"), moral, grand=True)
        if run.clean or self._series.name == STREAK:
            return success(_("Solved!"), moral)
        return status(_("Solved, but not at once"), moral, tone="good")

    def wrong(self) -> Html:
        drill, training = self.drill, self._training
        if isinstance(drill, JudgedDrill):
            again = str(drill.game.moves[-1]) == drill.played
            why = coach_words.sentence(drill.assessment) if drill.assessment else ""
            return status(
                _("That is the move of the game") if again else _("Not this one"), why, tone="bad"
            )
        assert isinstance(drill, LineDrill)
        why = self.why_wrong() or _no_gain(drill)
        if not self._streak_is_over:
            return status(_("Not this one"), why, tone="bad")
        ended = _("The streak ends at {count}").format(count=len(training.run))
        return status(
            ended, why, _("Your best: {count}").format(count=training.best_run), tone="bad"
        )

    def moral(self) -> str:
        if self.run.mistake:
            return coach_words.gain(explain(self.drill.game.start, self.run.line))
        return super().moral()

    def actions(self) -> Child:
        drill, puzzle = self.drill, self.run.puzzle
        solution = action(_("Solution"), "solution", "i-eye", enabled=not drill.is_over)
        if self._streak_is_over:
            return solution, action(_("New streak"), "next", "i-flame", primary=True)
        if self._series.name == STREAK:
            return self.main_button(done=drill.is_over)
        if drill.is_over:
            return (
                self.analyse_link(),
                action(_("Start again"), "again", "i-rotate-ccw"),
                bool(puzzle.rating) and action(_("Link"), "copy_link", "i-link"),
                self.main_button(done=True),
            )
        return self.skip_button(), self.hint_button(), solution, self.main_button(done=False)

    def facts(self) -> dict[str, str]:
        puzzle, facts = self.run.puzzle, super().facts()
        if puzzle.rating:
            facts[_("Difficulty")] = str(puzzle.rating)
        # The themes would give the solution away.
        if puzzle.themes and self.drill.is_over:
            facts[_("Themes")] = ", ".join(map(words.series, puzzle.themes))
        return facts


def _no_gain(drill: LineDrill) -> str:
    if not (refutation := drill.refutation):
        return _("There is a better move.")
    text = _("After {move} comes {reply}, and there is no win.")
    return text.format(move=drill.game.moves[-1], reply=refutation.moves[0])
