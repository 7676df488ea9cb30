"""The position before a mistake. Any move that the coach rates best or good is right."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerClient
from shashki.coach import Assessment, Rating
from shashki.learn.lines import Solution, read_line
from shashki.rules import Game, Move


class JudgedDrill(Drill):
    def __init__(
        self,
        before: Game,
        mistake: Assessment,
        changed: Callable[[], None],
        told: Callable[[Event], None],
        worker: WorkerClient,
    ) -> None:
        super().__init__(before.position, changed, told)
        self._before, self.mistake, self._worker = before, mistake, worker
        #: What the coach makes of the player's try, unless that is the best move.
        self.assessment: Assessment | None = None

    @property
    def solution(self) -> Solution:
        return read_line(self.game.start, self.mistake.best.moves)

    def play(self, move: Move) -> None:
        if self.stage is Stage.ASKING:
            self._push(move, Stage.WAITING)
            self.assessment = None
            if str(move) == self.mistake.best_move:
                self._solved()
            else:
                self._start(lambda: self._judge(str(move)))

    def reveal(self) -> None:
        self.game = self.game.until(0)
        super().reveal()

    async def _judge(self, move: str) -> None:
        self.assessment = assessment = (
            self.mistake
            if move == self.mistake.move
            else await self._worker.ask(jobs.rate(self._before, move))
        )
        if assessment.rating in (Rating.BEST, Rating.GOOD):
            self._solved()
        else:
            self._failed()
            self._play_out(assessment.refutation.moves if assessment.refutation else ())
