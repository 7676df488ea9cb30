"""Having a game reviewed, and reading the review that is stored for it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from shashki.app.coach.review_team import ReviewInProgress, review_team
from shashki.app.coach.verdicts import verdicts_in
from shashki.app.jobs.client import WorkerClient
from shashki.coach import Review
from shashki.coach.game_review import keeping
from shashki.rules import Game
from shashki.serialise import from_data
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS, StoredReview
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord

FEWEST_PLIES, MOST_PLIES = 10, 600
_JUST_NOW = 10 * 60_000


def is_reviewed_unasked(saved: GameRecord) -> bool:
    """A game that was played here to its end, unless it was over at once."""
    ended = saved.mode.played and bool(saved.ending)
    return ended and FEWEST_PLIES <= saved.game.ply <= MOST_PLIES


def has_just_ended(saved: GameRecord) -> bool:
    """Whoever opens such a game has come for its review."""
    return is_reviewed_unasked(saved) and 0 <= now() - saved.updated < _JUST_NOW


def _read(stored: StoredReview) -> Review:
    review: Review = from_data(Review, stored.review)
    if len(review.graph) != len(review.moves) + 1:
        raise ValueError("the graph does not match the moves")
    return review


async def stored_review(store: Store, game_id: str) -> Review | None:
    stored = await store[REVIEWS].get(game_id, _read)
    return _read(stored) if stored else None


async def make_review(
    store: Store,
    worker: WorkerClient,
    saved: GameRecord,
    game: Game,
    changed: Callable[[ReviewInProgress], None] = lambda _work: None,
) -> Review:
    """What the coach said during the game stands. Raises `WorkerError`."""
    review = await review_team(worker).review(game, changed)
    if not saved.play.ratings:
        return review
    return keeping(review, saved.play.ratings, await verdicts_in(store, saved.id))


async def keep_review(store: Store, saved: GameRecord, review: Review) -> None:
    """Unless the game has changed, or has been deleted, since it was `saved`."""
    current, stored = await store[GAMES].get(saved.id), StoredReview(review.to_dict())
    if current and current.moves == saved.moves:
        store[REVIEWS].put(saved.id, stored)
        store[GAMES].put(saved.id, replace(current, review=stored.summary), current)
