"""Principal variation search below the root.

The contract of `search(position, counts, depth, alpha, beta, ply)`, with `alpha < beta`:

- The score is the mover's, and fail-soft. At or below `alpha` it is an upper bound, at or above
  `beta` a lower bound, and between them it is the score of `lines[ply]`.
- The bounds are on a selective search of about `depth` parts of a ply, which plays out all
  captures. So another window, or another state of the cache, may give another score.
- A score beyond `PROVEN` is a proof, draw counts and repetition included: no pruning makes one up,
  and none applies while one is at stake. It is `WIN` less the plies from the root to the end.

Each move costs depth by how much the policy doubts it, so likely lines are seen furthest.
`selectivity` names and explains every margin.

This is the hot path: positions are the generator's bare integers, and the functions are closures,
whose variables are quicker to reach than attributes. `search` is a generator only so that it can
pause after each slice of nodes and go on exactly where it was.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import NamedTuple
from weakref import finalize

from shashki.engine.cache import LOWER, UPPER, SearchCache
from shashki.engine.counters import Counters
from shashki.engine.evaluation import Evaluate
from shashki.engine.policy import NUMBER_BITS, NUMBERS, Policy, numbered_steps
from shashki.engine.score import INFINITE, PROVEN, WIN, from_root, no_move_score
from shashki.engine.selectivity import HISTORY_RANGE, PLY, TUNED
from shashki.engine.tables import MOST_PIECES, Tables
from shashki.rules import Draws, Game, Position
from shashki.rules.draws import Counts
from shashki.rules.movegen import RawMove

MAX_DEPTH = 60
_MAX_PLY = 160
_NEAR_LIMIT = 4

RawLine = tuple[RawMove, ...]
Scoring = Generator[None, None, int]


class Searcher(NamedTuple):
    #: `try_move(move, depth, alpha, beta)`: the score of a root move, searched `depth` further.
    try_move: Callable[[RawMove, int, int, int], Scoring]
    #: `reduction(move)`: the depth by which a first look at a root move may fall short.
    reduction: Callable[[RawMove], int]
    #: The play that follows the move last tried, if its score fell inside the window.
    line: Callable[[], RawLine]
    #: A position's score once its captures are over. These nodes are not counted.
    settle: Callable[[int, int, int, bool], int]
    nodes: Callable[[], int]
    #: `pause_at(nodes)`: yield once this many nodes have been searched.
    pause_at: Callable[[int], None]


def _greediest_first(move: RawMove) -> tuple[int, RawMove]:
    return -move[1].bit_count(), move


def build_searcher(
    game: Game,
    evaluate: Evaluate,
    policy: Policy,
    cache: SearchCache,
    tables: Tables | None,
    known: Mapping[Position, int] | None = None,
) -> Searcher:
    """A search from the game's last position.

    With `tables`, that position must lie outside them: they are then entered only by a capture,
    with every draw count at zero. The scores in `known` stand in for a search of their positions.
    """
    generator = game.variant.generator
    captures, steps, can_capture = generator.captures, generator.steps, generator.can_capture
    entries, evaluations, history = cache.entries, cache.evaluations, cache.history
    every_step, counters = numbered_steps(game.variant), Counters(game)
    counts_after, plies_left, idle = counters.after, counters.plies_left, counters.idle
    table_pieces = MOST_PIECES if tables else 0
    # A key holds the whole position. The low bits of the factors only spread the hashes.
    span = game.variant.board.mask.bit_length()
    own_factor, king_factor = 1 << span | 0x2545F491, 1 << 2 * span + 1 | 0x1B873593
    lines: list[RawLine] = [()] * (_MAX_PLY + 2)
    nodes = pause = 0
    man_costs = TUNED.step_cost, TUNED.doubt_cost
    king_costs, overdrawn = (TUNED.king_step_cost, TUNED.king_doubt_cost), -TUNED.overdraft
    #: By ply, the score of a side that cannot move.
    without_move = [from_root(no_move_score(game.variant), ply) for ply in range(2 * _MAX_PLY)]

    def key_of(position: Position) -> int:
        own, opp, kings, white = position.raw
        return (own * own_factor + opp + kings * king_factor) * (1 if white else -1)

    # With kings a proof may rest on the draw counts, which depend on the way to the position.
    given = {
        key_of(position): score
        for position, score in (known or {}).items()
        if abs(score) <= PROVEN or not position.kings
    }
    # To reach one of these is a draw: those on the search's path, and those that stood twice.
    repeats = game.draws is Draws.OFFICIAL
    stood = [key_of(position) for position in game.positions[-1 - game.counts[0] :]]
    drawn = {key for key in stood if stood.count(key) > 1} | {stood[-1]} if repeats else set()

    def look_up(own: int, opp: int, kings: int, white: bool, ply: int) -> int:
        assert tables
        return from_root(tables.score(tables.distance(own, opp, kings, white)), ply)

    def quiesce(
        own: int, opp: int, kings: int, white: bool, alpha: int, beta: int, ply: int
    ) -> int:
        nonlocal nodes
        nodes += 1
        if (own | opp).bit_count() <= table_pieces:
            return look_up(own, opp, kings, white, ply)
        moves = captures(own, opp, kings, white)
        if not moves:
            key = own * own_factor + opp
            if kings:
                key += kings * king_factor
            if not white:
                key = -key
            score = evaluations.get(key)
            if score is None:
                if own.bit_count() < 4 and not steps(own, opp, kings, white):
                    return without_move[ply]
                score = evaluations[key] = evaluate(own, opp, kings, white)
            return score
        best = -INFINITE
        for moved, taken, crowns, _ in moves:
            score = -quiesce(
                opp ^ taken, own ^ moved, kings ^ crowns, not white, -beta, -alpha, ply + 1
            )
            if score > best:
                if score >= beta:
                    return score
                best = score
                if score > alpha:
                    alpha = score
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
    ) -> Scoring:
        nonlocal nodes
        if nodes >= pause:
            yield
        narrow = beta - alpha == 1
        if not narrow:
            lines[ply] = ()
        key = own * own_factor + opp
        if kings:
            key += kings * king_factor
        if not white:
            key = -key
        slot: object = key
        if counts is not idle:
            if counts is None or key in drawn:
                nodes += 1
                return 0 if generator.moves(own, opp, kings, white) else without_move[ply]
            left = plies_left[counts]
            if (left - _NEAR_LIMIT) * PLY <= max(depth, 0):
                # Here the counts are part of the position, and `quiesce` does not keep them.
                slot = key, counts
                depth = max(depth, PLY * (counters.running_left[counts] <= _NEAR_LIMIT // 2))
        if given and slot in given:
            nodes += 1
            return from_root(given[key], ply)
        if depth <= 0 or ply >= _MAX_PLY or (own | opp).bit_count() <= table_pieces:
            return quiesce(own, opp, kings, white, alpha, beta, ply)
        nodes += 1

        moves = captures(own, opp, kings, white)
        if narrow and not kings and len(moves) == 1:
            # One-reply extension. A lone capture is also quicker to play than to remember.
            moved, taken, crowned, _ = moves[0]
            own, opp, white = opp ^ taken, own ^ moved, not white
            reply = search(own, opp, crowned, white, idle, depth, -beta, -alpha, ply + 1)
            return -(yield from reply)

        # The transposition table gives a cutoff, or the moves in the order to try them.
        ranked: Sequence[int] = ()
        if entry := entries.get(slot):
            searched, score, bound, ranked = entry
            if narrow and searched + TUNED.tolerance >= depth:
                usable = True
                if score > PROVEN or score < -PROVEN:
                    usable = counts is idle or slot is not key or WIN - abs(score) <= left
                    score += ply if score < 0 else -ply
                if usable and bound & (LOWER if score >= beta else UPPER):
                    return score

        best, prunes = -INFINITE, narrow and -PROVEN < beta < PROVEN - 999
        if moves:
            if len(moves) > 1:
                moves = sorted(moves, key=_greediest_first)
            ranked = ranked or range(len(moves))
            cost, doubt_cost = TUNED.capture_cost, 0
        else:
            if own.bit_count() < 4 and not steps(own, opp, kings, white):
                return without_move[ply]
            if prunes and depth <= TUNED.futility_depth and not can_capture(opp, own, kings):
                standing = evaluations.get(key)
                if standing is None:
                    standing = evaluations[key] = evaluate(own, opp, kings, white)
                if standing - TUNED.futility_margin - TUNED.futility_slope * depth // PLY >= beta:
                    return standing
                if standing + TUNED.razor_margin + TUNED.razor_slope * depth // PLY <= alpha:
                    if depth > PLY:
                        depth -= PLY
                    else:
                        best = standing
            if prunes and depth >= TUNED.probcut_depth:
                raised = beta + TUNED.probcut_margin + TUNED.probcut_slope * depth // PLY
                probe = search(
                    own, opp, kings, white, counts, depth * 2 // 5, raised - 1, raised, ply
                )
                if (score := (yield from probe)) >= raised:
                    return score if score > PROVEN else score - raised + beta
            if not ranked:
                ranked = policy(own, opp, kings, white, history[white])
                if not ranked:
                    return without_move[ply]
                if depth > 2 * PLY:
                    depth -= TUNED.unknown_cost
            cost, doubt_cost = king_costs if kings else man_costs
        first = best_move = ranked[0]
        least, pool = (min(ranked) if entry else first) >> NUMBER_BITS, moves or every_step
        if len(ranked) == 1:
            cost = 0

        if kings and repeats:
            drawn.add(key)
        offers_only, floor, other, onward = best > -INFINITE, alpha, not white, ply + 1
        ply_less = depth - PLY
        for doubted in ranked:
            # `less` is the depth that the move's cost leaves, and `below` that of a full search.
            below = less = depth - cost - (((doubted >> NUMBER_BITS) - least) * doubt_cost >> 4)
            tried = doubted != first
            if less < ply_less:
                if less < overdrawn and tried and prunes and best > -PROVEN:
                    continue
                below = ply_less
            moved, taken, crowns, _ = move = pool[doubted & NUMBERS]
            a, b, k = opp ^ taken, own ^ moved, kings ^ crowns  # The position after the move.
            if offers_only and not can_capture(a, b, k):
                continue
            after = counts_after(counts, move, a, b, k) if k else idle
            if below <= 0 and after is idle:
                score = -quiesce(a, b, k, other, -beta, -alpha, onward)
                lines[onward] = ()
            else:
                # A later move must pass a reduced and a null-window search to get the full one.
                score = INFINITE
                if tried and less < below:
                    if less <= 0 and after is idle:
                        score = -quiesce(a, b, k, other, ~alpha, -alpha, onward)
                    else:
                        reply = search(a, b, k, other, after, less, ~alpha, -alpha, onward)
                        score = -(yield from reply)
                if tried and not narrow and score > alpha:
                    reply = search(a, b, k, other, after, below, ~alpha, -alpha, onward)
                    score = -(yield from reply)
                if score > alpha:
                    reply = search(a, b, k, other, after, below, -beta, -alpha, onward)
                    score = -(yield from reply)
            if score > best:
                best = score
                if score > alpha:
                    best_move = doubted
                    if not narrow:
                        lines[ply] = (move, *lines[onward])
                    if score >= beta:
                        break
                    alpha = score
        if kings:
            drawn.discard(key)

        if best > floor and not moves:
            # The history heuristic.
            failures = history[white]
            for doubted in ranked:
                step = doubted & NUMBERS
                if doubted == best_move:
                    failures[step] -= (HISTORY_RANGE + failures[step] + 8) >> 4
                    break
                failures[step] += (HISTORY_RANGE - failures[step] + 8) >> 4
        if best_move != first:
            place = ranked.index(best_move)
            ranked = best_move, *ranked[:place], *ranked[place + 1 :]
        # A proven score is kept as plies from here, not from the root.
        kept = best + ply if best > PROVEN else best - ply if best < -PROVEN else best
        bound = LOWER if best >= beta else UPPER if best <= floor else LOWER | UPPER
        entries[slot] = (depth, kept, bound, tuple(ranked))
        return best

    def try_move(move: RawMove, depth: int, alpha: int, beta: int) -> Scoring:
        own, opp, kings, white = game.position.raw
        own, opp, kings = opp ^ move[1], own ^ move[0], kings ^ move[2]
        counts = counts_after(counters.start, move, own, opp, kings)
        return -(yield from search(own, opp, kings, not white, counts, depth, -beta, -alpha, 1))

    root_steps = policy(*game.position.raw, bytes(NUMBERS + 1))
    root_doubts = {every_step[each & NUMBERS]: each >> NUMBER_BITS for each in root_steps}

    def reduction(move: RawMove) -> int:
        if move not in root_doubts:
            return 0
        doubt = root_doubts[move] - min(root_doubts.values())
        cost, _ = king_costs if game.position.kings else man_costs
        return max(cost + (doubt * TUNED.root_doubt_cost >> 4) - PLY, 0)

    def settle(own: int, opp: int, kings: int, white: bool) -> int:
        nonlocal nodes
        counted, score = nodes, quiesce(own, opp, kings, white, -INFINITE, INFINITE, 0)
        nodes = counted
        return score

    def pause_at(count: int) -> None:
        nonlocal pause
        pause = count

    def release() -> None:
        nonlocal entries, evaluations
        entries, evaluations = {}, {}

    # `search` refers to itself, so it would hold on to the cache until a full garbage collection.
    finalize(try_move, release)
    return Searcher(try_move, reduction, lambda: lines[1], settle, lambda: nodes, pause_at)
