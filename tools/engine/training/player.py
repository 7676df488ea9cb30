"""The compiled player of self-play: the engine's search, cut down to what training needs."""

from __future__ import annotations

from math import comb

import numpy as np

from shashki.engine.materials import PIECES
from shashki.engine.score import INFINITE, PROVEN, WIN
from shashki.engine.selectivity import HISTORY_RANGE, PLY, TUNED, Selectivity
from shashki.engine.tables import DISTANCE, DRAWN, MOST_PIECES, Numbering, Tables
from shashki.rules import Variant
from tools.engine.native import compiled
from tools.engine.training.board import (
    MOST_MOVES,
    MOST_PLIES,
    Record,
    capturers,
    captures,
    count,
    hash_of,
    lowest,
    play,
    steps,
    turned,
)
from tools.engine.training.network import evaluate
from tools.engine.training.policy import doubt

_SLOTS = 1 << 14
#: Room for five pieces. What is never written takes no memory.
_TABLE_SIZE = 190_000_000
_CHOOSE = np.array([[comb(n, k) for k in range(PIECES)] for n in range(96)])

PLAYER = np.dtype(
    [
        ("tuned", [(name, np.int64) for name in Selectivity._fields]),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("choice", np.int64),
        # The last depth that was finished, in plies, and its score.
        ("depth", np.int64),
        ("score", np.int64),
        ("salt", np.int64),
        ("path", np.int64, MOST_PLIES),
        ("order", np.int64, (MOST_PLIES, MOST_MOVES)),
        ("history", np.int64, (2, 4096)),
        ("keys", np.int64, _SLOTS),
        # The depth, the lower bound, the upper bound and the index of the best move.
        ("entries", np.int16, (_SLOTS, 4)),
        ("table_pieces", np.int64),
        ("layout", np.int64, (PIECES * MOST_PIECES, 3)),
        ("distances", np.uint8, _TABLE_SIZE),
    ],
    align=True,
)


def new_player(variant: Variant, tables: Tables | None) -> Record:
    player = np.zeros(1, PLAYER)[0]
    player["tuned"] = TUNED
    if tables:
        distances = np.frombuffer(tables.plane(DISTANCE), np.uint8)
        player["distances"][: len(distances)], player["table_pieces"] = distances, MOST_PIECES
        for sizes, layout in Numbering(variant).layout.items():
            player["layout"][sizes] = layout
    return player


@compiled
def _rank(board: Record, pieces: int, kings: int) -> int:
    rank = order = 0
    squares = board.squares
    for first, group in ((0, pieces & ~kings), (count(squares ^ board.far_row), pieces & kings)):
        while group:
            order += 1
            rank += _CHOOSE[first + count(squares & (group & -group) - 1), order]
            group &= group - 1
    return rank


@compiled
def table_number(player: Record, board: Record, own: int, opp: int, kings: int) -> int:
    sizes = count(own) * MOST_PIECES + count(opp)
    return int(
        player.layout[sizes, 0]
        + player.layout[sizes, 1] * _rank(board, own, kings)
        + player.layout[sizes, 2] * _rank(board, turned(board, opp), turned(board, kings))
    )


@compiled
def table_score(player: Record, board: Record, own: int, opp: int, kings: int) -> int:
    distance = np.int64(player.distances[table_number(player, board, own, opp, kings)])
    if distance == DRAWN:
        return 0
    return int(np.sign(board.no_move_score) * (distance - WIN if distance % 2 else WIN - distance))


@compiled
def _step(moved: int, own: int) -> int:
    return lowest(moved & own) * 64 + lowest(moved & ~own)


@compiled
def _rank_moves(
    player: Record, board: Record, network: Record, own: int, opp: int, kings: int, ply: int
) -> None:
    """List in `order` each move's doubt and, in the low byte, its index."""
    order = player.order[ply]
    for index in range(board.found):
        moved, taken = board.moves[ply, index, 0], board.moves[ply, index, 1]
        entry = -count(taken)
        if not taken:
            entry = doubt(network.policy, board, own, opp, kings, moved)
            entry += player.history[ply & 1, _step(moved, own)]
        entry = (entry << 8) + index
        while index and order[index - 1] > entry:
            order[index] = order[index - 1]
            index -= 1
        order[index] = entry


@compiled
def search(
    player: Record,
    board: Record,
    network: Record,
    own: int,
    opp: int,
    kings: int,
    depth: int,
    alpha: int,
    beta: int,
    ply: int,
) -> int:
    """`depth` is in parts of a ply."""
    tuned = player.tuned
    player.nodes += 1
    if not own:
        return int(board.no_move_score)
    if ply and count(own | opp) <= player.table_pieces:
        return table_score(player, board, own, opp, kings)
    key = hash_of(own, opp, kings) ^ player.salt * 0x1B8735931B873593
    player.path[ply] = key
    if kings & own and kings & opp:
        for earlier in range(ply - 4, -1, -2):
            if player.path[earlier] == key:
                return 0
    if ply >= MOST_PLIES - 1:
        return evaluate(network, own, opp, kings)
    slot, narrow, first = key >> 40 & _SLOTS - 1, beta - alpha == 1, -1
    is_known = depth > 0 and player.keys[slot] == key
    if is_known:
        first = player.entries[slot, 3]
        if narrow and player.entries[slot, 0] + tuned.tolerance >= depth:
            if player.entries[slot, 1] >= beta:
                return int(player.entries[slot, 1])
            if player.entries[slot, 2] <= alpha:
                return int(player.entries[slot, 2])
    found = captures(board, own, opp, kings, ply)
    best, prunes = -INFINITE, narrow and abs(beta) < PROVEN
    cost, doubt_cost = tuned.capture_cost, 0
    if not found:
        if depth <= 0:
            return evaluate(network, own, opp, kings)
        if prunes and depth <= tuned.futility_depth and not capturers(board, opp, own, kings):
            standing = evaluate(network, own, opp, kings)
            if standing - tuned.futility_margin - tuned.futility_slope * depth // PLY >= beta:
                return standing
            if standing + tuned.razor_margin + tuned.razor_slope * depth // PLY <= alpha:
                if depth > PLY:
                    depth -= PLY
                else:
                    best = standing
        if prunes and depth >= tuned.probcut_depth:
            raised = beta + tuned.probcut_margin + tuned.probcut_slope * depth // PLY
            less = depth * 2 // 5
            score = search(player, board, network, own, opp, kings, less, raised - 1, raised, ply)
            if score >= raised:
                return score if score > PROVEN else score - raised + beta
        found = steps(board, own, opp, kings, ply)
        if not found:
            return int(board.no_move_score)
        if not is_known and depth > 2 * PLY and ply:
            depth -= tuned.unknown_cost
        cost = tuned.king_step_cost if kings else tuned.step_cost
        doubt_cost = tuned.king_doubt_cost if kings else tuned.doubt_cost
        doubt_cost = doubt_cost if ply else tuned.root_doubt_cost
    _rank_moves(player, board, network, own, opp, kings, ply)
    order = player.order[ply]
    least = order[0] >> 8
    for place in range(found - 1, 0, -1):
        if order[place] & 255 == first:
            order[place - 1], order[place] = order[place], order[place - 1]
    floor, offers_only = alpha, best > -INFINITE
    for place in range(found):
        index = order[place] & 255
        less = depth - (cost + (((order[place] >> 8) - least) * doubt_cost >> 4)) * (found > 1)
        below = max(less, depth - PLY) if ply else depth - PLY
        if less < -tuned.overdraft and depth > 0 and place and prunes and best > -PROVEN:
            break
        a, b, k = play(board, own, opp, kings, ply, index)
        if offers_only and not capturers(board, a, b, k):
            continue
        score = INFINITE
        if place and below > 0:
            if less < below:
                score = -search(player, board, network, a, b, k, less, ~alpha, -alpha, ply + 1)
            if score > alpha and not narrow:
                score = -search(player, board, network, a, b, k, below, ~alpha, -alpha, ply + 1)
        settled = score <= alpha
        if not (ply or place) and depth > 3 * PLY:
            low, high = player.score - tuned.aspiration, player.score + tuned.aspiration
            score = -search(player, board, network, a, b, k, below, -high, -low, ply + 1)
            settled = low < score < high
        if not settled:
            score = -search(player, board, network, a, b, k, below, -beta, -alpha, ply + 1)
        if player.nodes > player.node_limit:
            return best
        # A proven score counts its plies from where it stands, so it wanes on its way up.
        score -= (score > PROVEN) - (score < -PROVEN)
        if score > best:
            best = score
            if score > alpha:
                alpha, first = score, index
                if not ply:
                    player.choice = index
                if score >= beta:
                    break
    if depth > 0:
        if best > floor and not board.moves[ply, 0, 1]:
            history = player.history[ply & 1]
            for place in range(found):
                step = _step(board.moves[ply, order[place] & 255, 0], own)
                if order[place] & 255 == first:
                    history[step] -= (HISTORY_RANGE + history[step] + 8) >> 4
                    break
                history[step] += (HISTORY_RANGE - history[step] + 8) >> 4
        player.keys[slot] = key
        player.entries[slot, 0], player.entries[slot, 3] = depth, first
        player.entries[slot, 1] = best if best > floor else -INFINITE
        player.entries[slot, 2] = best if best < beta else INFINITE
    return best


@compiled
def think(
    player: Record, board: Record, network: Record, own: int, opp: int, kings: int, nodes: int
) -> int:
    """The position's score. `player.choice` is then the best of the moves listed under ply 0."""
    player.nodes, player.node_limit, player.choice = 0, 1 << 40, 0
    # Not a literal, for which Numba would compile the search a second time.
    root: int = player.nodes
    alpha, beta = root - INFINITE, root + INFINITE
    for plies in range(1, 40):
        score = search(player, board, network, own, opp, kings, plies * PLY, alpha, beta, root)
        if score > -INFINITE:
            player.score = score
        if player.nodes <= player.node_limit:
            player.depth = plies
        if player.nodes > nodes or abs(player.score) > PROVEN:
            break
        player.node_limit = nodes
    return int(player.score)
