"""Compiled tests that pick out the few positions which may hold a rare theme.

Positions are turned to the mover's side, as the compiled player takes them.
"""

from __future__ import annotations

from tools.engine.native import compiled
from tools.engine.training.board import Record, capturers, captures, count, moves, play, turned

#: What a game is played for.
ANY_THEME, SHUT_IN, TURKISH_STRIKE = range(3)

MANY_MEN, _FEW_PIECES = 5, 7
#: A rare finish is looked for up to this ply, counted from 1.
_LAST_PLY = 5
#: A king must turn twice before a piece that it has taken can stand in its way.
_FEWEST_HALTED = 3


@compiled
def is_promising(own: int, opp: int, kings: int, theme: int) -> bool:
    """A Turkish strike needs a king among many men, and a shutting-in needs few pieces."""
    if theme == TURKISH_STRIKE:
        return bool(own & kings) and count(opp) >= max(MANY_MEN, count(own) + 1)
    return theme == SHUT_IN and count(own | opp) <= _FEW_PIECES


@compiled
def first_move_to(board: Record, own: int, opp: int, kings: int, ply: int, theme: int) -> int:
    """The index of a move that may lead to the theme by forcing moves, or -1.

    The defender is taken to help. It ends shut in, or with its king halted and about to be taken.
    """
    for index in range(moves(board, own, opp, kings, ply)):
        their, ours, crowned = play(board, own, opp, kings, ply, index)
        if theme == SHUT_IN:
            replies = moves(board, their, ours, crowned, ply + 1)
            if their and not replies:
                return index
            replies *= count(their) < 4 and replies < 3
        else:
            replies = captures(board, their, ours, crowned, ply + 1)
        for reply in range(replies):
            moved, taken = board.moves[ply + 1, reply, 0], board.moves[ply + 1, reply, 1]
            a, b, k = play(board, their, ours, crowned, ply + 1, reply)
            if theme == TURKISH_STRIKE and count(taken) >= _FEWEST_HALTED:
                king = moved & ~their & (crowned ^ board.moves[ply + 1, reply, 2])
                halted = king & capturers(board, their ^ moved, ours ^ taken, king)
                for answer in range(captures(board, a, b, k, ply + 2) if halted else 0):
                    if board.moves[ply + 2, answer, 1] & turned(board, king):
                        return index
            if ply + 2 <= _LAST_PLY and first_move_to(board, a, b, k, ply + 2, theme) >= 0:
                return index
    return -1
