"""Compiled moves for self-play, for any board size and capture rules.

A position is `own, opp, kings` on the rules' bitboards, always turned so that the mover plays up
the board. `check_against_rules` holds this generator to the real one.
"""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np

from shashki.engine.score import no_move_score
from shashki.rules import Position, Variant
from tools.engine.native import compiled, count_bits

MOST_PLIES, MOST_MOVES = 96, 256

#: A NumPy record, which compiled code passes by reference.
Record = Any

BOARD = np.dtype(
    [
        ("shifts", np.int64, 4),
        ("squares", np.int64),
        ("span", np.int64),
        ("far_row", np.int64),
        ("majority", np.int64),
        ("crowns_in_passing", np.int64),
        ("no_move_score", np.int64),
        ("found", np.int64),
        # For each ply, its moves: the squares moved between, the pieces taken, the crowns changed.
        ("moves", np.int64, (MOST_PLIES, MOST_MOVES, 3)),
    ],
    align=True,
)


def new_board(variant: Variant) -> Record:
    geometry, board = variant.board, np.zeros(1, BOARD)[0]
    board["shifts"] = geometry.left, geometry.right, -geometry.left, -geometry.right
    board["squares"], board["span"] = geometry.mask, geometry.mask.bit_length()
    board["far_row"] = geometry.ranks[-1]
    board["majority"], board["crowns_in_passing"] = variant.majority, variant.crowns_in_passing
    board["no_move_score"] = no_move_score(variant)
    return board


@compiled
def count(mask: int) -> int:
    return count_bits(mask)


@compiled
def lowest(mask: int) -> int:
    return count((mask & -mask) - 1)


@compiled
def hash_of(own: int, opp: int, kings: int) -> int:
    key = (own * 0x2545F4914F6CDD1D >> 7) * 0x1B8735931B873593
    return ((key ^ opp) * 0x5851F42D4C957F2D ^ kings) * 0x2545F4914F6CDD1D


@compiled
def turned(board: Record, mask: int) -> int:
    """The mask as the other side sees it: its bits in reverse."""
    mask <<= 1
    mask = (mask >> 1 & 0x5555555555555555) | (mask & 0x5555555555555555) << 1
    mask = (mask >> 2 & 0x3333333333333333) | (mask & 0x3333333333333333) << 2
    mask = (mask >> 4 & 0x0F0F0F0F0F0F0F0F) | (mask & 0x0F0F0F0F0F0F0F0F) << 4
    mask = (mask >> 8 & 0x00FF00FF00FF00FF) | (mask & 0x00FF00FF00FF00FF) << 8
    mask = (mask >> 16 & 0x0000FFFF0000FFFF) | (mask & 0x0000FFFF0000FFFF) << 16
    mask = (mask >> 32 & 0xFFFFFFFF) | mask << 32
    return int(mask >> 63 - board.span)


@compiled
def play(
    board: Record, own: int, opp: int, kings: int, ply: int, index: int
) -> tuple[int, int, int]:
    kings ^= board.moves[ply, index, 2]
    return (
        turned(board, opp ^ board.moves[ply, index, 1]),
        turned(board, own ^ board.moves[ply, index, 0]),
        turned(board, kings) if kings else 0,
    )


@compiled
def shift(mask: int, by: int) -> int:
    return mask << by if by > 0 else mask >> -by


@compiled
def capturers(board: Record, own: int, opp: int, kings: int) -> int:
    empty = board.squares ^ (own | opp)
    found = 0
    for direction in range(4):
        by = board.shifts[direction]
        behind = shift(shift(empty, by) & opp, by)
        found |= behind & own
        while behind and own & kings:
            behind = shift(behind & empty, by)
            found |= behind & own & kings
    return found


@compiled
def _add(board: Record, ply: int, moved: int, taken: int, crowns: int) -> None:
    if taken and board.found:
        if board.majority:
            more = count(taken) - count(board.moves[ply, 0, 1])
            if more < 0:
                return
            if more > 0:
                board.found = 0
        for index in range(board.found):
            if board.moves[ply, index, 0] == moved and board.moves[ply, index, 1] == taken:  # noqa: SIM102
                if board.moves[ply, index, 2] == crowns:
                    return
    if board.found < MOST_MOVES:
        board.moves[ply, board.found, 0] = moved
        board.moves[ply, board.found, 1] = taken
        board.moves[ply, board.found, 2] = crowns
        board.found += 1


@compiled
def _jump(
    board: Record,
    ply: int,
    start: int,
    at: int,
    flies: int,
    taken: int,
    empty: int,
    opp: int,
    kings: int,
) -> bool:
    """Add every way to finish the series from `at`, and say whether there is a jump."""
    jumped = False
    for direction in range(4):
        by = board.shifts[direction]
        over = shift(at, by)
        while flies and over & empty:
            over = shift(over, by)
        if not (over & opp & ~taken and shift(over, by) & empty):
            continue
        jumped, goes_on, more = True, False, taken | over
        end = shift(over, by)
        while end & empty:
            king = flies | (board.crowns_in_passing and end & board.far_row)
            goes_on |= _jump(board, ply, start, end, king, more, empty, opp, kings)
            end = shift(end, by) if flies else 0
        end = 0 if goes_on else shift(over, by)
        while end & empty:
            crown = end if flies else end & board.far_row
            _add(board, ply, start ^ end, more, kings & (more | start) ^ crown)
            end = shift(end, by) if flies else 0
    return jumped


@compiled
def captures(board: Record, own: int, opp: int, kings: int, ply: int) -> int:
    """List the captures under `ply`, and return how many there are."""
    board.found = 0
    starts = capturers(board, own, opp, kings)
    while starts:
        start = starts & -starts
        starts ^= start
        empty = board.squares ^ (own | opp) ^ start
        _jump(board, ply, start, start, start & kings, np.int64(0), empty, opp, kings)  # type: ignore[arg-type]
    return int(board.found)


@compiled
def steps(board: Record, own: int, opp: int, kings: int, ply: int) -> int:
    board.found = 0
    empty = board.squares ^ (own | opp)
    for direction in range(4):
        by = board.shifts[direction]
        starts = shift(empty, -by) & (own if by > 0 else own & kings)
        while starts:
            start = starts & -starts
            starts ^= start
            end = shift(start, by)
            while end & empty:
                crowns = start | end if start & kings else end & board.far_row
                _add(board, ply, start | end, 0, crowns)
                end = shift(end, by) if start & kings else 0
    return int(board.found)


@compiled
def moves(board: Record, own: int, opp: int, kings: int, ply: int) -> int:
    return captures(board, own, opp, kings, ply) or steps(board, own, opp, kings, ply)


def from_movers_side(board: Record, position: Position) -> tuple[int, int, int]:
    own, opp, kings, white = position.raw
    if white:
        return own, opp, kings
    return turned(board, own), turned(board, opp), turned(board, kings)


def check_against_rules(variant: Variant, games: int = 300) -> None:
    """Play random games, and raise `AssertionError` where the two generators differ."""
    board, random = new_board(variant), Random(0)

    for _ in range(games):
        position = Position.start(variant)
        for _ in range(150):
            seen = from_movers_side(board, position)
            found = {play(board, *seen, 0, index) for index in range(moves(board, *seen, 0))}
            children = [position.play(move) for move in position.legal_moves]
            if found != {from_movers_side(board, child) for child in children}:
                raise AssertionError(f"the training generator differs from the rules in {position}")
            if not children:
                break
            position = random.choice(children)
