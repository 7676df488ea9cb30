"""Finding bundled puzzles for a set."""

from __future__ import annotations

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from shashki.learn.puzzle_index import ListedPuzzle, PuzzleIndex
from shashki.learn.puzzles import Puzzle
from shashki.serialise import from_data, parse_object
from shashki.store.records.task_sets import MOST_TASKS

#: The ratings in each band of difficulty.
BANDS = {
    "easy": range(900),
    "medium": range(900, 1300),
    "hard": range(1300, 1800),
    "hardest": range(1800, 9999),
}
#: The longest length that can be asked for also takes those that are longer.
LONGEST = 5
DOZEN = _PAGE = 12


@dataclass(frozen=True)
class PuzzleFilter:
    """An empty field lets every puzzle through."""

    variant: str = "russian"
    theme: str = ""
    band: str = ""
    moves: str = ""


def browse(index: PuzzleIndex, wanted: PuzzleFilter) -> list[ListedPuzzle]:
    """The easiest first."""
    found = [
        each
        for each in index.of_variant(wanted.variant)
        if wanted.theme in ("", *each.kind.themes)
        and (not wanted.band or each.rating in BANDS[wanted.band])
        and wanted.moves in ("", str(min(each.kind.moves, LONGEST)))
    ]
    return sorted(found, key=lambda each: each.rating)


def like(
    index: PuzzleIndex, model: ListedPuzzle, taken: Container[str], random: Random
) -> list[ListedPuzzle]:
    """Others with its themes, as near to its length and rating as there are. The nearest first."""

    def distance(each: ListedPuzzle) -> float:
        themes = len(set(each.kind.themes) ^ set(model.kind.themes))
        moves = abs(each.kind.moves - model.kind.moves)
        return 400 * themes + 200 * moves + abs(each.rating - model.rating) + 100 * random.random()

    others = [each for each in index.of_variant(model.kind.variant) if each.id not in taken]
    return sorted(others, key=distance)


@dataclass(frozen=True)
class BrowsingState:
    """What a reload keeps."""

    filter: PuzzleFilter = PuzzleFilter()
    page: int = 0
    picked: tuple[str, ...] = ()
    only_picked: bool = False


class PuzzleBrowser:
    """Pages of puzzles, and those that are picked from them. Call `load` after each change."""

    def __init__(self, index: PuzzleIndex, memo: str, random: Random) -> None:
        self.index, self._random, self.state = index, random, BrowsingState()
        with suppress(ValueError):
            self.state = from_data(BrowsingState, parse_object(memo))
        self.found: list[ListedPuzzle] = []
        self.shown: list[Puzzle] = []

    @property
    def pages(self) -> int:
        return -(-len(self.found) // _PAGE)

    async def load(self) -> None:
        state, index = self.state, self.index
        picked = [index.by_id[name] for name in state.picked]
        found = picked if state.only_picked else browse(index, state.filter)
        shown = [await index.open(each) for each in found[state.page * _PAGE :][:_PAGE]]
        if (state.filter, state.page) == (self.state.filter, self.state.page):
            self.found, self.shown = found, shown

    def narrow(self, name: str, value: str) -> None:
        wanted = replace(self.state.filter, **{name: value})
        wanted = replace(wanted, theme="") if name == "variant" else wanted
        self.state = replace(self.state, filter=wanted, page=0)

    def turn(self, steps: int) -> None:
        self.state = replace(self.state, page=max(self.state.page + steps, 0))

    def show_all(self) -> None:
        self.state = replace(self.state, only_picked=False, page=0)

    def pick(self, name: str) -> None:
        """Pick a puzzle, or put it back."""
        others = tuple(each for each in self.state.picked if each != name)
        picked = others if name in self.state.picked else (*others, name)
        self.state = replace(self.state, picked=picked[:MOST_TASKS])

    def fill_dozen(self) -> None:
        """Fill the choice up with puzzles like the last one picked, or else from the filter."""
        if picked := self.state.picked:
            others = like(self.index, self.index.by_id[picked[-1]], picked, self._random)
        else:
            others = self._random.sample(self.found, min(DOZEN, len(self.found)))
        new = sorted(others[: DOZEN - len(picked) % DOZEN], key=lambda each: each.rating)
        picked = (*picked, *(each.id for each in new))[:MOST_TASKS]
        self.state = replace(self.state, picked=picked, only_picked=True, page=0)

    async def take_picked(self) -> list[Puzzle]:
        puzzles = [await self.index.open(self.index.by_id[name]) for name in self.state.picked]
        self.state = BrowsingState(self.state.filter)
        return puzzles
