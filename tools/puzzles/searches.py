"""The compiled searches that find a line and prove it.

Positions are turned to the mover's side, as the compiled player takes them.
"""

from __future__ import annotations

from shashki.engine.score import INFINITE, PROVEN
from shashki.engine.selectivity import PLY
from tools.engine.native import Array, compiled
from tools.engine.training.board import Record, capturers, moves, play
from tools.engine.training.player import search, think

LONGEST_LINE = 17
_MOST_DEPTH, _LINE_NODES = 44, 400
NO_LIMIT = 1 << 40


@compiled
def forget(player: Record) -> None:
    """Make the next search independent of all earlier ones."""
    player.keys[:] = 0
    player.history[:] = 0
    player.path[:] = 0


@compiled
def play_out(player: Record, board: Record, network: Record, nodes: int, line: Array) -> int:
    """Fill `line` with quick best play from the position in its first row. Returns its plies."""
    quiet = 0
    for ply in range(LONGEST_LINE):
        own, opp, kings = line[ply, 0], line[ply, 1], line[ply, 2]
        legal = moves(board, own, opp, kings, 0)
        quiet = 0 if capturers(board, own, opp, kings) else quiet + 1
        if not legal or quiet > 6:
            return ply
        player.choice = 0
        if legal > 1:
            think(player, board, network, own, opp, kings, _LINE_NODES if ply else nodes)
        after = play(board, own, opp, kings, 0, player.choice)
        line[ply + 1, 0], line[ply + 1, 1], line[ply + 1, 2] = after
    return LONGEST_LINE


@compiled
def weigh(
    player: Record,
    board: Record,
    network: Record,
    position: tuple[int, int, int],
    chosen: int,
    nodes: int,
    bars: tuple[int, int, int],
    reached: Array,
) -> int:
    """Deepen until `nodes` are spent or the tree is exhausted, testing each move against a bar.

    `bars` are the chosen move's, the others', and a lead. With a lead, the others' bar is raised
    to the chosen move's own score plus that lead. `reached` says which moves clear their bar.
    Returns the number of legal moves.
    """
    own, opp, kings = position
    needed, rival, lead = bars
    legal, bar = moves(board, own, opp, kings, 0), rival
    # Ply 1, but not as a literal, for which Numba would compile the search once more.
    below = min(legal, 1)
    player.nodes, player.node_limit = 0, NO_LIMIT
    for depth in range(1, _MOST_DEPTH):
        for place in range(legal):
            index = (chosen + place) % legal
            a, b, k = play(board, own, opp, kings, 0, index)
            high = bar if place else needed
            low, exact = high - 1, lead and not place
            if exact:
                low, high = -INFINITE, INFINITE
            score = -search(player, board, network, a, b, k, depth * PLY, -high, -low, below)
            if player.nodes > player.node_limit:
                return legal
            if exact:
                bar = max(rival, score + (1 if abs(score) > PROVEN else lead))
            reached[index] = score >= (bar if place else needed)
        player.node_limit = nodes
    return legal


@compiled
def has_one_win(
    player: Record,
    board: Record,
    network: Record,
    position: tuple[int, int, int],
    nodes: int,
    bars: tuple[int, int, int],
    reached: Array,
) -> bool:
    """Whether a short search finds one move that clears its bar, and no second."""
    own, opp, kings = position
    if moves(board, own, opp, kings, 0) < 2:
        return False
    if think(player, board, network, own, opp, kings, nodes) < bars[0]:
        return False
    choice = player.choice
    legal = weigh(player, board, network, position, choice, nodes, bars, reached)
    return bool(reached[choice] and reached[:legal].sum() == 1)
