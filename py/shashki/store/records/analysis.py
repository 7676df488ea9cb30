"""What analysis keeps beside the games: their reviews, and where it was left."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.serialise import Json, from_data
from shashki.store.core.kind import Format, Kind
from shashki.store.records.games.record import ReviewSummary

#: The id of the one `Place`.
LAST = "place"


@dataclass(frozen=True)
class StoredReview:
    """Under its game's id. It stays plain data, so that Games can delete it without the coach."""

    review: Json

    @property
    def summary(self) -> ReviewSummary:
        plies = len(from_data(tuple[Json, ...], self.review.get("moves")))
        summary: ReviewSummary = from_data(ReviewSummary, self.review | {"plies": plies})
        return summary


@dataclass(frozen=True)
class Place:
    game: str = ""
    #: For each ply from the start, which of the moves there was taken.
    path: tuple[int, ...] = ()
    engine: bool = True


REVIEWS = Kind[StoredReview]("reviews/", Format(StoredReview), check=lambda each: each.summary)
PLACE = Kind[Place]("analysis/", Format(Place, {1: lambda old: old | {"game": old["study"]}}))
