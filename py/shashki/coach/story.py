"""A reviewed game in three facts: its opening, the move that decided it, and what to practise."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from shashki.coach.facts import Assessment, Flaw, Motif, Review
from shashki.coach.game_review import decline
from shashki.openings import Opening, opening_at, opening_of
from shashki.rules import Color, Game, Position

Phase = Literal["opening", "middlegame", "ending"]
Heading = Motif | Flaw | Phase

#: The expected results from which a side stands better, and is winning.
_BETTER, _WINNING = 0.62, 0.75
_OPENING_PLIES = 20
#: The shares of the pieces that are left when the opening ends, and when the ending begins.
_OPENING_SHARE, _ENDING_SHARE = 3 / 4, 1 / 3


@dataclass(frozen=True)
class Story:
    opening: Opening | None
    #: False for a game that began from a set-up position.
    has_opening: bool
    #: Who stood better once the opening was over, or else at the start. None if it was level.
    ahead: Color | None
    #: The error that lost the game if it is `decided`, or else the largest turning point.
    turn: Assessment | None
    decided: bool
    #: The reason that cost the most, or else the phase. None if no move was marked.
    practise: Heading | None
    #: Whom that advice is for. None is for both sides.
    learner: Color | None


def has_opening(start: Position) -> bool:
    """Whether a game from here has one: it is the usual start, at odds, or a named opening."""
    usual = Position.start(start.variant)
    moved = start.white & ~usual.white | start.black & ~usual.black | start.kings
    return _share_left(start) > _OPENING_SHARE and (not moved or bool(opening_at(start)))


def phase_of(position: Position, start: Position) -> Phase:
    """In a game that began at `start`."""
    if (share := _share_left(position)) > _OPENING_SHARE and has_opening(start):
        return "opening"
    return "middlegame" if share > _ENDING_SHARE else "ending"


def _share_left(position: Position) -> float:
    return (position.white | position.black).bit_count() / (2 * position.variant.men)


def story_of(
    game: Game, review: Review, winner: Color | None = None, player: Color | None = None
) -> Story:
    """The advice is for `player`; failing that for the side that ended worse, or for both."""
    positions = game.positions[: len(review.graph)]
    phases = [phase_of(position, game.start) for position in positions]
    opened = min(phases.count("opening"), _OPENING_PLIES, len(positions) - 1)
    leader = _leader(review.graph[-1], _WINNING)
    loser = leader and leader.other
    turns = [review.moves[ply - 1] for ply in review.turning_points]
    fatal = [move for move in decline(review.moves) if move.rating.is_marked]
    turn = max(fatal or turns, key=lambda move: move.loss, default=None)
    costs = defaultdict[Heading, float](float)
    for move in review.moves:
        if move.rating.is_marked and (player or loser) in (None, move.side):
            costs[move.reason or phases[move.ply - 1]] += move.loss
    return Story(
        opening_of(game),
        phases[0] == "opening",
        _leader(review.graph[opened], _BETTER),
        turn,
        bool(fatal) and winner is leader,
        max(costs, key=lambda each: (each not in phases, costs[each]), default=None),
        player or loser,
    )


def _leader(whites: float, least: float) -> Color | None:
    return Color.WHITE if whites >= least else Color.BLACK if whites <= 1 - least else None
