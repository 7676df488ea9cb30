"""The transposition and history tables, kept within a fixed size."""

from __future__ import annotations

from shashki.engine.policy import NUMBERS
from shashki.engine.selectivity import PLY

#: Which way a score bounds the truth. An exact score is both.
LOWER, UPPER = 1, 2
#: A searched position: the depth, the score, its kind of bound, and its ranked moves.
CacheEntry = tuple[int, int, int, tuple[int, ...]]

_MOST_ENTRIES = 120_000
_MOST_EVALUATIONS = 120_000


class SearchCache:
    def __init__(self, evaluations: dict[int, int] | None = None) -> None:
        self.entries: dict[object, CacheEntry] = {}
        #: The evaluations of quiet positions. Forgetting them changes no result.
        self.evaluations = {} if evaluations is None else evaluations
        #: For Black and for White, how badly each step has done lately, by its number.
        self.history = [0] * (NUMBERS + 1), [0] * (NUMBERS + 1)

    @property
    def full(self) -> bool:
        return len(self.entries) > _MOST_ENTRIES or len(self.evaluations) > _MOST_EVALUATIONS

    def trim(self) -> None:
        """Make room, in place. The deepest entries stay, since they cost the most to find."""
        if len(self.evaluations) > _MOST_EVALUATIONS:
            self.evaluations.clear()
        entries = self.entries
        if len(entries) > _MOST_ENTRIES:
            # Keys alone: a list of new pairs would set the garbage collector off, again and again.
            deep = [key for key, entry in entries.items() if entry[0] > 2 * PLY]
            kept = {key: entries[key] for key in deep[-_MOST_ENTRIES // 3 :]}
            entries.clear()
            entries.update(kept)
