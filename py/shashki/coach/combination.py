"""Cutting a search's line where its gain is plain, and stating what it does."""

from __future__ import annotations

from collections.abc import Sequence

from shashki.coach.facts import Combination
from shashki.coach.motifs import is_shut_in, motifs_of
from shashki.coach.played_line import PlayedLine
from shashki.engine.score import PROVEN
from shashki.notation import write_fen
from shashki.rules import Move, Position

#: A gain that takes more free replies than this is no longer something that one can be shown.
_MOST_FREE_REPLIES = 4
#: A gain is plain if it is not given back within so many plies.
_PLIES_TO_HOLD = 4
#: On the scale of the search's scores.
_HALF_A_MAN, _MAN, _CROWN = 50, 100, 100


def plain_gain(
    play: PlayedLine, score: int | None = None, *, pieces: int = 0, worth: int = 0
) -> PlayedLine | None:
    """The shortest quiet start of a line in which the attacker gains, and keeps the gain.

    It must win more than `pieces`, or more than `worth`: that much it was owed. `score` is the
    search's, for the attacker: it tells a piece that is won from one that is soundly sacrificed.
    """
    if play.is_giveaway:
        return _plain_win(play, score)

    def ahead(part: PlayedLine) -> bool:
        return part.wins or part.pieces_won > pieces or part.worth_won > worth

    convincing = score is None or score >= _material_score(play.positions[0]) + _HALF_A_MAN
    calm = _calm_starts(play)
    for index, part in enumerate(calm):
        if part.free_replies > (_MOST_FREE_REPLIES if convincing else 0):
            break
        horizon = len(part.moves) + _PLIES_TO_HOLD
        soon = [later for later in calm[index:] if len(later.moves) <= horizon]
        if all(map(ahead, soon)):
            # A shutting-in that is this near is the point of the line.
            return soon[-1] if is_shut_in(soon[-1]) else part
    return None


def _plain_win(play: PlayedLine, score: int | None) -> PlayedLine | None:
    """In giveaway the only gain is the game. Unless it is proven, every reply must be forced."""
    forced = all(len(position.legal_moves) <= 1 for position in play.positions[1::2])
    certain = forced or (score is not None and score > PROVEN)
    return play if play.wins and certain and play.free_replies <= _MOST_FREE_REPLIES else None


def first_exchange(play: PlayedLine) -> PlayedLine:
    """The first move, and the captures that it sets off."""
    return next(iter(_calm_starts(play)), play)


def state(play: PlayedLine, *, named: bool) -> Combination:
    """The facts of a line. Its motifs are `named` only where it is known to gain."""
    return Combination(
        fen=write_fen(play.positions[0]),
        side=play.attacker,
        moves=tuple(map(str, play.moves)),
        motifs=motifs_of(play) if named else (),
        given=play.given,
        taken=play.taken,
        taken_squares=tuple(square for move in play.moves[::2] for square in move.route.captured),
        crowns=any(move.crowns for move in play.moves[::2]),
        wins=play.wins,
    )


def explain(position: Position, line: Sequence[Move], score: int | None = None) -> Combination:
    """A line of best play, cut where its gain is plain, or else after its first exchange."""
    play = PlayedLine.of(position, line)
    gain = plain_gain(play, score)
    return state(gain or first_exchange(play), named=bool(gain))


def _material_score(position: Position) -> int:
    own, opp, kings, _ = position.raw
    crowns = (own & kings).bit_count() - (opp & kings).bit_count()
    return _MAN * (own.bit_count() - opp.bit_count()) + _CROWN * crowns


def _calm_starts(play: PlayedLine) -> list[PlayedLine]:
    starts = (play.until(ply) for ply in range(1, len(play.moves) + 1))
    return [start for start in starts if start.is_quiet]
