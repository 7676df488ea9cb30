"""Exact results from the tables, for a game whose draw counts may already be running.

A draw in the tables is a draw. A win stands as it is when no running count can reach its limit
first. In between, a small search guided by the tables decides.
"""

from __future__ import annotations

from collections.abc import Iterator

from shashki.engine.counters import Counters
from shashki.engine.five import FivePieceTables
from shashki.engine.tables import DRAWN, MissingTableError, Raw, Tables
from shashki.rules import Draws, Game, Move, Position
from shashki.rules.draws import Counts

#: The most positions that one question may visit: about a tenth of a second in a browser.
_EFFORT = 8_000
_ANY_LENGTH = 10_000

AnyTables = Tables | FivePieceTables


class _TooHardError(Exception):
    pass


class Endgame:
    """Exact results for the last position of one game. The tables must cover it."""

    def __init__(self, game: Game, tables: AnyTables) -> None:
        self._position, self._tables = game.position, tables
        self._moves = game.variant.generator.moves
        self._counters = Counters(game)
        recent = game.positions[-1 - game.counts[0] :] if game.draws is Draws.OFFICIAL else ()
        #: To reach one of these is to repeat it a third time.
        self._barred = {position.raw for position in recent if recent.count(position) > 1}
        self._nearest_barred = min([tables.distance(*raw) for raw in self._barred], default=DRAWN)
        self._known: dict[tuple[Raw, Counts, int], bool] = {}
        self._visited = self._give_up_at = 0
        self._slice_end = _EFFORT // 4

    def distance(self) -> int | None:
        """Plies to the end or `DRAWN`. None if that is too hard to settle."""
        return self._distance(self._position.raw, self._counters.start)

    def distance_after(self, move: Move) -> int | None:
        """The same for the position after a move."""
        return self._after(self._position, self._counters.start, move)[1]

    def line(self, first: Move | None = None) -> Iterator[Move]:
        """Best play in a won game, after `first`: to the end, or the edge of the tables in use."""
        position, counts = self._position, self._counters.start
        if first:
            counts, distance = self._after(position, counts, first)
            position = position.play(first)
        else:
            distance = self.distance()
        while distance and distance != DRAWN:
            try:
                hopes = {m: self.fresh_score(position.play(m).raw) for m in position.legal_moves}
            except MissingTableError:
                return
            for move in sorted(hopes, key=hopes.__getitem__):
                after, left = self._after(position, counts, move)
                if left == distance - 1:
                    break
            else:
                return
            yield move
            position, counts, distance = position.play(move), after, left

    def fresh_score(self, raw: Raw) -> int:
        """The mover's score if there were no draw counts."""
        self._visited += self._tables.cost
        return self._tables.score(self._tables.distance(*raw))

    def slice_ended(self) -> bool:
        """Whether it is time to yield. Each time it is, a new slice begins."""
        ended = self._visited >= self._slice_end
        if ended:
            self._slice_end = self._visited + _EFFORT // 4
        return ended

    def _after(self, position: Position, counts: Counts, move: Move) -> tuple[Counts, int | None]:
        raw = position.play(move).raw
        after = self._counters.after(counts, move.raw, *raw[:3])
        if after is None or raw in self._barred:
            return counts, DRAWN if self._moves(*raw) else 0
        return after, self._distance(raw, after)

    def _distance(self, raw: Raw, counts: Counts) -> int | None:
        plies = self._tables.distance(*raw)
        self._give_up_at = self._visited + _EFFORT
        try:
            if plies == DRAWN or self._ends(raw, counts, plies):
                return plies
            if not self._ends(raw, counts, _ANY_LENGTH):
                return DRAWN
            while not self._ends(raw, counts, plies):
                plies += 2
        except (_TooHardError, MissingTableError):
            return None
        return plies

    def _ends(self, raw: Raw, counts: Counts, within: int) -> bool:
        """Whether the side that the tables favour wins in `within` plies."""
        distance = self._tables.distance(*raw)
        clear = distance <= self._nearest_barred or not counts[0]
        if clear and self._tables.beats_counts(raw, counts, self._counters):
            return True
        if not distance:
            return True
        if counts[0] + self._tables.king_run(*raw) > self._counters.limits[0]:
            return False
        key = (raw, counts, within)
        if key not in self._known:
            self._known[key] = self._look_ahead(raw, counts, within)
        return self._known[key]

    def _look_ahead(self, raw: Raw, counts: Counts, within: int) -> bool:
        own, opp, kings, white = raw
        winner = self._tables.wins(self._tables.distance(*raw))
        left = within - 1 if within < _ANY_LENGTH else within
        children = []
        for move in self._moves(*raw):
            child = (opp ^ move[1], own ^ move[0], kings ^ move[2], not white)
            children.append((self._tables.distance(*child), child, move))
        self._visited += len(children) * self._tables.cost
        if self._visited > self._give_up_at:
            raise _TooHardError
        for distance, child, move in sorted(children, reverse=not winner):
            if winner and (distance == DRAWN or self._tables.wins(distance) or distance > left):
                continue
            if distance:
                after = self._counters.after(counts, move, *child[:3])
                goes_on = distance <= left and child not in self._barred
                ends = goes_on and after is not None and self._ends(child, after, left)
            else:
                ends = True
            if ends == winner:
                return winner
        return not winner
