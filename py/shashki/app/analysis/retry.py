"""Playing again, one by one, the positions in which a game's mistakes were made."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from enum import Enum, auto

from shashki.app.analysis.evaluation import game_at
from shashki.app.jobs.thinker import Thinker, ThinkerError
from shashki.coach import Assessment, Rating
from shashki.rules import Draws, Game, Move, Node


class Stage(Enum):
    ASKING = auto()
    JUDGING = auto()
    WRONG = auto()
    RIGHT = auto()
    SHOWN = auto()
    FAILED = auto()
    FINISHED = auto()


class Retry:
    """`mistakes` pairs each move's node with what the review said of it. Any good move is right."""

    def __init__(
        self,
        mistakes: Sequence[tuple[Node, Assessment]],
        draws: Draws,
        thinker: Thinker,
        changed: Callable[[], None],
    ) -> None:
        self._mistakes, self._draws = mistakes, draws
        self._thinker, self._changed = thinker, changed
        self._task: asyncio.Future[None] | None = None
        self._solved: set[int] = set()
        self._revealed: set[int] = set()
        self.index, self.total = 0, len(mistakes)
        self.ask()

    @property
    def solved(self) -> int:
        return len(self._solved)

    @property
    def mistake(self) -> Assessment:
        return self._mistakes[self.index][1]

    @property
    def game(self) -> Game:
        """The game just before the mistake."""
        node = self._mistakes[self.index][0]
        game = game_at(node.parent or node, self._draws)
        return Game(game.position, draws=self._draws) if game.outcome else game

    def ask(self) -> None:
        self.close()
        self.stage = Stage.ASKING
        #: The player's try, and what the coach makes of it unless it is the review's best move.
        self.tried: Move | None = None
        self.assessment: Assessment | None = None

    def play(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        self.tried = move
        if str(move) == self.mistake.best_move:
            self._settle(right=True)
        elif str(move) == self.mistake.move:
            self.assessment = self.mistake
            self._settle(right=False)
        else:
            self.stage = Stage.JUDGING
            self._task = asyncio.ensure_future(self._judge(move))

    def reveal(self) -> None:
        self.ask()
        self._revealed.add(self.index)
        self.stage = Stage.SHOWN

    def next(self) -> None:
        self.ask()
        if self.index + 1 < self.total:
            self.index += 1
        else:
            self.stage = Stage.FINISHED

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def _settle(self, *, right: bool) -> None:
        self.stage = Stage.RIGHT if right else Stage.WRONG
        if right and self.index not in self._revealed:
            self._solved.add(self.index)

    async def _judge(self, move: Move) -> None:
        options = {"move": str(move)}
        try:
            data = await self._thinker.ask("coach.rate", self.game, options, bundle="coach")
        except ThinkerError:
            self.stage = Stage.FAILED
        else:
            self.assessment = Assessment.from_dict(data)
            self._settle(right=self.assessment.rating in (Rating.BEST, Rating.GOOD))
        self._changed()
