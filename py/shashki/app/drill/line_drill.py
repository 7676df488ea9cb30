"""A task whose right lines are known. A wrong move is refuted by the engine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.jobs import drill as jobs
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.coach import Combination
from shashki.learn.lines import Solution, continuations
from shashki.rules import Move, Position


class LineDrill(Drill):
    """Without a `worker` nothing is refuted. `sequel` is played out once the task is solved."""

    def __init__(
        self,
        start: Position,
        lines: Sequence[Solution],
        changed: Callable[[], None],
        told: Callable[[Event], None],
        worker: WorkerClient | None = None,
        sequel: Solution = (),
    ) -> None:
        super().__init__(start, changed, told)
        self._lines, self._worker, self._sequel = lines, worker, sequel
        #: The answer to the wrong move, and whether it is still being looked for.
        self.refutation: Combination | None = None
        self.refuting = False

    def play(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        if move not in self.right_moves:
            self._push(move, Stage.WRONG)
            self.refutation, self.refuting = None, False
            self._told(Event.FAILED)
            if self._worker and self.game.position.legal_moves:
                self.refuting = True
                self._start(self._refute)
            return
        self._push(move, Stage.WAITING)
        if self._left:
            self._start(self._reply)
        else:
            self._solved()
            self._play_out(self._sequel)

    @property
    def solution(self) -> Solution:
        return (*self._left[0], *self._sequel)

    @property
    def right_moves(self) -> Sequence[Move]:
        return [line[0] for line in self._left]

    @property
    def _left(self) -> list[Solution]:
        return continuations(self._lines, self.game.moves)

    async def _reply(self) -> None:
        await self._pause()
        self._push(self._left[0][0], Stage.ASKING)
        if not self._left:
            self._solved()

    async def _refute(self) -> None:
        assert self._worker
        # The move is wrong whether or not the worker can say why.
        with suppress(WorkerError):
            self.refutation = await self._worker.ask(jobs.refutation(self.game))
            self._play_out(self.refutation.moves)
        self.refuting = False
