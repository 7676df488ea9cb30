"""The one move generator, shared by the board, the engine, the importer and rooms.

This is the hot path, so it deals in bare integers and tuples, and its functions are closures over
one variant's tables. A position is `own, opp, kings` (bitboards, the mover's first) and `white`,
whether White is the mover. A move `(moved, taken, crowns, path)` is played by

    own, opp, kings = opp ^ taken, own ^ moved, kings ^ crowns

and `path` holds the bit of every square that the piece stands on, start to end.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from shashki.rules.geometry import Geometry, bits

RawMove = tuple[int, int, int, tuple[int, ...]]
Generate = Callable[[int, int, int, bool], Sequence[RawMove]]
#: What a king sees: its steps, the mask of pieces it could jump, and each one's landing squares.
_KingView = tuple[tuple[RawMove, ...], int, tuple[tuple[int, tuple[int, ...]], ...]]
#: A man's jump: the jumps that would make it a series, the piece taken, and the move alone.
_FirstJump = tuple[int, int, tuple[RawMove]]
#: Finished routes: the prey left, the path, and its last bit if the piece ends as a king.
_Found = list[tuple[int, tuple[int, ...], int]]
_K = TypeVar("_K")
_V = TypeVar("_V")

_STEP_MEMO_SIZE = 20_000
_KING_MEMO_SIZE = 4_096


class MoveGenerator(NamedTuple):
    #: The legal moves: the captures where there are any, else the steps.
    moves: Generate
    #: The legal captures, one route for each.
    captures: Generate
    #: Every route of every legal capture.
    routes: Generate
    #: The moves that take nothing, legal only where there is no capture.
    steps: Generate
    #: `can_capture(own, opp, kings)`, far cheaper than listing the captures.
    can_capture: Callable[[int, int, int], bool]


class Memo(dict[_K, _V]):
    """A table filled on demand, emptied when it reaches its limit."""

    __slots__ = ("compute", "limit")

    def __init__(self, compute: Callable[[_K], _V], limit: int) -> None:
        self.compute, self.limit = compute, limit

    def __missing__(self, key: _K) -> _V:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value


def _shifted(mask: int, shift: int) -> int:
    return mask << shift if shift > 0 else mask >> -shift


def _man_steps(board: Geometry, shift: int, far_row: int) -> Memo[int, tuple[RawMove, ...]]:
    """Steps of men in one direction, looked up by the mask of squares they reach."""
    step_to: dict[int, RawMove] = {}
    for end in board.name:
        start = _shifted(end, -shift)
        step_to[end] = (start | end, 0, end & far_row, (start, end))
    return Memo(lambda ends: tuple([step_to[end] for end in bits(ends)]), _STEP_MEMO_SIZE)


def _king_views(board: Geometry, start: int) -> tuple[int, Memo[int, _KingView]]:
    """The mask of a square's diagonals, and a king's view from it by what stands on them."""
    rays = board.rays[start]
    step_to = {end: (start | end, 0, start | end, (start, end)) for ray in rays for end in ray}

    def view(occupied: int) -> _KingView:
        steps: list[RawMove] = []
        jumps = []
        for ray in rays:
            stops = [i for i, bit in enumerate(ray) if bit & occupied] + [len(ray)] * 2
            steps += [step_to[end] for end in ray[: stops[0]]]
            if landings := ray[stops[0] + 1 : stops[1]]:
                jumps.append((ray[stops[0]], landings))
        return tuple(steps), sum(over for over, _ in jumps), tuple(jumps)

    return sum(step_to), Memo(view, _KING_MEMO_SIZE)


def _distinct(routes: Sequence[RawMove]) -> list[RawMove]:
    """One route for each start, end, captured set and crowning."""
    return list({(route[3][0], route[:3]): route for route in routes}.values())


def build_generator(board: Geometry, *, majority: bool, crowns_in_passing: bool) -> MoveGenerator:
    """The generator for one board and one set of capture rules."""
    left, right, squares = board.left, board.right, board.mask
    top, bottom = board.ranks[-1], board.ranks[0]
    up_left, up_right = _man_steps(board, left, top), _man_steps(board, right, top)
    down_right, down_left = _man_steps(board, -left, bottom), _man_steps(board, -right, bottom)
    king_views = {bit: _king_views(board, bit) for bit in board.name}
    man_jumps = {
        bit: tuple(ray[:2] for ray in rays if len(ray) > 1) for bit, rays in board.rays.items()
    }

    # During a series `occupied` never changes: taken pieces stay and block, and only leave `prey`.
    # Both functions add the finished routes to `found`; `fly` says whether the king could jump.

    def fly(path: tuple[int, ...], prey: int, occupied: int, found: _Found) -> bool:
        diagonals, views = king_views[path[-1]]
        _, exposed, jumps = views[occupied & diagonals]
        if not exposed & prey:
            return False
        for over, landings in jumps:
            if over & prey:
                rest = prey ^ over
                goes_on = False
                for end in landings:
                    if fly((*path, end), rest, occupied, found):
                        goes_on = True
                if not goes_on:
                    for end in landings:
                        found.append((rest, (*path, end), end))
        return True

    def land(path: tuple[int, ...], prey: int, occupied: int, far_row: int, found: _Found) -> None:
        """Go on from a man's jump to the end of `path`."""
        crown = path[-1] & far_row
        if crown and crowns_in_passing:
            jumped = fly(path, prey, occupied, found)
        else:
            jumped = False
            for over, end in man_jumps[path[-1]]:
                if over & prey and not end & occupied:
                    jumped = True
                    land((*path, end), prey ^ over, occupied, far_row, found)
        if not jumped:
            found.append((prey, path, crown))

    # One product lays a bitboard out four times, once for each direction. The jumpers, their prey
    # and the empty squares are each shifted so that the three of one jump meet in one bit.
    width = squares.bit_length() + 4 * right
    lanes = {
        shift: 1 << width * lane + 2 * right
        for lane, shift in enumerate((left, right, -right, -left))
    }
    at_start, at_prey, at_end = (
        sum(_shifted(lane, -shift * away) for shift, lane in lanes.items()) for away in range(3)
    )

    def first_jumps(far_row: int) -> Iterator[tuple[int, _FirstJump]]:
        for shift, lane in lanes.items():
            for start in board.name:
                over, end = _shifted(start, shift), _shifted(start, 2 * shift)
                onward = -1 if end & far_row else end * (at_start - lanes[-shift])
                yield (
                    (start * lane).bit_length(),
                    (onward, over, ((start | end, over, 0, (start, end)),)),
                )

    # Most captures are one jump with no other from its landing: those come ready-made.
    jump_at = [dict(first_jumps(far_row)) for far_row in (bottom, top)]

    def finder(*, every_route: bool) -> Generate:
        def find(own: int, opp: int, kings: int, white: bool) -> Sequence[RawMove]:
            occupied = own | opp
            possible = (squares ^ occupied) * at_end & opp * at_prey
            flyers = kings and own & kings
            if flyers:
                jumps = (own ^ flyers) * at_start & possible
            else:
                jumps = own * at_start & possible
                if not jumps:
                    return ()
                if jumps.bit_count() == 1:
                    onward, over, alone = jump_at[white][jumps.bit_length()]
                    if not (onward & possible or over & kings):
                        return alone
            routes: list[RawMove] = []
            found: _Found = []
            while jumps:
                jump = jumps & -jumps
                jumps ^= jump
                onward, over, alone = jump_at[white][jump.bit_length()]
                if onward & possible or over & kings:
                    path = alone[0][3]
                    land(path, opp ^ over, occupied ^ path[0], top if white else bottom, found)
                else:
                    routes += alone
            while flyers:
                start = flyers & -flyers
                flyers ^= start
                diagonals, views = king_views[start]
                if views[occupied & diagonals][1] & opp:
                    fly((start,), opp, occupied ^ start, found)
            if not found:
                return routes
            for rest, path, crown in found:
                start, taken = path[0], opp ^ rest
                routes.append((start ^ path[-1], taken, kings & (taken | start) ^ crown, path))
            if len(routes) == 1:
                return routes
            longest = 0
            for route in routes:
                if len(route[3]) > longest:
                    longest = len(route[3])
            if majority:
                routes = [route for route in routes if len(route[3]) == longest]
            # Two routes can have one effect only if they take two pieces or more.
            return routes if every_route or longest == 2 or len(routes) == 1 else _distinct(routes)

        return find

    captures = finder(every_route=False)

    def steps(own: int, opp: int, kings: int, white: bool) -> Sequence[RawMove]:
        occupied = own | opp
        empty = squares ^ occupied
        flyers = own & kings
        men = own ^ flyers
        if white:
            found = up_left[men << left & empty] + up_right[men << right & empty]
        else:
            found = down_right[men >> left & empty] + down_left[men >> right & empty]
        while flyers:
            start = flyers & -flyers
            flyers ^= start
            diagonals, views = king_views[start]
            found += views[occupied & diagonals][0]
        return found

    def can_capture(own: int, opp: int, kings: int) -> bool:
        occupied = own | opp
        if (squares ^ occupied) * at_end & opp * at_prey & own * at_start:
            return True
        flyers = kings and own & kings
        while flyers:
            start = flyers & -flyers
            flyers ^= start
            diagonals, views = king_views[start]
            if views[occupied & diagonals][1] & opp:
                return True
        return False

    def moves(own: int, opp: int, kings: int, white: bool) -> Sequence[RawMove]:
        return captures(own, opp, kings, white) or steps(own, opp, kings, white)

    return MoveGenerator(moves, captures, finder(every_route=True), steps, can_capture)
