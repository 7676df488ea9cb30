"""Solving puzzles, one after another."""

from __future__ import annotations

from urllib.parse import urlencode

from js import location

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.puzzles.puzzle_run import PuzzleRun
from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RATED, Training
from shashki.coach import explain
from shashki.learn.puzzles import Puzzle
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.drill.screen import DrillScreen, punishment
from shashki.web.screens.puzzles import words
from shashki.web.ui import words as game_words
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, link


class PuzzleScreen(DrillScreen):
    def __init__(self, visit: Visit, training: Training, puzzle: Puzzle, series: str) -> None:
        super().__init__(visit)
        self._training, self._series = training, series
        self._begin(puzzle)
        self.wake_worker("drill")

    @property
    def drill(self) -> LineDrill:
        return self._run.drill

    def title(self) -> str:
        return words.series(self._series)

    def view(self) -> Html:
        back = f"#/puzzles/{MISTAKES}" if self._series == MISTAKES else "#/puzzles"
        return board_layout(
            self.title(),
            self.board.slot(),
            far=heading(back, _("Back to the puzzles"), self.title(), self._note()),
            status=self.status_line(),
            actions=self._actions(),
            panel=self.tools_panel(h("dl.contents.facts", self._facts())),
        )

    def close(self) -> None:
        self.drill.close()
        super().close()

    def on_again(self, _value: str) -> None:
        self.drill.close()
        self._begin(self._run.puzzle)

    def on_next(self, _value: str) -> None:
        if self._series == DAILY:
            self._series = RATED
        self.page.run(self._go_on_from(self._run))

    async def on_copy_link(self, _value: str) -> None:
        await copy_text(self, f"{location.href.partition('#')[0]}#/puzzles/{self._run.puzzle.id}")

    async def _go_on_from(self, run: PuzzleRun) -> None:
        puzzle = await self._training.next_in(self._series, run.puzzle.id)
        if run is not self._run:
            return  # An earlier tap has gone on already.
        if puzzle:
            self.drill.close()
            self.page.flipped = False
            self._begin(puzzle)
        elif self._series == MISTAKES:
            self.page.go(f"#/puzzles/{MISTAKES}")
        else:
            self.page.tell(_("You have walked the whole path!"))
            self.page.go("#/puzzles")

    def _begin(self, puzzle: Puzzle) -> None:
        self._run = PuzzleRun(puzzle, self._training, self.visit.worker, self.page.refresh)
        self.page.remember("", f"#/puzzles/{puzzle.id}?in={self._series}")

    def _note(self) -> str:
        path, puzzle, gain = self._training.puzzles.path, self._run.puzzle, self._run.gain
        if self._series == PATH and puzzle in path:
            return f"{path.index(puzzle) + 1} / {len(path)}"
        if self._series == MISTAKES:
            return _("Left: {count}").format(count=len(self._training.due()))
        rating = _("Your rating: {rating}").format(rating=self._training.standing.rating)
        return f"{rating} ({gain:+})".replace("-", "−") if gain else rating

    def state(self) -> Html:
        run, drill = self._run, self.drill
        if drill.stage is Stage.WRONG:
            if drill.refuting:
                return status(_("Not this one"), _("Looking for the answer to it…"), tone="bad")
            return status(_("Not this one"), punishment(drill) or self._no_gain(), tone="bad")
        if drill.stage is Stage.REVEALED:
            return status(_("The solution"), " ".join(run.puzzle.line), self._moral())
        if drill.stage is Stage.SOLVED:
            clean = run.first_event is Event.SOLVED
            return status(
                _("Solved!") if clean else _("Solved, but not at once"), self._moral(), tone="good"
            )
        if drill.game.ply:
            return status(_("Right! Go on."), self.hint_text(), tone="good")
        task = _("Find the one move that wins.")
        if run.mistake:
            task = _("In the game {move} was played. Find a better move.").format(
                move=run.mistake.played
            )
        return status(game_words.to_move(drill.game.start.turn), self.hint_text() or task)

    def _no_gain(self) -> str:
        if not (refutation := self.drill.refutation):
            return _("There is a better move.")
        text = _("After {move} comes {reply}, and there is no win.")
        if self._run.mistake:
            text = _("After {move} comes {reply}. There is a better move.")
        return text.format(move=self.drill.game.moves[-1], reply=refutation.moves[0])

    def _moral(self) -> str:
        return coach_words.gain(explain(self.drill.game.start, self._run.line))

    def _actions(self) -> Child:
        drill, puzzle = self.drill, self._run.puzzle
        if drill.is_over:
            query = urlencode({"fen": puzzle.fen, "variant": puzzle.variant}, safe=":,")
            return (
                link(_("Analyse"), f"#/analysis?{query}", kind="stacked", image="i-microscope"),
                action(_("Start again"), "again", "i-rotate-ccw"),
                bool(puzzle.rating) and action(_("Link"), "copy_link", "i-link"),
                self.main_button(done=True),
            )
        solution = action(_("Solution"), "solution", "i-eye")
        return self.skip_button(), self.hint_button(), solution, self.main_button(done=False)

    def _facts(self) -> Child:
        puzzle = self._run.puzzle
        facts = {_("Game"): game_words.variant(self.drill.game.variant)}
        if puzzle.rating:
            facts[_("Puzzle")] = puzzle.id
            facts[_("Difficulty")] = str(puzzle.rating)
        # The themes would give the solution away.
        if puzzle.themes and self.drill.is_over:
            facts[_("Themes")] = ", ".join(map(words.series, puzzle.themes))
        return [(h("dt", name), h("dd", value)) for name, value in facts.items()]
