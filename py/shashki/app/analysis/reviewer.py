"""The review of a study's main line: making it, and keeping it for as long as the line stands."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.app.jobs.thinker import Thinker, ThinkerError
from shashki.app.library.study import REVIEWS, Study
from shashki.app.library.study_store import StudyStore
from shashki.coach import Assessment, Review
from shashki.rules import Node
from shashki.store.formats import DamagedError, decode, encode

VERSION = 1
MOST_PLIES = 600


def decode_review(text: str) -> Review:
    data = decode(text, VERSION).get("review", dict)
    try:
        review = Review.from_dict(data)
        if len(review.graph) != len(review.moves) + 1:
            raise ValueError("the graph does not match the moves")
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise DamagedError("not a review") from error
    return review


class Reviewer:
    """`finished` hears of each review that is made here."""

    def __init__(
        self,
        study: Study,
        store: StudyStore,
        thinker: Thinker,
        changed: Callable[[], None],
        finished: Callable[[Review], None] = lambda _review: None,
    ) -> None:
        self._study, self._store, self._thinker = study, store, thinker
        self._changed, self._finished = changed, finished
        self._latest: Review | None = None
        self._task: asyncio.Future[None] | None = None
        #: Plies done and plies in all, while a review is being made.
        self.progress: tuple[int, int] | None = None
        self.failed = False

    @property
    def review(self) -> Review | None:
        """The review, for as long as the main line begins with the moves that it is of."""
        return self._latest if self.assessments() else None

    @property
    def whole(self) -> bool:
        """Whether the review reaches the end of the main line."""
        return len(self.assessments()) == self._study.record.end.ply > 0

    def assessments(self) -> dict[Node, Assessment]:
        moves = self._latest.moves if self._latest else ()
        pairs = dict(zip(self._study.record.root.main_line(), moves, strict=False))
        same = all(str(node.move) == assessment.move for node, assessment in pairs.items())
        return pairs if same and len(pairs) == len(moves) else {}

    async def load(self) -> None:
        self._latest = await self._store.read(REVIEWS + self._study.id, decode_review)

    def start(self) -> None:
        self.cancel()
        if 0 < (plies := self._study.record.end.ply) <= MOST_PLIES:
            self.progress, self.failed = (0, plies), False
            self._task = asyncio.ensure_future(self._make())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.progress = None

    async def _make(self) -> None:
        game = self._study.record.game()

        def advance(done: int) -> None:
            self.progress = done, game.ply
            self._changed()

        try:
            data = await self._thinker.ask(
                "review.whole_game", game, progress=advance, bundle="coach"
            )
        except ThinkerError:
            self.failed = True
        else:
            await self._store.put(REVIEWS + self._study.id, encode(VERSION, {"review": data}))
            self._latest = Review.from_dict(data)
            self._finished(self._latest)
        self.progress = None
        self._changed()
