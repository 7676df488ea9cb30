"""Compiled self-play that throws up puzzle candidates.

Positions are turned to the mover's side, as the compiled player takes them.
"""

from __future__ import annotations

import numpy as np

from shashki.engine.score import INFINITE
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count, moves, play
from tools.engine.training.player import search, think
from tools.puzzles.rare import ANY_THEME, MANY_MEN, TURKISH_STRIKE, first_move_to, is_promising
from tools.puzzles.searches import NO_LIMIT, forget

LONGEST_GAME = 110
_LONGEST_KING_RUN, _OPENING_PLIES, _MISJUDGEMENT = 8, 4, 45
_CAREFUL_NODES = 500
#: A quick game goes on until one side is this far ahead.
_CLEARLY_DECIDED = 220
#: From its first promising position a quick game is played on so many times, by theme.
_REPLAYS, _REPLAY_PLIES = (0, 2, 25), 14
#: A Turkish strike that works is seldom the only win, so the plies before it are varied at length.
_VARIATIONS, _PLIES_VARIED = 1_500, 8


@compiled
def _note(found: Array, filled: int, own: int, opp: int, kings: int, ply: int) -> int:
    for row in range(filled):
        if found[row, 0] == own and found[row, 1] == opp and found[row, 2] == kings:
            return filled
    found[filled, 0], found[filled, 1], found[filled, 2] = own, opp, kings
    found[filled, 3] = ply % 2
    return min(filled + 1, len(found) - 1)


@compiled
def _copy(source: Array, target: Array, last_ply: int) -> None:
    for ply in range(last_ply + 1):
        for part in range(3):
            target[ply, part] = source[ply, part]


@compiled
def _weigh_move(
    player: Record,
    board: Record,
    network: Record,
    after: tuple[int, int, int],
    wins: int,
    theme: int,
) -> tuple[int, bool]:
    """The opponent's score after a move, and whether that position is a candidate."""
    own, opp, kings = after
    if theme == ANY_THEME:
        score = think(player, board, network, own, opp, kings, _CAREFUL_NODES)
        return score, score >= wins
    player.nodes, player.node_limit = 0, NO_LIMIT
    # Not a literal, for which Numba would compile the search once more.
    zero: int = player.nodes
    score = search(
        player, board, network, own, opp, kings, zero, zero - INFINITE, zero + INFINITE, zero + 1
    )
    index = first_move_to(board, own, opp, kings, zero + 1, theme)
    if index < 0:
        return score, False
    own, opp, kings = play(board, own, opp, kings, 1, index)
    return score, -think(player, board, network, own, opp, kings, _CAREFUL_NODES // 5) >= wins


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
    trails: Array,
) -> int:
    """Play a game in which every move that is seen to lose is taken back.

    The rare themes need many games, so theirs look only one move ahead. Rows of `found` get the
    positions that look won, each with 1 if Black is to move. Returns how many rows are filled.
    """
    np.random.seed(seed)
    forget(player)
    own, opp, kings = start[0], start[1], 0
    # The positions of this run, and those of the run that replays branch from.
    trail, stem = trails[0], trails[1]
    ply = filled = king_run = replays = fork = 0
    last_ply, varying = LONGEST_GAME, False
    decided = wins if theme == ANY_THEME else _CLEARLY_DECIDED
    while True:
        trail[ply, 0], trail[ply, 1], trail[ply, 2] = own, opp, kings
        legal, noted = moves(board, own, opp, kings, 0), filled
        whims = _MISJUDGEMENT * (2 if ply < _OPENING_PLIES or fork else 1)
        choice, liked, best = 0, -INFINITE, -INFINITE if legal > 1 else 0
        for index in range(legal if legal > 1 else 0):
            a, b, k = play(board, own, opp, kings, 0, index)
            score, wanted = _weigh_move(player, board, network, (a, b, k), wins, theme)
            if wanted:
                filled = _note(found, filled, a, b, k, ply + 1)
            # The search has listed other moves under ply 0.
            moves(board, own, opp, kings, 0)
            liking = int(np.random.randint(whims)) - score
            best = max(best, -score)
            if score < decided and liking > liked:
                choice, liked = index, liking
        if theme == ANY_THEME and best >= wins:
            # A win that the last move's own search was too short to see.
            filled = _note(found, filled, own, opp, kings, ply)
        elif theme == TURKISH_STRIKE and filled > noted:
            _copy(trail, stem, ply)
            fork, last_ply = ply, min(ply + 3, LONGEST_GAME)
            replays, varying = replays if varying else _VARIATIONS, True
        elif (
            not fork and legal > 1 and abs(best) < decided and is_promising(own, opp, kings, theme)
        ):
            _copy(trail, stem, ply)
            fork, last_ply = ply, min(ply + _REPLAY_PLIES, LONGEST_GAME)
            replays = _REPLAYS[theme]
        too_few = max(count(own), count(opp)) < (MANY_MEN if theme == TURKISH_STRIKE else 2)
        lost = not legal or best <= -decided
        if lost or too_few or king_run > _LONGEST_KING_RUN or ply >= last_ply:
            if not replays:
                return filled
            ply = max(0, fork - varying * int(np.random.randint(1, _PLIES_VARIED)))
            _copy(stem, trail, ply)
            own, opp, kings = stem[ply, 0], stem[ply, 1], stem[ply, 2]
            replays, king_run = replays - 1, 0
            continue
        by_king = board.moves[0, choice, 0] & kings and not board.moves[0, choice, 1]
        king_run = king_run + 1 if by_king else 0
        own, opp, kings = play(board, own, opp, kings, 0, choice)
        ply += 1
