"""Uses the player's thinking time: for a review that is ready at the game's end, and for Master."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from shashki.app.coach.review_team import review_team
from shashki.app.coach.reviews import MOST_PLIES, is_reviewed_unasked, keep_review, make_review
from shashki.app.jobs import play
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.ladder import LADDER
from shashki.store.core.store import Store
from shashki.store.records.games.record import GameRecord, Mode

#: The last move is still being animated.
_SECONDS_TO_SETTLE = 0.4


def _master_waits(saved: GameRecord) -> bool:
    """In a coached game the coach has that time."""
    computer = saved.play.computer
    return saved.mode is Mode.COMPUTER and bool(computer and computer.strength >= LADDER["master"])


class ReviewAhead:
    """`may_work` says whether the battery allows it."""

    def __init__(
        self, store: Store, worker: WorkerClient, may_work: Callable[[], Awaitable[bool]]
    ) -> None:
        self._store, self._worker, self._may_work = store, worker, may_work
        self._task: asyncio.Future[None] | None = None
        self._following: object = None

    def follow(self, saved: GameRecord, *, idle: bool) -> None:
        """Call it after every change. It is `idle` while nobody waits for the computer."""
        wanted = idle and saved.game.ply <= MOST_PLIES and (saved.moves, bool(saved.ending))
        if wanted != self._following:
            self.stop()
            self._following = wanted
            if wanted:
                self._task = asyncio.ensure_future(self._work(saved))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._following = None

    async def _work(self, saved: GameRecord) -> None:
        # Nobody has asked for this, so a failure is left for the review itself to meet.
        with suppress(WorkerError):
            if not await self._may_work():
                return
            if not saved.ending:
                await asyncio.sleep(_SECONDS_TO_SETTLE)
                await review_team(self._worker).think_ahead(saved.game)
                if _master_waits(saved):
                    await self._worker.ask(play.ponder(saved.game))
            elif is_reviewed_unasked(saved) and not (
                saved.review and saved.review.plies == saved.game.ply
            ):
                review = await make_review(self._store, self._worker, saved, saved.game)
                await keep_review(self._store, saved, review)
