"""Compiled self-play that throws up puzzle candidates.

Positions are turned to the mover's side, as the compiled player takes them.
"""

from __future__ import annotations

import numpy as np

from shashki.engine.score import INFINITE
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, capturers, captures, count, moves, play, turned
from tools.engine.training.player import search, think
from tools.puzzles.searches import NO_LIMIT, forget

#: What a game is played for. The rare themes need many games, so theirs look one move ahead.
ANY_THEME, SHUT_IN, TURKISH_STRIKE = range(3)

_LONGEST_GAME, _LONGEST_KING_RUN = 110, 8
_OPENING_PLIES, _MISJUDGEMENT = 4, 45
_CAREFUL_NODES = 500
#: A rare finish is looked for up to this ply, counted from 1.
_RARE_PLIES = 5
_MANY_MEN, _FEW_PIECES = 5, 7
#: From its first promising position a game is played on so many times, by theme.
_REPLAYS, _REPLAY_PLIES = (0, 2, 60), 14


@compiled
def _may_hold(board: Record, own: int, opp: int, kings: int, ply: int, theme: int) -> bool:
    """Whether forcing moves can shut the defender in, or halt its king with prey still in sight."""
    for index in range(moves(board, own, opp, kings, ply)):
        their, ours, crowned = play(board, own, opp, kings, ply, index)
        if theme == SHUT_IN:
            replies = moves(board, their, ours, crowned, ply + 1)
            if their and not replies:
                return True
            replies *= count(their) < 4 and replies < 3
        else:
            replies = captures(board, their, ours, crowned, ply + 1)
        for reply in range(replies):
            moved, taken = board.moves[ply + 1, reply, 0], board.moves[ply + 1, reply, 1]
            a, b, k = play(board, their, ours, crowned, ply + 1, reply)
            if theme == TURKISH_STRIKE and count(taken) > 1:
                king = moved & ~their & (crowned ^ board.moves[ply + 1, reply, 2])
                halted = king & capturers(board, their ^ moved, ours ^ taken, king)
                for answer in range(captures(board, a, b, k, ply + 2) if halted else 0):
                    if board.moves[ply + 2, answer, 1] & turned(board, king):
                        return True
            if ply + 2 <= _RARE_PLIES and _may_hold(board, a, b, k, ply + 2, theme):
                return True
    return False


@compiled
def _note(found: Array, filled: int, own: int, opp: int, kings: int, ply: int) -> int:
    found[filled, 0], found[filled, 1], found[filled, 2] = own, opp, kings
    found[filled, 3] = ply % 2
    return min(filled + 1, len(found) - 1)


@compiled
def _is_promising(own: int, opp: int, kings: int, theme: int) -> bool:
    """A Turkish strike needs a king among many men, and a shutting-in needs few pieces."""
    if theme == TURKISH_STRIKE:
        return bool(own & kings) and count(opp) >= max(_MANY_MEN, count(own) + 1)
    return theme == SHUT_IN and count(own | opp) <= _FEW_PIECES


@compiled
def play_game(
    player: Record,
    board: Record,
    network: Record,
    start: tuple[int, int],
    seed: int,
    wins: int,
    theme: int,
    found: Array,
) -> int:
    """Play a game in which every move that is seen to lose is taken back.

    Rows of `found` get the positions that look won, each with 1 if Black is to move. Returns how
    many rows are filled.
    """
    np.random.seed(seed)
    forget(player)
    own, opp, kings = start[0], start[1], 0
    # Not literals, for which Numba would compile the searches once more.
    zero: int = player.salt * 0
    one = zero + 1
    ply = filled = king_run = replays = zero
    decided = wins if theme == ANY_THEME else 2 * wins
    fork, last_ply = (own, opp, kings, ply), _LONGEST_GAME
    while True:
        legal = moves(board, own, opp, kings, 0)
        choice, liked, best = 0, -INFINITE, -INFINITE if legal > 1 else 0
        for index in range(legal if legal > 1 else 0):
            moves(board, own, opp, kings, 0)
            a, b, k = play(board, own, opp, kings, 0, index)
            if theme == ANY_THEME:
                score = think(player, board, network, a, b, k, _CAREFUL_NODES)
                wanted = score >= wins
            else:
                player.nodes, player.node_limit = 0, NO_LIMIT
                score = search(
                    player, board, network, a, b, k, zero, zero - INFINITE, zero + INFINITE, one
                )
                wanted = _may_hold(board, a, b, k, one, theme)
            if wanted:
                filled = _note(found, filled, a, b, k, ply + 1)
            whim = int(np.random.randint(_MISJUDGEMENT * (1 + (ply < _OPENING_PLIES))))
            liking = whim - score
            best = max(best, -score)
            if score < decided and liking > liked:
                choice, liked = index, liking
        # A win that the last move's own search was too short to see.
        if best >= wins and theme == ANY_THEME:
            filled = _note(found, filled, own, opp, kings, ply)
        too_few = max(count(own), count(opp)) < (_MANY_MEN if theme == TURKISH_STRIKE else 2)
        if (
            not legal
            or best <= -decided
            or too_few
            or king_run > _LONGEST_KING_RUN
            or ply >= last_ply
        ):
            if not replays:
                return int(filled)
            own, opp, kings, ply = fork
            replays, king_run = replays - 1, 0
            continue
        if not fork[3] and legal > 1 and best < decided and _is_promising(own, opp, kings, theme):
            fork, last_ply = (own, opp, kings, ply), ply + _REPLAY_PLIES
            replays = _REPLAYS[theme]
        moves(board, own, opp, kings, 0)
        by_king = board.moves[0, choice, 0] & kings and not board.moves[0, choice, 1]
        king_run = king_run + 1 if by_king else 0
        own, opp, kings = play(board, own, opp, kings, 0, choice)
        ply += 1
