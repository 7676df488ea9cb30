"""The review of a game's main line: making it, and keeping it until the line changes."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable

from shashki.app.analysis.analysis import Analysis
from shashki.app.coach.mistakes import drop_mistakes, keep_mistakes
from shashki.app.coach.review_team import ReviewInProgress
from shashki.app.coach.reviews import MOST_PLIES, make_review, stored_review
from shashki.app.coach.verdicts import keep_reviewed
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.coach import Assessment, Review
from shashki.rules import Color, Node
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS, StoredReview
from shashki.store.records.games.record import Mode

#: Drawing the screen takes a core from the review.
_SECONDS_BETWEEN_DRAWINGS = 0.7


def assessments_in(root: Node, review: Review | None) -> dict[Node, Assessment]:
    """Empty unless the main line begins with the moves that the review is of."""
    moves = review.moves if review else ()
    pairs = dict(zip(root.main_line(), moves, strict=False))
    same = all(str(node.move) == assessment.move for node, assessment in pairs.items())
    return pairs if same and len(pairs) == len(moves) else {}


class Reviewer:
    def __init__(
        self, analysis: Analysis, store: Store, worker: WorkerClient, changed: Callable[[], None]
    ) -> None:
        self._analysis, self._store, self._worker = analysis, store, worker
        self._changed = changed
        self._latest: Review | None = None
        self._task: asyncio.Future[None] | None = None
        self._line: list[Node] = []
        #: Plies done and plies in all, while a review is being made.
        self.progress: tuple[int, int] | None = None
        self._work: ReviewInProgress | None = None
        self._drawn_at = 0.0
        self.failed = False

    @property
    def review(self) -> Review | None:
        return self._latest if self._reviewed() else None

    @property
    def whole(self) -> bool:
        """Whether the review reaches the end of the main line."""
        return len(self._reviewed()) == self._analysis.pdn.end.ply > 0

    @property
    def asks_side(self) -> bool:
        """Whether the game may be anybody's, so that the player must say which side was theirs."""
        return not (self._analysis.saved.mode.played or self._analysis.is_sketch)

    def assessments(self) -> dict[Node, Assessment]:
        """Those of the review that is being made, or else of the finished one."""
        if not self.progress:
            return self._reviewed()
        return {self._line[each.ply - 1]: each for each in self.rated}

    @property
    def rated(self) -> list[Assessment]:
        """The moves that the review being made has rated so far."""
        return self._work.rated if self._work else []

    @property
    def rough_graph(self) -> tuple[float, ...]:
        """That of the review being made, which it refines. Empty at first."""
        return self._work.graph if self._work else ()

    @property
    def mistakes(self) -> list[int]:
        """The plies of the marked moves: the player's, if that is known."""
        player = self._analysis.saved.player
        moves = self._reviewed().values()
        return [move.ply for move in moves if move.rating.is_marked and player in (None, move.side)]

    def mistake_near(self, *, later: bool) -> int | None:
        """The ply of the next of those, or of the one before."""
        here, plies = self._analysis.main_line_ply, self.mistakes
        if later:
            return next((ply for ply in plies if ply > here), plies[0] if plies else None)
        beside = not self._analysis.on_main_line
        return next((ply for ply in reversed(plies) if ply < here + beside), None)

    async def load(self) -> None:
        self._latest = await stored_review(self._store, self._analysis.saved.id)
        await self._keep_verdicts()
        # One that was made unasked brings its mistakes only when the player looks at it.
        if self._latest and self._analysis.saved.mode.played:
            await self._keep_mistakes()

    def start(self) -> None:
        self.cancel()
        if 0 < (plies := self._analysis.pdn.end.ply) <= MOST_PLIES:
            self.progress, self.failed, self._drawn_at = (0, plies), False, 0.0
            self._task = asyncio.ensure_future(self._make())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.progress = self._work = None

    def claim(self, side: Color | None) -> Awaitable[None]:
        """Record which side the player says was theirs. Awaiting the result updates My mistakes."""
        variant, before = self._analysis.pdn.variant, self._own_moves()
        self._analysis.update(player=side)
        now = self._own_moves()

        async def update() -> None:
            await drop_mistakes(self._store, variant, [move for move in before if move not in now])
            await self._keep_mistakes()

        return update()

    async def _keep_verdicts(self) -> None:
        if review := self.review:
            await keep_reviewed(self._store, self._analysis.pdn.variant, review)

    async def _keep_mistakes(self) -> None:
        saved = self._analysis.saved
        await keep_mistakes(self._store, saved.moves.variant, self._own_moves(), saved.created)

    def _reviewed(self) -> dict[Node, Assessment]:
        return assessments_in(self._analysis.root, self._latest)

    def _own_moves(self) -> list[Assessment]:
        saved = self._analysis.saved
        both = saved.mode is Mode.LOCAL or self._analysis.is_sketch
        return [move for move in self._reviewed().values() if both or move.side is saved.player]

    async def _make(self) -> None:
        game, self._line = self._analysis.pdn.game(), list(self._analysis.root.main_line())

        def advance(work: ReviewInProgress) -> None:
            self._work, self.progress = work, (len(work.rated), game.ply)
            if time.monotonic() - self._drawn_at >= _SECONDS_BETWEEN_DRAWINGS:
                self._drawn_at = time.monotonic()
                self._changed()

        try:
            self._latest = await make_review(
                self._store, self._worker, self._analysis.saved, game, advance
            )
        except WorkerError:
            self.failed = True
        else:
            stored = StoredReview(self._latest.to_dict())
            self._store[REVIEWS].put(self._analysis.saved.id, stored)
            self._analysis.update(review=stored.summary if self.review else None)
            await self._keep_verdicts()
            await self._keep_mistakes()
        self.progress = self._work = None
        self._changed()
