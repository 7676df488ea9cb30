"""The idea behind a won ending, from the line that wins it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from shashki.coach.features import SideView
from shashki.coach.motifs import is_breakthrough, is_endgame, is_king_trap, is_shut_in
from shashki.coach.played_line import PlayedLine
from shashki.rules import Move, Position


class EndingIdea(Enum):
    SHUT_IN = auto()
    KING_TRAP = auto()
    OPPOSITION = auto()
    ZUGZWANG = auto()
    BREAKTHROUGH = auto()
    SACRIFICE = auto()
    ATTACK = auto()


def ending_idea(position: Position, line: Sequence[Move]) -> EndingIdea | None:
    """None where it is no ending, or nothing more than a capture."""
    if position.variant.no_move_wins or not is_endgame(position):
        return None
    play = PlayedLine.of(position, line)
    free_turns = [
        SideView(before, before.turn)
        for before, move in zip(play.positions[1::2], play.moves[1::2], strict=False)
        if not move.captured
    ]
    squeezed = [view for view in free_turns if not view.attacked and not view.safe_moves]
    holds = {
        EndingIdea.SHUT_IN: is_shut_in(play),
        EndingIdea.KING_TRAP: is_king_trap(play),
        EndingIdea.OPPOSITION: any(not (view.lead or view.position.kings) for view in squeezed),
        EndingIdea.ZUGZWANG: bool(squeezed),
        EndingIdea.BREAKTHROUGH: is_breakthrough(play),
        EndingIdea.ATTACK: play.pieces_won > 0 and any(view.attacked for view in free_turns),
        EndingIdea.SACRIFICE: play.given.total > 0 and not line[0].captured,
    }
    return next((idea for idea, true in holds.items() if true), None)
