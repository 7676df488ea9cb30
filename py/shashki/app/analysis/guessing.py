"""Guess the move: the player takes one side of a game, and the coach scores each try."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from shashki.app.board.playback import Playback
from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.coach import Assessment, Rating, Review
from shashki.coach.coach import RATING_NODES, STUDY_FACTOR
from shashki.coach.review_searches import open_at
from shashki.rules import Color, Game, Move, Position

FULL_POINTS = 3


class Guess(StrEnum):
    """How a try turned out. Each is one letter, so that all the tries fit in a short text."""

    SAME = "="
    SOUND = "+"
    INACCURATE = "~"
    WRONG = "-"
    #: The player asked for the move.
    SKIPPED = "?"

    @property
    def points(self) -> int:
        return {Guess.SAME: FULL_POINTS, Guess.SOUND: FULL_POINTS, Guess.INACCURATE: 1}.get(self, 0)


def choices_of(game: Game, side: Color) -> list[int]:
    """After how many plies that side had more than one move to choose from."""
    positions = enumerate(game.positions[:-1])
    return [ply for ply, each in positions if each.turn is side and len(each.legal_moves) > 1]


class Guessing:
    """Goes on after the tries in `record`, which an earlier visit made.

    The game's own moves keep the ratings of its `review`, where it has one.
    """

    def __init__(
        self,
        game: Game,
        side: Color,
        review: Review | None,
        worker: WorkerClient,
        changed: Callable[[], None],
        record: str = "",
    ) -> None:
        self.game, self.side, self._worker, self._changed = game, side, worker, changed
        self._plies = choices_of(game, side)
        self._reviewed = review.moves if review else ()
        if [each.move for each in self._reviewed] != [*map(str, game.moves[: len(self._reviewed)])]:
            self._reviewed = ()
        self.guesses = [Guess(each) for each in record if each in set(Guess)][: self.total]
        #: The player's move, from when it is made until the game goes on.
        self.tried: Move | None = None
        #: What the coach made of the latest try.
        self.assessment: Assessment | None = None
        #: The game's own move at the latest question that was answered in this visit.
        self.played: Move | None = None
        self.failed = False
        self._ply = self._next_ply
        self._playback: Playback | None = None
        self._led_here: Move | None = None
        self._work: asyncio.Future[None] | None = None
        self._prepare()

    @property
    def total(self) -> int:
        return len(self._plies)

    @property
    def points(self) -> int:
        return sum(guess.points for guess in self.guesses)

    @property
    def record(self) -> str:
        return "".join(self.guesses)

    @property
    def judging(self) -> bool:
        return bool(self.tried) and not self.assessment

    @property
    def moving_on(self) -> bool:
        return bool(self._playback and not self._playback.finished)

    @property
    def asking(self) -> bool:
        return not (self.tried or self.moving_on) and len(self.guesses) < self.total

    @property
    def finished(self) -> bool:
        return not (self.tried or self.moving_on or self.asking)

    @property
    def shown(self) -> tuple[Position, Move | None]:
        """The position on the board, and the move that led to it."""
        game, ply = self.game, self._ply
        if self.tried:
            return game.positions[ply].play(self.tried), self.tried
        if self._playback and self.moving_on:
            return self._playback.position, self._playback.last or self._led_here
        return game.positions[ply], game.moves[ply - 1] if ply else None

    def guess(self, move: Move) -> None:
        if self.asking:
            self._stop_work()
            self.tried, self.assessment, self.failed = move, None, False
            self._work = asyncio.ensure_future(self._judge(move))

    def skip(self) -> None:
        if self.asking:
            self.assessment, self.failed = None, False
            self._score(Guess.SKIPPED)
            self._play_on(self._ply + 1)

    def go_on(self) -> None:
        """After a try that the coach has remarked on, return to the game's own moves."""
        if self.tried and self.assessment:
            self._play_on(self._ply + (self.tried == self.played))

    def close(self) -> None:
        self._stop_work()
        if self._playback:
            self._playback.close()

    @property
    def _next_ply(self) -> int:
        done = len(self.guesses)
        return self._plies[done] if done < self.total else self.game.ply

    async def _judge(self, move: Move) -> None:
        same = move == self.game.moves[self._ply]
        try:
            if same and self._ply < len(self._reviewed):
                rated = self._reviewed[self._ply]
            else:
                rated = await self._worker.ask(jobs.rate(open_at(self.game, self._ply), str(move)))
        except WorkerError:
            self.tried, self.failed = None, True
        else:
            self.assessment = rated
            self._score(Guess.SAME if same else _by_rating(rated.rating))
            if same and not rated.rating.is_marked:
                self._work = None
                self.go_on()
        self._changed()

    def _score(self, guess: Guess) -> None:
        self.guesses.append(guess)
        self.played = self.game.moves[self._ply]

    def _play_on(self, ply: int) -> None:
        """Play the game's moves from there to the next question."""
        self.close()
        self.tried, self._ply = None, self._next_ply
        moves = map(str, self.game.moves[ply : self._ply])
        self._led_here = self.game.moves[ply - 1] if ply else None
        self._playback = Playback(self.game.positions[ply], moves, self._changed)
        self._prepare()

    def _prepare(self) -> None:
        """Weigh the next position while the player thinks, so that the try is rated at once."""

        async def study(game: Game) -> None:
            with suppress(WorkerError):
                await self._worker.ask(jobs.study(game, RATING_NODES * STUDY_FACTOR))

        if len(self.guesses) < self.total:
            self._work = asyncio.ensure_future(study(open_at(self.game, self._ply)))

    def _stop_work(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None


def _by_rating(rating: Rating) -> Guess:
    return Guess.WRONG if rating.is_error else Guess.INACCURATE if rating.is_marked else Guess.SOUND
