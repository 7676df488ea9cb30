"""The review of a game's main line: making it, and keeping it until the line changes."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

from shashki.app.analysis.analysis import Analysis
from shashki.app.coach.mistakes import drop_mistakes, keep_mistakes
from shashki.app.coach.reviews import make_review, stored_review
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.coach import Assessment, Review
from shashki.rules import Color, Node
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS, StoredReview
from shashki.store.records.games.record import Mode

MOST_PLIES = 600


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
        #: The moves that it has rated so far, the game's last move first.
        self.rated: list[Assessment] = []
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
        return dict(zip(reversed(self._line), self.rated, strict=False))

    async def load(self) -> None:
        self._latest = await stored_review(self._store, self._analysis.saved.id)

    def start(self) -> None:
        self.cancel()
        if 0 < (plies := self._analysis.pdn.end.ply) <= MOST_PLIES:
            self.progress, self.rated, self.failed = (0, plies), [], False
            self._task = asyncio.ensure_future(self._make())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.progress = None

    def claim(self, side: Color | None) -> Awaitable[None]:
        """Record which side the player says was theirs. Awaiting the result updates My mistakes."""
        variant, before = self._analysis.pdn.variant, self._own_moves()
        self._analysis.update(player=side)
        now = self._own_moves()

        async def update() -> None:
            await drop_mistakes(self._store, variant, [move for move in before if move not in now])
            await keep_mistakes(self._store, variant, now)

        return update()

    def _reviewed(self) -> dict[Node, Assessment]:
        return assessments_in(self._analysis.root, self._latest)

    def _own_moves(self) -> list[Assessment]:
        saved = self._analysis.saved
        both = saved.mode is Mode.LOCAL or self._analysis.is_sketch
        return [move for move in self._reviewed().values() if both or move.side is saved.player]

    async def _make(self) -> None:
        game, self._line = self._analysis.pdn.game(), list(self._analysis.root.main_line())

        def advance(move: Assessment) -> None:
            # A worker that is replaced begins again.
            self.rated[game.ply - move.ply :] = [move]
            self.progress = len(self.rated), game.ply
            self._changed()

        try:
            self._latest = await make_review(self._worker, game, advance)
        except WorkerError:
            self.failed = True
        else:
            stored = StoredReview(self._latest.to_dict())
            self._store[REVIEWS].put(self._analysis.saved.id, stored)
            self._analysis.update(review=stored.summary if self.review else None)
            await keep_mistakes(self._store, game.variant, self._own_moves())
        self.progress = None
        self._changed()
