"""The puzzle race: its start, its board and clock, and its score with the misses."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from random import Random

from shashki.app.drill.drill import Event, Stage
from shashki.app.puzzles.race import SECONDS_A_MISS, Race, RacePhase
from shashki.app.puzzles.training import RACE, Training
from shashki.app.routes import AppRoute
from shashki.learn.puzzles import Puzzle
from shashki.rules import Position
from shashki.web.board.view import Mark, View
from shashki.web.platform.bundles import DownloadError
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.drill.parts import board_tile, heading, thumbnail
from shashki.web.screens.puzzles import words
from shashki.web.ui import words as game_words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, clock_text, status
from shashki.web.ui.read_aloud import ReadAloud
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import icon, link

_LOW_ON_TIME = 20


async def open_screen(visit: Visit) -> Screen:
    screen = RaceScreen(visit, await Training(site_puzzles(), visit.store, Random()).load())
    await screen.open_misses()
    return screen


class RaceScreen(Screen):
    def __init__(self, visit: Visit, training: Training) -> None:
        super().__init__(visit)
        self._training = training
        self._race = Race(
            training, visit.worker, self.page.refresh, lambda: self.page.run(self._next())
        )
        self._board = self.add(BoardPanel(visit, self._shown, self._race.play))
        self._speech = self.add(ReadAloud(visit, lambda: self._race.run))
        self._opened: dict[str, Puzzle] = {}
        self._tick: asyncio.TimerHandle | None = None
        self._not_downloaded = False
        #: A race that ended on an earlier visit is no news.
        self._old_race = self._race.state if self._race.phase is RacePhase.OVER else None
        #: The phase and the score at the last drawing, for the sounds.
        self._heard = self._race.phase, len(self._race.state.solved)

    def title(self) -> str:
        return words.series(RACE)

    @property
    def in_game(self) -> bool:
        return self._race.phase is RacePhase.RUNNING

    async def open_misses(self) -> None:
        """For their pictures. One that cannot be fetched is still among the repeats."""
        with suppress(DownloadError):
            for name in self._race.state.missed:
                if puzzle := await self._training.find(name):
                    self._opened[name] = puzzle

    def view(self) -> Html:
        best = self._training.best_race
        record = _("Your best: {count}").format(count=best) if best else ""
        board = self._board
        head = heading(AppRoute.PUZZLES.address(), _("Back to the puzzles"), self.title(), record)
        return board_layout(
            self.title(),
            board.view(),
            far=h("div.task-head", head, self._speech.button()),
            status=board.status_line(self._state()),
            near=self._score(),
            actions=self._actions(),
            panel=self._missed() or (h("div.tools", board.tools()), board.move_field()),
        )

    def drawn(self) -> None:
        race = self._race
        before, self._heard = self._heard, (race.phase, len(race.state.solved))
        if before[0] is RacePhase.RUNNING and race.phase is RacePhase.OVER:
            self.page.sound("end")
        elif self._heard[1] > before[1]:
            self.page.sound("crown")
        if self._tick:
            self._tick.cancel()
        if race.clock_runs:
            wait = race.seconds_left % 1 + 0.01
            self._tick = asyncio.get_event_loop().call_later(wait, self._second_passed)

    def visibility_changed(self) -> None:
        if not self.page.visible:
            self._race.pause()
        self.page.refresh()

    def close(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._race.pause()

    def _second_passed(self) -> None:
        self._race.check_time()
        self.page.refresh()

    async def _next(self) -> None:
        self._not_downloaded = False
        try:
            await self._race.next()
        except DownloadError:
            self._not_downloaded = True
        if run := self._race.run:
            self.page.flipped, self._opened[run.puzzle.id] = False, run.puzzle

    def _shown(self) -> View:
        """A pause hides the puzzle."""
        race = self._race
        if not race.run or race.phase is RacePhase.PAUSED:
            return View(Position.start())
        drill = race.run.drill
        position, last = drill.shown
        marks = (Mark((last.end,), "bad"),) if last and drill.stage is Stage.WRONG else ()
        asking = race.clock_runs and drill.stage is Stage.ASKING
        return View(position, last, asking, drill.game.start.turn, marks)

    def _score(self) -> Html:
        race, seconds = self._race, self._race.seconds_left
        solved = _("Solved: {count}").format(count=len(race.state.solved))
        missed = _("Misses: {count}").format(count=len(race.state.missed))
        return h(
            f"div.seat.race-score{'.active' * self.in_game}",
            h("strong", solved),
            h("span.hint", missed),
            h(f"span.clock{'.low' * (seconds < _LOW_ON_TIME)}", clock_text(seconds), role="timer"),
        )

    def _state(self) -> Html:
        race, run = self._race, self._race.run
        penalty = _("A wrong move or a skip costs {count} seconds.").format(count=SECONDS_A_MISS)
        if race.phase is RacePhase.READY:
            aim = _("Solve as many puzzles as you can. They grow harder.")
            return status(_("Three minutes"), aim, penalty)
        if race.phase is RacePhase.OVER:
            return self._result()
        if race.phase is RacePhase.PAUSED:
            failure = _("The next puzzle could not be downloaded. Check the connection.")
            return status(_("The race is paused"), failure * self._not_downloaded)
        if not run:
            return status(_("Get ready…"), tone="busy")
        if run.first_event is Event.SOLVED:
            return status(_("Solved!"), tone="good")
        if run.first_event:
            return status(_("A miss"), penalty, tone="bad")
        if run.drill.game.ply:
            return status(_("Right! Go on."), tone="good")
        return status(
            game_words.to_move(run.drill.game.start.turn), _("Find the one move that wins.")
        )

    def _result(self) -> Html:
        state = self._race.state
        score = _("Your score: {count}").format(count=len(state.solved))
        if len(state.solved) > state.to_beat and state != self._old_race:
            return success(_("A new best score!"), score, grand=True)
        return status(_("The race is over"), score)

    def _actions(self) -> Child:
        race = self._race
        if race.phase is RacePhase.READY:
            return action_button(_("Start the race"), "i-timer", race.start, primary=True)
        finish = action_button(_("Finish"), "i-flag", race.finish)
        if race.phase is RacePhase.PAUSED:
            return finish, action_button(_("Continue"), "i-play", race.resume, primary=True)
        if race.phase is RacePhase.RUNNING:
            skip = button(_("Skip"), race.skip, kind="stacked", image="i-skip-forward")
            return finish, skip
        left = self._training.misses_left
        again = action_button(_("New race"), "i-timer", race.start, primary=not left)
        if not left:
            return again
        label, address = _("Go over the misses"), _miss_address(left[0])
        return again, link(label, address, kind="stacked.primary", image="i-eye")

    def _missed(self) -> Child:
        state = self._race.state
        if self._race.phase is not RacePhase.OVER:
            return None
        done = h("span.number.done", icon("i-check"), role="img", aria_label=_("Done"))
        tiles = [
            board_tile(
                _miss_address(name),
                thumbnail(puzzle.fen, puzzle.variant),
                _("Miss {number}").format(number=number),
                corner=name in state.gone_over and done,
            )
            for number, name in enumerate(state.missed, 1)
            if (puzzle := self._opened.get(name))
        ]
        return bool(tiles) and h("ul.boards.race-misses", tiles)


def _miss_address(name: str) -> str:
    return AppRoute.PUZZLE.address(name, in_=RACE)
