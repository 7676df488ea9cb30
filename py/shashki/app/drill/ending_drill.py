"""An ending to win or to hold against the tables."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.app.drill.drill import Drill, Event, Stage
from shashki.app.jobs import drill as jobs
from shashki.app.jobs.client import WorkerClient
from shashki.notation import parse_move
from shashki.rules import Move, Position

#: A draw that has been kept for so many moves counts as held.
MOVES_TO_HOLD = 10


class EndingDrill(Drill):
    """Every move that keeps the result is right."""

    def __init__(
        self,
        start: Position,
        changed: Callable[[], None],
        told: Callable[[Event], None],
        worker: WorkerClient,
        *,
        must_win: bool,
    ) -> None:
        super().__init__(start, changed, told)
        self._worker, self.must_win = worker, must_win
        #: By the tables, after the player's last move: the player's result (1, 0 or -1), the reply,
        #: and how many more moves the winner needs.
        self.result = int(must_win)
        self.reply = ""
        self.moves_to_end: int | None = None
        #: The player's last turn at which the result was known to be still there.
        self._safe_ply = 0

    def play(self, move: Move) -> None:
        if self.stage is Stage.ASKING:
            self._push(move, Stage.WAITING)
            self.reply, self.moves_to_end = "", None
            if not self._ended():
                self._start(self._answer)

    def ask_hint(self) -> None:
        self.retry()
        if self.stage is Stage.ASKING and self.hint:
            self._hint_at(self.hint)
        elif self.stage is Stage.ASKING:
            self.stage = Stage.WAITING
            self._start(self._find_hint)

    def retry(self) -> None:
        if self.stage is Stage.WRONG:
            self.moves_to_end, self.hint, self.hint_step = None, None, 0
            self.game = self.game.until(self._safe_ply)
        super().retry()

    async def _best(self) -> jobs.PerfectMove:
        return await self._worker.ask(jobs.perfect_move(self.game))

    async def _find_hint(self) -> None:
        self._hint_at(parse_move((await self._best()).move, self.game.position))
        self.stage = Stage.ASKING

    async def _answer(self) -> None:
        best, _ = await asyncio.gather(self._best(), self._pause())
        self.reply, verdict = best.move, best.verdict
        # Near a draw count's limit the tables may not settle it; play then shows.
        self.result = -verdict.result if verdict else self.result
        self.moves_to_end = (verdict.plies + 1) // 2 if verdict and verdict.plies else None
        if self.result < self.must_win:
            self._failed()
            self._play_out([self.reply])
            return
        self._push(parse_move(self.reply, self.game.position), Stage.ASKING)
        if self._ended():
            return
        if verdict:
            self._safe_ply = self.game.ply
        if not self.must_win and self.game.ply >= 2 * MOVES_TO_HOLD:
            self._solved()

    def _ended(self) -> bool:
        if outcome := self.game.outcome:
            winner = outcome.winner
            self.result = 0 if winner is None else 1 if winner is self.game.start.turn else -1
            if self.result < self.must_win:
                self._failed()
            else:
                self._solved()
        return bool(outcome)
