"""The puzzle race: as many as the player can solve in three minutes."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from shashki.app.drill.drill import Event
from shashki.app.jobs.client import WorkerClient
from shashki.app.puzzles.puzzle_run import PuzzleRun
from shashki.app.puzzles.training import Training
from shashki.learn.puzzles import Puzzle
from shashki.rules import Move
from shashki.store.records.puzzle_runs import RaceState

#: So that guessing does not pay.
SECONDS_A_MISS = 10
#: How long the last move of a puzzle stays on the board, with the clock stopped.
_SECONDS_BETWEEN = 0.8


class RacePhase(Enum):
    #: No race has been run yet.
    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


class Race:
    """The clock runs only while a puzzle is on the board and undecided. Nothing is rated.

    It opens paused. `wanted` is called when `next` is due, which may have to fetch a puzzle.
    """

    def __init__(
        self,
        training: Training,
        worker: WorkerClient,
        changed: Callable[[], None],
        wanted: Callable[[], None],
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        self._training, self._worker, self._timer = training, worker, timer
        self._changed, self._wanted = changed, wanted
        #: The puzzle on the board; after the end, the last one.
        self.run: PuzzleRun | None = None
        self._running = False
        #: When the clock was started; None while it stands.
        self._since: float | None = None
        self._interval: asyncio.TimerHandle | None = None

    @property
    def state(self) -> RaceState:
        return self._training.race or RaceState()

    @property
    def phase(self) -> RacePhase:
        if not self._training.race:
            return RacePhase.READY
        if not self.state.seconds_left:
            return RacePhase.OVER
        return RacePhase.RUNNING if self._running else RacePhase.PAUSED

    @property
    def clock_runs(self) -> bool:
        return self._since is not None

    @property
    def seconds_left(self) -> float:
        spent = 0 if self._since is None else self._timer() - self._since
        return max(0, self.state.seconds_left - spent)

    def start(self) -> None:
        self.pause()
        self._training.keep_race(RaceState(to_beat=self._training.best_race))
        self.resume()

    def resume(self) -> None:
        if self.phase is RacePhase.PAUSED:
            self._running, self.run = True, None
            self._wanted()

    async def next(self) -> None:
        """Put the next puzzle on the board. If it cannot be had, the race is paused."""
        before = self.run
        try:
            puzzle = await self._training.next_in_race()
        except Exception:
            self.pause()
            raise
        if self.phase is RacePhase.RUNNING and self.run is before:
            self._begin(puzzle)

    def play(self, move: Move) -> None:
        self.check_time()
        if self.run and self.clock_runs:
            self.run.drill.play(move)
            self._note_result()

    def skip(self) -> None:
        """It counts as a miss."""
        self.check_time()
        if self.run and self.clock_runs:
            self.run.give_up()
            self._note_result()

    def check_time(self) -> None:
        if self.clock_runs and not self.seconds_left:
            self.pause()

    def finish(self) -> None:
        self.pause()
        self._training.keep_race(replace(self.state, seconds_left=0))

    def pause(self) -> None:
        """A puzzle that was begun starts again when the race goes on."""
        self._stop_clock()
        self._running = False
        if self._interval:
            self._interval.cancel()
        if self.run:
            self.run.drill.close()

    def _begin(self, puzzle: Puzzle) -> None:
        self._training.keep_race(replace(self.state, current=puzzle.id))
        self.run = PuzzleRun(puzzle, self._training, self._worker, self._replied, in_race=True)
        self._since = self._timer()

    def _replied(self) -> None:
        self.check_time()
        self._note_result()
        self._changed()

    def _stop_clock(self, penalty: int = 0) -> None:
        if self.clock_runs:
            left, self._since = max(0, self.seconds_left - penalty), None
            self._training.keep_race(replace(self.state, seconds_left=left))

    def _note_result(self) -> None:
        if not (self.run and self.run.first_event and self.clock_runs):
            return
        name, solved = self.run.puzzle.id, self.run.first_event is Event.SOLVED
        self._stop_clock(0 if solved else SECONDS_A_MISS)
        state = replace(self.state, current="")
        if solved:
            self._training.keep_race(replace(state, solved=(*state.solved, name)))
        else:
            self._training.keep_race(replace(state, missed=(*state.missed, name)))
        if state.seconds_left:
            self._interval = asyncio.get_event_loop().call_later(_SECONDS_BETWEEN, self._wanted)
