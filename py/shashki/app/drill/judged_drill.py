"""The position before a mistake. Any move that the coach rates best or good is right."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerClient
from shashki.coach import Assessment
from shashki.learn.lines import Solution, read_line
from shashki.rules import Game, Move


class JudgedDrill(Drill):
    """`best` is the coach's line. `played` is the mistake, which is wrong whatever it says now.

    `verdict` is what the coach said of the mistake, if that is known. It is not rated again.
    """

    def __init__(
        self,
        before: Game,
        best: Sequence[str],
        played: str,
        changed: Callable[[], None],
        told: Callable[[Event], None],
        worker: WorkerClient,
        verdict: Assessment | None = None,
    ) -> None:
        super().__init__(before.position, changed, told)
        self._before, self._best, self.played, self._worker = before, best, played, worker
        self._verdict = verdict
        #: What the coach makes of the player's try, unless that is the best move.
        self.assessment: Assessment | None = None

    @property
    def solution(self) -> Solution:
        return read_line(self.game.start, self._best)

    def play(self, move: Move) -> None:
        if self.stage is Stage.ASKING:
            self._push(move, Stage.WAITING)
            self.assessment = None
            if move == self.solution[0]:
                self._solved()
                self._play_out(self._best[1:])
            else:
                self._start(lambda: self._judge(str(move)))

    def reveal(self) -> None:
        self.game = self.game.until(0)
        super().reveal()

    async def _judge(self, move: str) -> None:
        if self._verdict and move == self.played:
            assessment = self._verdict
        else:
            assessment = await self._worker.ask(jobs.rate(self._before, move))
        sound = not assessment.rating.is_marked
        self.assessment = None if sound and move == self.played else assessment
        if sound and self.assessment:
            self._solved()
        else:
            self._failed()
            # A reason that tells of the best line is not shown, since that is the answer.
            line = assessment.why.moves
            self._play_out(line[1:] if line[0] == move else ())
