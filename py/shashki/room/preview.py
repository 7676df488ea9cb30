"""A round as a link shows it to a browser that has no seat."""

from __future__ import annotations

from dataclasses import replace

from shashki.links.packing import pack_moves, pack_position, unpack_moves, unpack_position
from shashki.room.acts import Role
from shashki.room.invitation import Invitation
from shashki.room.round import Round

#: Of a longer game, a link shows only the last moves.
_MOST_PLIES, _LAST_PLIES = 200, 20
_LETTERS = {None: "", Role.INVITER: "i", Role.GUEST: "g"}
_ROLES = {letter: role for role, letter in _LETTERS.items()}


def write_preview(played: Round) -> str:
    game = played.game
    start = 0 if game.ply <= _MOST_PLIES else game.ply - _LAST_PLIES
    roles = (_LETTERS[role] for role in (played.white, played.resigned, played.out_of_time))
    moves = pack_position(game.positions[start]), str(game.ply - start), pack_moves(game, start)
    return ".".join((*roles, "d" * played.drawn_by_agreement, *moves))


def read_preview(text: str, invitation: Invitation) -> Round:
    """Raises `ValueError`."""
    *letters, drawn, position, plies, moves = text.split(".")
    white, resigned, out_of_time = (_ROLES.get(letter) for letter in letters)
    if not white or int(plies) > _MOST_PLIES:
        raise ValueError("not a round")
    start = unpack_position(position, invitation.variant)
    played = Round(1, unpack_moves(moves, int(plies), start, invitation.draws), white)
    return replace(
        played, resigned=resigned, out_of_time=out_of_time, drawn_by_agreement=bool(drawn)
    )
