"""Shares the searches of a review among workers, and begins them while the game is played."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import islice

from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.coach import Assessment, Review
from shashki.coach.coach import RATING_NODES
from shashki.coach.game_review import review_of
from shashki.coach.review_plan import Answers, Question, ReviewPlan
from shashki.rules import Game

NODES = RATING_NODES
#: Fewer open questions than this are answered before another worker would have started.
_WORTH_SHARING = 14
#: An extra worker waits this long for the next review, and then gives its memory back.
_LINGER_SECONDS = 5


class ReviewInProgress:
    def __init__(self, plan: ReviewPlan) -> None:
        self.plan = plan
        self.rough: tuple[int, ...] = ()
        self._taken: set[Question] = set()
        self._answered = asyncio.Event()

    @property
    def graph(self) -> tuple[float, ...]:
        """Empty until the rough look is in."""
        return self.plan.graph(self.rough) if self.rough else ()

    @property
    def rated(self) -> list[Assessment]:
        return self.plan.rated()

    async def work(self, worker: WorkerClient, changed: Callable[[], None], *, slices: int) -> None:
        """Answer questions until none is left. One that this worker fails at is open again."""
        plan = self.plan
        # The tables change a review. It waits for them, so that every device gives the same result.
        await worker.ask(jobs.look_for_tables(plan.game))
        await worker.wait_for_data()
        while next(plan.questions(), None):
            if not (question := next((q for q in plan.questions() if q not in self._taken), None)):
                await self._answered.wait()
                continue
            self._taken.add(question)
            try:
                plan.answers.add(
                    question, await worker.ask(jobs.answer(plan.game, question, slices))
                )
            finally:
                self._taken.remove(question)
                self._answered.set()
                self._answered.clear()
            changed()


class ReviewTeam:
    """Makes one review at a time, and remembers the answers about the last game."""

    def __init__(self, worker: WorkerClient) -> None:
        self._worker, self._answers = worker, Answers()
        self._helpers = [worker.another() for _ in range(worker.most_workers - 1)]
        self._dismissal: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()

    async def think_ahead(self, game: Game) -> None:
        """Do what a review of the game so far would, in short slices. Raises `WorkerError`."""
        async with self._turn:
            plan = ReviewPlan(game, NODES, self._answers, ongoing=True)
            await ReviewInProgress(plan).work(self._worker, lambda: None, slices=1)

    async def wait_until_idle(self) -> None:
        async with self._turn:
            pass

    async def review(
        self, game: Game, changed: Callable[[ReviewInProgress], None] = lambda _work: None
    ) -> Review:
        """Raises `WorkerError` if the usual worker fails. The others may fail unnoticed."""
        async with self._turn:
            work = ReviewInProgress(plan := ReviewPlan(game, NODES, self._answers))
            large = len(list(islice(plan.questions(), _WORTH_SHARING))) == _WORTH_SHARING

            async def share(worker: WorkerClient) -> None:
                await work.work(worker, lambda: changed(work), slices=8)

            async def help_out(helper: WorkerClient) -> None:
                with suppress(WorkerError):
                    await share(helper)

            if self._dismissal:
                self._dismissal.cancel()
            helping = [asyncio.ensure_future(help_out(each)) for each in self._helpers if large]
            try:
                if large:
                    work.rough = await self._worker.ask(jobs.rough_look(plan.game))
                    changed(work)
                await share(self._worker)
            finally:
                for task in helping:
                    task.cancel()
                self._dismissal = asyncio.get_event_loop().call_later(
                    _LINGER_SECONDS, self._dismiss
                )
            return review_of(plan)

    def _dismiss(self) -> None:
        for helper in self._helpers:
            helper.stop()


#: A worker's one team, which outlasts the screens.
review_team = cache(ReviewTeam)
