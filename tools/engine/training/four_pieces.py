"""Gives the compiled player tables of four pieces for a variant that ships none.

Without them self-play never learns that three kings do not beat one on 10×10. They know no draw
counts. A capture leads to a table that is finished, and the other positions are settled in order
of distance, by taking back steps.
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from shashki.engine.score import WIN
from shashki.engine.tables import DRAWN, MOST_PIECES, Numbering
from shashki.rules import Variant
from tools.engine.native import Array, compiled
from tools.engine.training.board import (
    Record,
    captures,
    count,
    new_board,
    play,
    shift,
    steps,
    turned,
)
from tools.engine.training.player import table_number, table_score

#: In place of a distance, for a number that puts two pieces on one square.
_NO_POSITION = DRAWN - 1


def _sides(numbering: Numbering, size: int) -> Array:
    """The pieces and the kings of each side of this size, in the order of their numbers."""
    places = np.array([(bit, bit * king) for bit, king in numbering.places[True]])
    chosen = np.array(list(combinations(range(len(places)), size)))
    return np.asarray(np.bitwise_or.reduce(places[chosen[np.lexsort(chosen.T)]], axis=1))


@compiled
def _begin(player: Record, board: Record, unsettled: Array, own: int, opp: int, kings: int) -> int:
    """The distance, if it needs no other position of as many pieces."""
    best = -WIN
    found = captures(board, own, opp, kings, 0)
    if found:
        for move in range(found):
            a, b, k = play(board, own, opp, kings, 0, move)
            best = max(best, -table_score(player, board, a, b, k) if a else WIN)
        return WIN - abs(best) + 1 if best else DRAWN
    found = steps(board, own, opp, kings, 0)
    unsettled[table_number(player, board, own, opp, kings)] = found
    return DRAWN if found else 0


@compiled
def _take_back(
    player: Record, board: Record, unsettled: Array, own: int, opp: int, kings: int, plies: int
) -> None:
    """Tell each position whose step leads to this one, which ends in `plies`."""
    moved, waiting, kings = turned(board, opp), turned(board, own), turned(board, kings)
    empty, ends = board.squares ^ (moved | waiting), moved
    while ends:
        end = ends & -ends
        ends ^= end
        for way in range(8):
            by, by_king = board.shifts[way >> 1], way & 1
            may = end & kings if by_king else by < 0 and end & (~kings | board.far_row)
            start = shift(end, by) & empty if may else 0
            while start:
                before = kings & ~end | start * by_king
                parent = table_number(player, board, moved ^ end ^ start, waiting, before)
                if unsettled[parent]:
                    unsettled[parent] = unsettled[parent] - 1 if plies % 2 else 0
                    if not unsettled[parent]:
                        player.distances[parent] = plies + 1
                start = shift(start, by) & empty if by_king else 0


@compiled
def _visit(
    player: Record, board: Record, unsettled: Array, sides: tuple[Array, Array], plies: int
) -> None:
    """Take steps back from the positions that end in `plies`. At -1, begin every position."""
    movers, others = sides
    pieces = count(movers[0, 0]) + count(others[0, 0])
    layout = player.layout[count(movers[0, 0]) * MOST_PIECES + count(others[0, 0])]
    for row in range(len(movers)):
        for column in range(len(others)):
            number = layout[0] + row * layout[1] + column * layout[2]
            if plies >= 0 and player.distances[number] != plies:
                continue
            own, opp = movers[row, 0], turned(board, others[column, 0])
            kings = movers[row, 1] | turned(board, others[column, 1])
            if plies >= 0:
                _take_back(player, board, unsettled, own, opp, kings, plies)
            elif count(own | opp) < pieces:
                player.distances[number] = _NO_POSITION
            else:
                player.distances[number] = _begin(player, board, unsettled, own, opp, kings)


def add_four_pieces(player: Record, variant: Variant) -> None:
    """For a variant in which the side that cannot move loses."""
    numbering, board = Numbering(variant), new_board(variant)
    for sizes, layout in numbering.layout.items():
        player["layout"][sizes] = layout
    sides = {size: _sides(numbering, size) for size in range(1, MOST_PIECES)}
    distances = player["distances"][: numbering.size]
    #: How many of a position's steps are not known to lose; 0 once its distance is final.
    unsettled = np.zeros(numbering.size, np.uint8)
    for pieces in range(2, MOST_PIECES + 1):
        plies = -1
        while plies <= distances.max(where=distances < _NO_POSITION, initial=0):
            for own in range(1, pieces):
                _visit(player, board, unsettled, (sides[own], sides[pieces - own]), plies)
            plies += 1
    player["table_pieces"] = MOST_PIECES
