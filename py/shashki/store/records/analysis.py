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


_FACTS = ("forced-loss", "win-let-go", "slow-loss")


def _review_from_version_1(old: Json) -> Json:
    """Its positional reasons were not checked against the evaluation, so those are dropped."""

    def checked(why: Json | None) -> Json | None:
        return why if why and why["flaw"] in _FACTS else None

    moves = from_data(tuple[Json, ...], old["review"]["moves"])
    kept = [move | {"explanation": checked(move.get("explanation"))} for move in moves]
    return {"review": old["review"] | {"moves": kept}}


REVIEWS = Kind[StoredReview](
    "reviews/", Format(StoredReview, {1: _review_from_version_1}), check=lambda each: each.summary
)
PLACE = Kind[Place]("analysis/", Format(Place, {1: lambda old: old | {"game": old["study"]}}))
