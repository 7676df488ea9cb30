"""The motifs, each a predicate over a line. None searches: the line is taken to be best play."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile

from shashki.coach.facts import Motif
from shashki.coach.played_line import PlayedLine
from shashki.rules import Move, Position

_ENDGAME_PIECES = 6


def is_shot(play: PlayedLine) -> bool:
    """Pieces are given, every reply is a capture, and more are taken back."""
    return play.pieces_won > 0 and _gives_first(play)


def is_hanging_piece(play: PlayedLine) -> bool:
    """Material is there to be taken at once, with nothing given first."""
    if not play.moves or not play.moves[0].captured or play.free_replies or _gives_first(play):
        return False
    return play.pieces_won > 0 or play.taken.kings > play.given.kings


def is_win_piece(play: PlayedLine) -> bool:
    """A piece is won although the defender has a free move: by an attack, a fork or a squeeze."""
    return play.pieces_won > 0 and play.free_replies > 0


def is_breakthrough(play: PlayedLine) -> bool:
    """A man gets through to crown, the king survives, and the defender does not crown."""
    if any(move.crowns for move in play.moves[1::2]) or play.given.kings:
        return False
    # A man that needs only to step onto the far row is through already.
    return any(
        move.crowns and (index or move.captured) for index, move in enumerate(play.moves[::2])
    )


def is_turkish_strike(play: PlayedLine) -> bool:
    """The defender's series is stopped by pieces that it has just taken, and its piece falls."""
    return play.gains and any(
        play.moves[index].captured
        and play.moves[index].end in play.moves[index + 1].captured
        and _stopped_by_taken_pieces(play.positions[index], play.moves[index])
        for index in range(1, len(play.moves) - 1, 2)
    )


def is_king_trap(play: PlayedLine) -> bool:
    """A king that could not be taken at once is caught, and not merely exchanged."""
    caught = any(play.kings_taken_at(index) for index in range(2, len(play.moves), 2))
    return caught and play.gains and (play.wins or play.taken.kings > play.given.kings)


def is_shut_in(play: PlayedLine) -> bool:
    """The defender still has pieces, and no move."""
    return play.wins and bool(play.positions[-1].raw[0])


def is_give_all(play: PlayedLine) -> bool:
    """In giveaway, the attacker is rid of its last piece."""
    return play.wins and not play.positions[-1].raw[0]


def is_self_block(play: PlayedLine) -> bool:
    """In giveaway, the attacker still has pieces, and no move."""
    return play.wins and bool(play.positions[-1].raw[0])


def is_endgame(position: Position) -> bool:
    return (position.white | position.black).bit_count() <= _ENDGAME_PIECES


def is_wrong_capture(played: Move, best: Move) -> bool:
    """There was a choice of captures, and the better one was passed over."""
    return bool(played.captured) and played != best


def missed(best: PlayedLine, played: PlayedLine) -> Motif | None:
    """What the best line gains, if the played one does not gain as much."""
    if best.is_giveaway:
        return Motif.MISSED_WIN if best.wins and not played.wins else None
    motifs = motifs_of(best)
    as_much = played.pieces_won >= best.pieces_won and played.worth_won >= best.worth_won
    if not motifs or played.wins or (as_much and not best.wins):
        return None
    return Motif.MISSED_SHOT if Motif.SHOT in motifs else Motif.MISSED_GAIN


def thrown_ending(position: Position, before: int | None, after: int | None) -> Motif | None:
    """Takes the mover's exact results (1, 0 or -1), None where they are not proven."""
    if before is None or after is None or after >= before or not is_endgame(position):
        return None
    return Motif.THROWN_WIN if before > 0 else Motif.THROWN_DRAW


_PREDICATES = {
    Motif.TURKISH_STRIKE: is_turkish_strike,
    Motif.SHUT_IN: is_shut_in,
    Motif.KING_TRAP: is_king_trap,
    Motif.SHOT: is_shot,
    Motif.HANGING_PIECE: is_hanging_piece,
    Motif.WIN_PIECE: is_win_piece,
    Motif.BREAKTHROUGH: is_breakthrough,
}
_GIVEAWAY_PREDICATES = {Motif.GIVE_ALL: is_give_all, Motif.SELF_BLOCK: is_self_block}


def motifs_of(play: PlayedLine) -> tuple[Motif, ...]:
    predicates = _GIVEAWAY_PREDICATES if play.is_giveaway else _PREDICATES
    return tuple(motif for motif, holds in predicates.items() if holds(play))


def themes(position: Position, line: Sequence[Move]) -> tuple[str, ...]:
    """The themes of a puzzle that the side to move solves by this line."""
    found = motifs_of(PlayedLine.of(position, line))
    names = [(Motif.WIN_PIECE if m is Motif.HANGING_PIECE else m).value for m in found]
    return (*names, "endgame") if is_endgame(position) else tuple(names)


def _gives_first(play: PlayedLine) -> bool:
    """Whether the defender does nothing but capture, and is then captured from."""
    return not play.free_replies and any(move.captured for move in play.moves[2::2])


def _stopped_by_taken_pieces(before: Position, move: Move) -> bool:
    """Whether the piece could have gone on, had the pieces that it took been lifted one by one."""
    after, board = before.play(move), before.variant.board
    end, prey, occupied = board.bit[move.end], after.raw[0], after.white | after.black
    flies = end & after.kings and (before.variant.crowns_in_passing or not move.crowns)
    # To turn straight back is never allowed, so that is no strike.
    for ray in (ray for ray in board.rays[end] if move.raw[3][-2] not in ray):
        ahead = list(dropwhile(lambda bit: not bit & occupied, ray)) if flies else ray
        if len(ahead) > 1 and ahead[0] & prey and not ahead[1] & occupied:
            return True
    return False
