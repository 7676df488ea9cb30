"""The draw counts, updated from raw moves quickly enough for the search."""

from __future__ import annotations

from operator import ge

from shashki.rules import Game
from shashki.rules.draws import CAPTURE, CROWNING, MAN_MOVE, Counts, next_counts
from shashki.rules.movegen import Memo, RawMove

_FEW_PIECES = 4
_PLENTY = 10_000


class Counters:
    """The counted draws of one game.

    The first rule counts king moves in a row. Every other needs a king on each side, so until
    then the rules need not be asked; and with more than a few pieces only their number matters.
    """

    def __init__(self, game: Game) -> None:
        self.rules = game.variant.draw_rules(game.draws)
        self.limits = tuple(rule.limit for rule in self.rules)
        at_rest = (~0,) * (len(self.rules) - 1)
        runs = [(run, *at_rest) for run in range(self.limits[0])]
        #: The counts of a position without kings.
        self.idle = runs[0]
        self._after_king_move = dict(zip(runs, [*runs[1:], None], strict=True))
        self._answers: dict[tuple[Counts, int, int], Counts | None] = {}
        #: The fewest plies in which a count that is above zero could run out.
        self.plies_left = Memo(self._plies_left, 4_096)
        #: The same, of the counts that are running. One that has paused may never go on.
        self.running_left = Memo(self._running_left, 4_096)
        #: The game's own counts. One that has run out in a game played on starts again.
        self.start = tuple(
            0 if count >= limit else count
            for count, limit in zip(game.counts, self.limits, strict=True)
        )

    def after(self, counts: Counts, move: RawMove, own: int, opp: int, kings: int) -> Counts | None:
        """The counts in the position that `move` has led to, or None if one has run out."""
        _, taken, crowns, path = move
        start, end = path[0], path[-1]
        by_king = crowns & start if start != end else kings & end and not crowns & end
        if not (kings & own and kings & opp) and counts in self._after_king_move:
            return self._after_king_move[counts] if by_king and not taken else self.idle
        events = 0 if by_king else MAN_MOVE | (CROWNING if kings & end else 0)
        if taken:
            events |= CAPTURE
        pieces = (own | opp).bit_count()
        if pieces <= _FEW_PIECES or not (kings & own and kings & opp):
            return self._ask_rules(counts, events, own, opp, kings)
        key = (counts, events, pieces)
        if key not in self._answers:
            self._answers[key] = self._ask_rules(counts, events, own, opp, kings)
        return self._answers[key]

    def _ask_rules(
        self, counts: Counts, events: int, own: int, opp: int, kings: int
    ) -> Counts | None:
        counts = next_counts(self.rules, counts, events, own, opp, kings)
        if any(map(ge, counts, self.limits)):
            return None
        return self.idle if counts == self.idle else counts

    def _plies_left(self, counts: Counts) -> int:
        spent = zip([max(count, ~count) for count in counts], self.limits, strict=True)
        return min([limit - plies for plies, limit in spent if plies], default=_PLENTY)

    def _running_left(self, counts: Counts) -> int:
        return self._plies_left(tuple(max(count, 0) for count in counts))
