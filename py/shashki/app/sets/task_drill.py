"""A trainer's task. A move that is in none of its lines is still right if it wins."""

from __future__ import annotations

from functools import partial

from shashki.app.drill.drill import Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.tasks import move_wins
from shashki.rules import Move


class TaskDrill(LineDrill):
    #: Whether the last move is waiting for the engine's word.
    judging = False

    def play(self, move: Move) -> None:
        known = move in [line[0] for line in self._left]
        if known or not self._worker or self.stage is not Stage.ASKING:
            super().play(move)
            return
        # Not `_push`, which would forget how much of the hint has been given.
        self.game.push(move)
        self.stage, self.judging = Stage.WAITING, True
        self._start(partial(self._judge, move))

    def reveal(self) -> None:
        if self.judging:
            self.stage, self.judging = Stage.STOPPED, False
        super().reveal()

    async def _judge(self, move: Move) -> None:
        assert self._worker
        try:
            wins = await self._worker.ask(move_wins(self.game.until(self.game.ply - 1), str(move)))
        finally:
            self.judging = False
        if wins:
            self.hint = None
            self._solved()
            return
        self.refutation, self.refuting = None, bool(self.game.position.legal_moves)
        self._failed()
        if self.refuting:
            self._changed()
            await self._refute()
