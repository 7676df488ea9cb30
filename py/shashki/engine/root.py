"""Iterative deepening over the root moves, in slices and within limits."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter

from shashki.engine.cache import SearchCache
from shashki.engine.report import Limits
from shashki.engine.score import INFINITE, PROVEN, WIN
from shashki.engine.search import MAX_DEPTH, RawLine, Searcher
from shashki.engine.selectivity import PLY, TUNED
from shashki.rules import Move

#: About 50 ms in a browser.
SLICE_NODES = 2_500
#: How often the clock is read.
_TICK_NODES = 250
#: The share of its aim after which a search begins no new depth, by the depths that its best move
#: has held for; and what that is multiplied by when the score has dropped by so much.
_PATIENCE, _AFTER_A_DROP, _DROP = (0.9, 0.6, 0.6, 0.6, 0.45), 1.6, 8


def patience(held: int, drop: int) -> float:
    """
    >>> patience(6, 0) < patience(1, 0) < patience(0, 0) < patience(0, 20)
    True
    """
    return _PATIENCE[min(held, len(_PATIENCE) - 1)] * (_AFTER_A_DROP if drop >= _DROP else 1)


@dataclass
class Candidate:
    """A root move, with the score and the line of its last search that gave an exact one."""

    move: Move
    #: Added to the score when moves are ranked: a level's misjudgement.
    bias: int = 0
    score: int = -INFINITE
    line: RawLine = ()

    @property
    def rank(self) -> int:
        return self.score + self.bias


class Root:
    """Keeps the `wanted` best moves at the head of `candidates`, at every moment."""

    def __init__(
        self,
        searcher: Searcher,
        cache: SearchCache,
        moves: Sequence[Move],
        wanted: int = 1,
        biases: Mapping[Move, int] | None = None,
    ) -> None:
        self.searcher, self.cache, self.wanted = searcher, cache, wanted
        self.candidates = [Candidate(move, biases[move] if biases else 0) for move in moves]
        #: The last depth at which every move was searched.
        self.depth = 0
        self._best_at_depth: list[Candidate] = []

    @property
    def best(self) -> list[Candidate]:
        best = sorted(self.candidates[: self.wanted], key=lambda candidate: -candidate.rank)
        # A position is not lost until every move has been tried at the depth that found the loss.
        return self._best_at_depth if best[0].score < -PROVEN else best

    def run(self, limits: Limits) -> Generator[None, None, None]:
        """Search until a limit is reached, yielding after each slice."""
        searcher = self.searcher
        deadline = None if limits.seconds is None else perf_counter() + limits.seconds
        slice_end = SLICE_NODES
        self.cache.trim()
        for _ in self._deepen(limits):
            nodes = searcher.nodes()
            pause = nodes + _TICK_NODES
            if self.depth:
                if limits.nodes is not None:
                    if nodes >= limits.nodes:
                        return
                    pause = min(pause, limits.nodes)
                if deadline is not None and perf_counter() >= deadline:
                    return
                if nodes >= slice_end:
                    slice_end = nodes + SLICE_NODES
                    yield
                    if self.cache.full:
                        # Making room can take as long as a slice, so it has one to itself.
                        self.cache.trim()
                        yield
            searcher.pause_at(pause)

    def _deepen(self, limits: Limits) -> Generator[None, None, None]:
        last = min(MAX_DEPTH if limits.depth is None else limits.depth, MAX_DEPTH)
        started, held = perf_counter(), 0
        for depth in range(1, max(last, 1) + 1):
            before = replace(self.candidates[0])
            yield from self._iterate(depth)
            self.depth = depth
            self._best_at_depth = [replace(each) for each in self.candidates[: self.wanted]]
            best = self.candidates[0]
            held = held + 1 if best.move == before.move and depth > 1 else 0
            share = patience(held, before.score - best.score)
            if limits.aim is not None and perf_counter() - started >= share * limits.aim:
                return
            # Reductions can hide a quicker win, so look a little further than the one found.
            if all(abs(c.score) > PROVEN and WIN - abs(c.score) + 4 <= depth for c in self.best):
                return
            yield

    def _iterate(self, depth: int) -> Generator[None, None, None]:
        searcher, candidates, wanted = self.searcher, self.candidates, self.wanted
        below = (depth - 1) * PLY
        if depth == 2:
            candidates[wanted:] = sorted(
                candidates[wanted:], key=lambda candidate: searcher.reduction(candidate.move.raw)
            )
        for index, candidate in enumerate(tuple(candidates)):
            move, alpha, beta = candidate.move.raw, -INFINITE, INFINITE
            if index >= wanted:
                alpha, score = candidates[wanted - 1].rank - candidate.bias, INFINITE
                if below and (less := searcher.reduction(move)):
                    score = yield from searcher.try_move(move, below - less, alpha, alpha + 1)
                if score > alpha:
                    score = yield from searcher.try_move(move, below, alpha, alpha + 1)
                if score <= alpha:
                    continue
            elif depth > 3:
                alpha, beta = candidate.score - TUNED.aspiration, candidate.score + TUNED.aspiration
            score = yield from searcher.try_move(move, below, alpha, beta)
            if index < wanted and not alpha < score < beta:
                alpha = -INFINITE
                score = yield from searcher.try_move(move, below, alpha, INFINITE)
            if score > alpha:
                candidate.score, candidate.line = score, searcher.line()
                leaders = min(index, wanted)
                candidates.insert(leaders, candidates.pop(index))
                candidates[: leaders + 1] = sorted(candidates[: leaders + 1], key=lambda c: -c.rank)
