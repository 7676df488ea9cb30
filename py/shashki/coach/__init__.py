"""The coach: ratings, motifs, hints, threats, game review and opening names. Facts, not words."""

from shashki.coach.annotation import annotate
from shashki.coach.coach import Coach
from shashki.coach.combination import explain
from shashki.coach.facts import (
    Aim,
    Assessment,
    Combination,
    Explanation,
    Flaw,
    Hint,
    Idea,
    Merit,
    Motif,
    NextBest,
    Pieces,
    Plan,
    Praise,
    Progress,
    Rating,
    Review,
)
from shashki.coach.game_review import review
from shashki.coach.motifs import themes
from shashki.openings import OPENINGS, Opening, opening_at, opening_of

__all__ = [
    "OPENINGS",
    "Aim",
    "Assessment",
    "Coach",
    "Combination",
    "Explanation",
    "Flaw",
    "Hint",
    "Idea",
    "Merit",
    "Motif",
    "NextBest",
    "Opening",
    "Pieces",
    "Plan",
    "Praise",
    "Progress",
    "Rating",
    "Review",
    "annotate",
    "explain",
    "opening_at",
    "opening_of",
    "review",
    "themes",
]
