"""Games of the compiled player against itself, as positions and what each proved to be worth."""

from __future__ import annotations

import numpy as np

from shashki.engine.policy import HALVING
from shashki.engine.score import INFINITE, LOGISTIC_SCALE, PROVEN, WIN
from shashki.engine.selectivity import PLY
from shashki.engine.tables import MOST_PIECES
from shashki.rules import Position, Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, count, hash_of, moves, new_board, play, turned
from tools.engine.training.player import search, table_score
from tools.engine.training.policy import doubt

_LONGEST_GAME = 300
#: A position's target comes from its own search by this much, divided by a side's men, and else
#: from the rest of the game. So it looks further ahead where games are longer.
_OWN_SHARE = 3.6
#: How often a game branches by a random move, so that the evaluation also meets the positions that
#: searches refute; and the plies of such a branch. The game itself goes on with its best move.
_BRANCHING, _BRANCH_PLIES = 0.04, 10
#: The share of games that are only a few plies within the tables. Real games seldom come to some
#: endings, such as three kings against one.
_FROM_AN_ENDING = 0.4
#: In doubt: a little more than the policy's own spread.
_LOT_NOISE = 2 * HALVING
#: A game is given up after a few scores beyond this, and most are not begun from beyond the next.
_HOPELESS, _LOPSIDED = 330, 110
#: The chance that a game ends at a lopsided score. Played out, such games are half of the work.
#: One with a king on each side goes on, since it may well be drawn.
_GIVING_UP = 0.07
#: How many such scores. The engine's search evaluates five pieces, so more of those are taken.
_LAST_PLIES, _LAST_PLIES_WITH_FIVE = 4, 8
#: Once both sides have kings, scores below this end a game in the same way.
_DEAD_LEVEL = 8
#: So many king moves in a row make a draw, unless a side is so many pieces ahead: a longer search
#: would win that.
_KING_MOVES, _WINNING_LEAD = 20, 3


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
def _ending(board: Record) -> tuple[int, int, int]:
    """Four pieces on random squares, half of them kings."""
    own = opp = kings = 0
    movers = np.random.randint(1, MOST_PIECES)
    while count(own | opp) < MOST_PIECES:
        bit, is_own = board.squares & 1 << np.random.randint(board.span), count(own) < movers
        if not bit & (own | opp):
            far_row = board.far_row if is_own else turned(board, board.far_row)
            kings |= bit if np.random.random() < 0.5 else bit & far_row
            own, opp = (own | bit, opp) if is_own else (own, opp | bit)
    return own, opp, kings


@compiled
def _opening(board: Record, network: Record, start: tuple[int, int]) -> tuple[int, int, int]:
    own, opp, kings = start[0], start[1], 0
    for _ in range(np.random.randint(6, 2 * count(own))):
        found = moves(board, own, opp, kings, 0)
        if not found:
            break
        quiet = not board.moves[0, 0, 1]
        choice = _by_lot(network, board, own, opp, kings) if quiet else np.random.randint(found)
        own, opp, kings = play(board, own, opp, kings, 0, choice)
    return own, opp, kings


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
    branches: Array,
) -> int:
    """Fill `positions` with quiet ones and `targets` with their worth. Returns how many.

    `notes` holds, for each ply of a game, its row, its search's verdict and its share of hindsight.
    `branches` holds the positions from which a branch is still to be played.
    """
    np.random.seed(seed)
    filled, waiting, hindsight = 0, 0, 1 - _OWN_SHARE / count(start[0])
    while filled + _LONGEST_GAME < len(targets):
        begun = is_branch = waiting > 0
        if is_branch:
            waiting -= 1
            own, opp, kings = branches[waiting, 0], branches[waiting, 1], branches[waiting, 2]
        elif player.table_pieces and np.random.random() < _FROM_AN_ENDING:
            begun = True
            own, opp, kings = _ending(board)
        else:
            own, opp, kings = _opening(board, network, start)
        player.salt += 1
        king_moves = settled = plies = 0
        value = 0.5
        while plies < _LONGEST_GAME:
            found = moves(board, own, opp, kings, 0)
            if not found:
                value = 1.0 if board.no_move_score > 0 else 0.0
                break
            quiet = not board.moves[0, 0, 1]
            known = count(own | opp) <= player.table_pieces
            choice, row, value = 0, -1, 0.5
            if quiet or found > 1 or known:
                if known:
                    score = table_score(player, board, own, opp, kings)
                else:
                    score = think_through(player, board, network, own, opp, kings, nodes)
                value, lopsided = expected(score), abs(score) > _LOPSIDED
                choice = np.random.randint(found) if known else player.choice
                if lopsided and not begun and np.random.random() < 0.9:
                    break
                begun = True
                if quiet:
                    row = filled
                    positions[row, 0], positions[row, 1], positions[row, 2] = own, opp, kings
                    positions[row, 3] = 0 if known or found < 2 else board.moves[0, choice, 0]
                    filled += 1
                if quiet and not (known or is_branch) and np.random.random() < _BRANCHING:
                    branch = play(board, own, opp, kings, 0, np.random.randint(found))
                    branches[waiting, 0], branches[waiting, 1], branches[waiting, 2] = branch
                    waiting += 1
                king_each = own & kings != 0 and opp & kings != 0
                level = king_each and abs(score) < _DEAD_LEVEL
                stuck = king_moves >= _KING_MOVES and abs(score) <= PROVEN
                if stuck and abs(count(own) - count(opp)) < _WINNING_LEAD:
                    value = 0.5
                settled = settled + 1 if known or level or abs(score) > _HOPELESS else 0
                five = known and count(own | opp) > MOST_PIECES
                if (
                    settled >= (_LAST_PLIES_WITH_FIVE if five else _LAST_PLIES)
                    or (is_branch and plies >= _BRANCH_PLIES)
                    or stuck
                    or (lopsided and not (known or king_each) and np.random.random() < _GIVING_UP)
                ):
                    if quiet:
                        targets[row] = value
                    break
            notes[plies, 0], notes[plies, 1] = row, value
            notes[plies, 2] = 0.0 if known else hindsight if quiet else 1.0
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
    board, branches = new_board(variant), np.zeros((_LONGEST_GAME, 3), np.int64)
    # The games then depend on the seed alone.
    player["salt"] = player["keys"] = player["history"] = 0
    filled = _play_games(
        player, board, network, start, nodes, seed, positions, targets, notes, branches
    )
    return positions[:filled], targets[:filled]
