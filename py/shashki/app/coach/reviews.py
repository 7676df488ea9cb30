"""Having a game reviewed, and reading the review that is stored for it."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.jobs.client import WorkerClient
from shashki.app.jobs.coach import look_for_tables, review_game
from shashki.coach import Assessment, Review
from shashki.rules import Game
from shashki.serialise import from_data
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS, StoredReview


def _read(stored: StoredReview) -> Review:
    review: Review = from_data(Review, stored.review)
    if len(review.graph) != len(review.moves) + 1:
        raise ValueError("the graph does not match the moves")
    return review


async def stored_review(store: Store, game_id: str) -> Review | None:
    stored = await store[REVIEWS].get(game_id, _read)
    return _read(stored) if stored else None


async def make_review(
    worker: WorkerClient, game: Game, rated: Callable[[Assessment], None] = lambda _move: None
) -> Review:
    """Raises `WorkerError`."""
    # The tables change a review. It waits for them, so that every device gives the same result.
    await worker.ask(look_for_tables(game))
    await worker.wait_for_data()
    return await worker.ask(review_game(game), rated)
