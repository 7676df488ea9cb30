"""Which games count for the playing rating."""

from __future__ import annotations

from shashki.store.records.games.record import LEVELS, GameRecord, Mode
from shashki.store.records.games.row import GameRow, row_of

#: A game counts once each side has moved.
LEAST_PLIES = 2


def is_on_ladder(row: GameRow) -> bool:
    return row.mode is Mode.COMPUTER and bool(row.usual_start) and row.level in LEVELS


def counts_for_rating(saved: GameRecord) -> bool:
    """Whether the game is rated, or would be if it ended now."""
    row = row_of(saved)[1]
    return is_on_ladder(row) and row.plies >= LEAST_PLIES and not row.helped


def unrated_by_help(saved: GameRecord) -> bool:
    """Whether Undo or analysis is all that keeps the game out of the rating."""
    play = saved.play
    return bool(play.helped) and play.sparring is None and is_on_ladder(row_of(saved)[1])
