"""A task on the board: the player moves, and is answered."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from enum import Enum, auto

from shashki.app.board.playback import Playback
from shashki.app.jobs.client import WorkerError
from shashki.learn.lines import Solution
from shashki.rules import Game, Move, Position

HINT_STEPS = 2
_SECONDS_TO_REPLY, _SECONDS_A_CAPTURE = 0.45, 0.28


class Stage(Enum):
    ASKING = auto()
    #: The other side is about to move.
    WAITING = auto()
    #: A wrong move stands on the board until `retry`.
    WRONG = auto()
    SOLVED = auto()
    #: The player asked for the solution.
    REVEALED = auto()
    #: The worker failed, and the task cannot go on without it.
    STOPPED = auto()


class Event(Enum):
    """What happened, for the player's record."""

    HINTED = auto()
    FAILED = auto()
    SOLVED = auto()


class Drill:
    """The side to move at the start is the player's."""

    def __init__(
        self, start: Position, changed: Callable[[], None], told: Callable[[Event], None]
    ) -> None:
        self.game = Game(start, play_on=True)
        self.stage = Stage.ASKING
        #: The move to hint at, and how much of it is shown: 1 is the piece, 2 the move.
        self.hint: Move | None = None
        self.hint_step = 0
        self._changed, self._told = changed, told
        self._playback: Playback | None = None
        self._work: asyncio.Future[None] | None = None

    def play(self, move: Move) -> None:
        raise NotImplementedError

    @property
    def solution(self) -> Solution:
        """The right play from the position being asked about."""
        raise NotImplementedError

    @property
    def right_moves(self) -> Sequence[Move]:
        """The moves that are known to be right in the position being asked about."""
        return self.solution[:1]

    def ask_hint(self) -> None:
        self.retry()
        if self.stage is Stage.ASKING:
            self._hint_at(self.solution[0])

    def reveal(self) -> None:
        """Give up, and see the solution."""
        self.retry()
        if not self.is_over:
            self.close()
            self.stage, self.hint = Stage.REVEALED, None
            self._told(Event.FAILED)
            self._play_out(self.solution)

    @property
    def shown(self) -> tuple[Position, Move | None]:
        """The position on the board, and the move that led to it."""
        if self._playback and self._playback.last:
            return self._playback.position, self._playback.last
        return self.game.position, self.game.moves[-1] if self.game.ply else None

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.REVEALED)

    def retry(self) -> None:
        """Take back the move that was wrong, or that could not be answered."""
        if self.stage in (Stage.WRONG, Stage.STOPPED):
            self.close()
            self.game, self.stage = self.game.until(self.game.ply // 2 * 2), Stage.ASKING

    def close(self) -> None:
        if self._work:
            self._work.cancel()
        if self._playback:
            self._playback.close()
        self._work = self._playback = None

    def _push(self, move: Move, stage: Stage) -> None:
        self.game.push(move)
        self.stage = stage
        if stage is not Stage.WRONG:
            self.hint, self.hint_step = None, 0

    def _hint_at(self, move: Move) -> None:
        self.hint, self.hint_step = move, min(self.hint_step + 1, HINT_STEPS)
        self._told(Event.HINTED)

    def _solved(self) -> None:
        self.stage = Stage.SOLVED
        self._told(Event.SOLVED)

    def _failed(self) -> None:
        self.stage = Stage.WRONG
        self._told(Event.FAILED)

    def _play_out(self, moves: Iterable[object]) -> None:
        self._playback = Playback(self.game.position, map(str, moves), self._changed)

    async def _pause(self) -> None:
        """Long enough to see the player's own move land."""
        captured = len(self.game.moves[-1].captured)
        await asyncio.sleep(_SECONDS_TO_REPLY + _SECONDS_A_CAPTURE * captured)

    def _start(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except WorkerError:
                self.stage = Stage.STOPPED
            self._changed()

        self.close()
        self._work = asyncio.ensure_future(guarded())
