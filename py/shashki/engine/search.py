"""Principal variation search below the root.

This is the hot path: positions are the generator's bare integers, and the functions are closures,
whose variables are quicker to reach than attributes. `search` is a generator only so that it can
pause after each slice of nodes and go on exactly where it was.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import NamedTuple

from shashki.engine.counters import Counters
from shashki.engine.evaluation import Evaluate
from shashki.engine.memory import Memory
from shashki.engine.score import INFINITE, PROVEN, WIN
from shashki.rules import Draws, Game
from shashki.rules.draws import Counts
from shashki.rules.movegen import RawMove

MAX_DEPTH = 60
_MAX_PLY = 160
_HISTORY_RANGE = 4096

RawLine = tuple[RawMove, ...]
Thinking = Generator[None, None, int]


class Searcher(NamedTuple):
    #: `try_move(move, depth, alpha, beta)`: the score of a root move, searched `depth` plies more.
    try_move: Callable[[RawMove, int, int, int], Thinking]
    #: The play that follows the move last tried, if its score fell inside the window.
    line: Callable[[], RawLine]
    #: `quiesce(own, opp, kings, white, alpha, beta, ply)`: the score once captures are over.
    quiesce: Callable[[int, int, int, bool, int, int, int], int]
    nodes: Callable[[], int]
    #: `pause_at(nodes)`: yield once this many nodes have been searched.
    pause_at: Callable[[int], None]


def build_searcher(game: Game, evaluate: Evaluate, memory: Memory) -> Searcher:
    """A search from the game's last position."""
    generator = game.variant.generator
    captures, steps = generator.captures, generator.steps
    entries, history = memory.entries, memory.history
    orders = [lambda move, failures=failures: failures[move[0]] for failures in history]
    counters = Counters(game)
    counts_after, idle = counters.after, counters.idle
    # A key holds the whole position. The odd bits of the factors only spread the hashes.
    span = game.variant.board.mask.bit_length()
    own_factor, king_factor = 1 << span | 0x2545F491, 1 << 2 * span + 1 | 0x1B873593
    lines: list[RawLine] = [()] * (_MAX_PLY + 2)
    nodes = pause = 0

    def key_of(own: int, opp: int, kings: int, white: bool) -> int:
        key = own * own_factor + opp + kings * king_factor
        return key if white else -key

    # To reach one of these is a draw: those on the search's path, and those that stood twice.
    repeats = game.draws is Draws.OFFICIAL
    stood = [key_of(*position.raw) for position in game.positions[-1 - game.counts[0] :]]
    drawn = {key for key in stood if stood.count(key) > 1} | {stood[-1]} if repeats else set()

    def quiesce(
        own: int, opp: int, kings: int, white: bool, alpha: int, beta: int, ply: int
    ) -> int:
        nonlocal nodes
        nodes += 1
        moves = captures(own, opp, kings, white)
        if not moves:
            if not steps(own, opp, kings, white):
                return ply - WIN
            return evaluate(own, opp, kings, white)
        best = -INFINITE
        for moved, taken, crowns, _ in moves:
            score = -quiesce(
                opp ^ taken, own ^ moved, kings ^ crowns, not white, -beta, -alpha, ply + 1
            )
            if score > best:
                if score >= beta:
                    return score
                best = score
                alpha = max(alpha, score)
        return best

    def search(
        own: int,
        opp: int,
        kings: int,
        white: bool,
        counts: Counts | None,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
    ) -> Thinking:
        nonlocal nodes
        if nodes >= pause:
            yield
        lines[ply] = ()
        key = key_of(own, opp, kings, white)
        if counts is None or key in drawn:
            nodes += 1
            return 0 if generator.moves(own, opp, kings, white) else ply - WIN
        if depth <= 0 or ply >= _MAX_PLY:
            return quiesce(own, opp, kings, white, alpha, beta, ply)
        nodes += 1
        slot = key if counts is idle else (key, counts)
        narrow = beta - alpha == 1
        first = None
        if entry := entries.get(slot):
            searched, lower, upper, first = entry
            if narrow and searched >= depth:
                if lower >= beta:
                    return lower - ply if lower > PROVEN else lower + ply * (lower < -PROVEN)
                if upper <= alpha:
                    return upper + ply if upper < -PROVEN else upper - ply * (upper > PROVEN)
        moves = captures(own, opp, kings, white)
        quiet = not moves
        if quiet:
            moves = steps(own, opp, kings, white)
            if not moves:
                return ply - WIN
            moves = sorted(moves, key=orders[white])
        if first and first != moves[0]:
            moves = [first, *[move for move in moves if move != first]]
        below = depth - 1 if len(moves) > 1 else depth
        if kings and repeats:
            drawn.add(key)
        best, floor, black = -INFINITE, alpha, not white
        for index, move in enumerate(moves):
            moved, taken, crowns, _ = move
            a, b, k = opp ^ taken, own ^ moved, kings ^ crowns
            c = counts_after(counts, move, a, b, k) if k else idle
            score = INFINITE
            if index:
                if quiet and index > 2 and depth > 2:
                    score = -(
                        yield from search(a, b, k, black, c, below - 1, ~alpha, -alpha, ply + 1)
                    )
                if score > alpha and not narrow:
                    score = -(yield from search(a, b, k, black, c, below, ~alpha, -alpha, ply + 1))
            if score > alpha:
                score = -(yield from search(a, b, k, black, c, below, -beta, -alpha, ply + 1))
            if score > best:
                best = score
                if score > alpha:
                    first = move
                    if score >= beta:
                        break
                    alpha = score
                    lines[ply] = (move, *lines[ply + 1])
        if kings:
            drawn.discard(key)
        if quiet and best > floor:
            failures = history[white]
            for move in moves:
                step = move[0]
                if move == first:
                    failures[step] -= (_HISTORY_RANGE + failures[step]) >> 5
                    break
                failures[step] += (_HISTORY_RANGE - failures[step]) >> 5
        kept = best + ply if best > PROVEN else best - ply if best < -PROVEN else best
        entries[slot] = (
            depth,
            kept if best > floor else -INFINITE,
            kept if best < beta else INFINITE,
            first,
        )
        return best

    def try_move(move: RawMove, depth: int, alpha: int, beta: int) -> Thinking:
        own, opp, kings, white = game.position.raw
        own, opp, kings = opp ^ move[1], own ^ move[0], kings ^ move[2]
        counts = counts_after(counters.start, move, own, opp, kings)
        return -(yield from search(own, opp, kings, not white, counts, depth, -beta, -alpha, 1))

    def pause_at(count: int) -> None:
        nonlocal pause
        pause = count

    return Searcher(try_move, lambda: lines[1], quiesce, lambda: nodes, pause_at)
