"""Games of the compiled player against itself, as positions and what each proved to be worth."""

from __future__ import annotations

import numpy as np

from shashki.engine.policy import HALVING
from shashki.engine.score import INFINITE, LOGISTIC_SCALE, PROVEN, WIN
from shashki.engine.selectivity import PLY
from shashki.engine.tables import MOST_PIECES
from shashki.rules import Position, Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count, hash_of, moves, new_board, play
from tools.engine.training.player import search, table_score
from tools.engine.training.policy import doubt

_LONGEST_GAME = 300
#: A position's target comes from its own search by this much, divided by a side's men, and else
#: from the rest of the game. So it looks further ahead where games are longer.
_OWN_SHARE = 3.6
#: How often a move is random, so that the evaluation also meets the positions that searches refute.
_EXPLORATION = 0.04
#: In doubt: a little more than the policy's own spread.
_LOT_NOISE = 2 * HALVING
#: A game is given up after a few scores beyond this, and most are not begun from beyond the next.
_HOPELESS, _LOPSIDED = 330, 100
#: How many such scores. The engine's search evaluates five pieces, so more of those are taken.
_LAST_PLIES, _LAST_PLIES_WITH_FIVE = 4, 8
#: Once both sides have kings, scores below this end a game in the same way.
_DEAD_LEVEL = 8


@compiled
def expected(score: int) -> float:
    if abs(score) > PROVEN:
        # Longer wins count for a little less, which shows a shallow search the way.
        score = np.sign(score) * max(150, 400 - 8 * (WIN - abs(score)))
    return float(1 / (1 + np.exp(-score / LOGISTIC_SCALE)))


@compiled
def think_through(
    player: Record, board: Record, network: Record, own: int, opp: int, kings: int, nodes: int
) -> int:
    """Like `think`, with about so many nodes. It finishes its last depth, since a search that is
    cut short has seen the fault of its best move but not the others, and so scores too low.
    """
    player.nodes, player.node_limit, player.choice = 0, 1 << 40, 0
    # Not a literal, for which Numba would compile the search a second time.
    root: int = player.nodes
    alpha, beta = root - INFINITE, root + INFINITE
    for depth in range(PLY, 20 * PLY, PLY):
        player.score = search(player, board, network, own, opp, kings, depth, alpha, beta, root)
        if player.nodes > nodes * 0.6 or abs(player.score) > PROVEN:
            break
    return int(player.score)


@compiled
def _by_lot(network: Record, board: Record, own: int, opp: int, kings: int) -> int:
    """One of the steps listed under ply 0, by the policy's odds.

    Wholly random openings are seldom level unless they are short, and then games repeat each other.
    """
    choice = 0
    least = 1e9
    for index in range(board.found):
        drawn = doubt(network.policy, board, own, opp, kings, board.moves[0, index, 0])
        # Gumbel noise turns the least doubt into a draw by odds.
        noisy = drawn + _LOT_NOISE * np.log(-np.log(np.random.random()))
        if noisy < least:
            choice = index
            least = noisy
    return choice


@compiled
def _play_games(
    player: Record,
    board: Record,
    network: Record,
    start: tuple[int, int],
    nodes: int,
    seed: int,
    positions: Array,
    targets: Array,
    notes: Array,
) -> int:
    """Fill `positions` with quiet ones and `targets` with their worth. Returns how many.

    `notes` holds, for each ply of a game, its row, its search's verdict and its share of hindsight.
    """
    np.random.seed(seed)
    filled, hindsight = 0, 1 - _OWN_SHARE / count(start[0])
    while filled + _LONGEST_GAME < len(targets):
        own, opp, kings = start[0], start[1], 0
        player.salt += 1
        opening_plies = np.random.randint(6, 2 * count(own))
        king_moves = settled = plies = 0
        value, begun = 0.5, False
        while plies < _LONGEST_GAME and king_moves < board.king_moves_to_draw:
            found = moves(board, own, opp, kings, 0)
            if not found:
                value = 1.0 if board.no_move_score > 0 else 0.0
                break
            quiet = not board.moves[0, 0, 1]
            known = count(own | opp) <= player.table_pieces
            choice, row, value, cut = 0, -1, 0.5, False
            if plies < opening_plies:
                choice = (
                    _by_lot(network, board, own, opp, kings) if quiet else np.random.randint(found)
                )
            elif quiet or found > 1 or known:
                if known:
                    score = table_score(player, board, own, opp, kings)
                else:
                    score = think_through(player, board, network, own, opp, kings, nodes)
                value, choice = expected(score), player.choice
                if not begun and abs(score) > _LOPSIDED and np.random.random() < 0.9:
                    break
                begun = True
                if known or (quiet and np.random.random() < _EXPLORATION):
                    choice, cut = np.random.randint(found), True
                if quiet:
                    row = filled
                    positions[row, 0], positions[row, 1], positions[row, 2] = own, opp, kings
                    positions[row, 3] = (
                        0 if known or found < 2 else board.moves[0, player.choice, 0]
                    )
                    filled += 1
                level = abs(score) < _DEAD_LEVEL and own & kings and opp & kings
                settled = settled + 1 if known or level or abs(score) > _HOPELESS else 0
                five = known and count(own | opp) > MOST_PIECES
                if settled >= (_LAST_PLIES_WITH_FIVE if five else _LAST_PLIES):
                    if quiet:
                        targets[row] = value
                    break
            notes[plies, 0], notes[plies, 1] = row, value
            notes[plies, 2] = 0.0 if cut else hindsight if quiet else 1.0
            by_king = quiet and board.moves[0, choice, 0] & kings
            king_moves = king_moves + 1 if by_king else 0
            own, opp, kings = play(board, own, opp, kings, 0, choice)
            plies += 1
            value = 0.5
        for ply in range(plies - 1, -1, -1):
            value = notes[ply, 2] * (1 - value) + (1 - notes[ply, 2]) * notes[ply, 1]
            if notes[ply, 0] >= 0:
                targets[int(notes[ply, 0])] = value
    return filled


def distinct(positions: Array, targets: Array) -> tuple[Array, Array]:
    """Each position once, with its mean target. The weights would learn a frequent one by heart."""
    keys = hash_of.py_func(*positions[:, :3].T)  # type: ignore[attr-defined]
    _, first, group, sizes = np.unique(keys, True, True, True)
    return positions[first], (np.bincount(group, targets) / sizes).astype(np.float32)


def self_play(
    variant: Variant, player: Record, network: Record, count: int, nodes: int, seed: int
) -> tuple[Array, Array]:
    """Nearly `count` positions, and the expected result of each for its mover.

    After its three bitboards a position has the squares that its best step joins, or 0.
    """
    positions, targets = np.zeros((count, 4), np.int64), np.zeros(count, np.float32)
    start, notes = Position.start(variant).raw[:2], np.zeros((_LONGEST_GAME, 3))
    board = new_board(variant)
    # The games then depend on the seed alone.
    player["salt"] = player["keys"] = player["history"] = 0
    filled = _play_games(player, board, network, start, nodes, seed, positions, targets, notes)
    return positions[:filled], targets[:filled]
