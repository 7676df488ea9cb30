"""Picking bundled puzzles by their diagrams."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from js import window

from shashki.app.sets.browsing import BANDS, DOZEN, LONGEST, PuzzleFilter, browse, like
from shashki.app.sets.editing import SetEditor, task_of
from shashki.learn.puzzle_index import ListedPuzzle
from shashki.learn.puzzles import OTHER_VARIANTS, Puzzle
from shashki.serialise import from_data, parse_object, to_json
from shashki.store.records.task_sets import MOST_TASKS
from shashki.web.platform.bundles import DownloadError
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.puzzles import words as puzzle_words
from shashki.web.screens.sets.set_page import tell_added
from shashki.web.ui import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import button, field, icon, icon_button, select

_PAGE = 12


@dataclass(frozen=True)
class Browsing:
    """What a reload keeps."""

    filter: PuzzleFilter
    page: int = 0
    picked: tuple[str, ...] = ()
    only_picked: bool = False


async def open_browser(visit: Visit, editor: SetEditor) -> Screen:
    state = Browsing(PuzzleFilter())
    with suppress(ValueError):
        state = from_data(Browsing, parse_object(visit.memo))
    await (screen := BrowseScreen(visit, editor, state)).load()
    return screen


class BrowseScreen(Screen):
    def __init__(self, visit: Visit, editor: SetEditor, state: Browsing) -> None:
        super().__init__(visit)
        self._editor, self._index, self._state = editor, site_puzzles(), state
        self._found: list[ListedPuzzle] = []
        self._shown: list[Puzzle] = []

    async def load(self) -> None:
        state, index = self._state, self._index
        picked = [index.by_id[name] for name in state.picked]
        found = picked if state.only_picked else browse(index, state.filter)
        shown = [await index.open(each) for each in found[state.page * _PAGE :][:_PAGE]]
        if (state.filter, state.page) == (self._state.filter, self._state.page):
            self._found, self._shown = found, shown

    def title(self) -> str:
        return _("Choose puzzles")

    def view(self) -> Html:
        state, key = self._state, self.visit.query.get("set")
        back = back_link(f"#/sets/{key}" if key else "#/sets", _("Back to the sets"))
        pages, count = -(-len(self._found) // _PAGE), len(state.picked)
        place = _("Page {page} of {pages}").format(page=state.page + 1, pages=pages)
        pager = (
            icon_button(_("Previous page"), "i-chevron-left", "page", -1, disabled=not state.page),
            h("span", place if pages else _("No puzzle matches."), role="status"),
            icon_button(
                _("Next page"), "i-chevron-right", "page", 1, disabled=state.page + 1 >= pages
            ),
        )
        add = _("Add to the set: {count}") if key else _("Make a set: {count}")
        return h(
            "div.page.wide",
            h("div.page-head", back, h("h1", self.title())),
            h("div.row", button(_("All the puzzles"), "all", image="i-arrow-left"))
            if state.only_picked
            else h("div.puzzle-filters", self._filters()),
            h("div.task-grid", map(self._tile, self._shown), id="puzzles"),
            h("div.row.pager", pager),
            h(
                "div.row.pick-bar",
                button(
                    _("Twelve like this"),
                    "dozen",
                    image="i-dices",
                    disabled=not (self._found or count),
                ),
                button(
                    add.format(count=count),
                    "add",
                    kind="primary",
                    disabled=not count,
                    data_once=True,
                ),
            ),
        )

    def on_filter(self, choice: str) -> None:
        name, value = choice.split("=")
        wanted = replace(self._state.filter, **{name: value})
        self._change(filter=replace(wanted, theme="") if name == "variant" else wanted, page=0)

    def on_page(self, step: str) -> None:
        self._change(page=max(self._state.page + int(step), 0))
        window.scrollTo(0, 0)

    def on_all(self, _value: str) -> None:
        self._change(only_picked=False, page=0)

    def on_pick(self, name: str) -> None:
        picked = self._state.picked
        picked = (
            tuple(each for each in picked if each != name) if name in picked else (*picked, name)
        )
        self._state = replace(self._state, picked=picked[:MOST_TASKS])
        self.page.remember(to_json(self._state))

    def on_dozen(self, _value: str) -> None:
        """Fills the choice up with puzzles like the last one picked, or else from the filter."""
        picked, random = self._state.picked, Random()
        if picked:
            others = like(self._index, self._index.by_id[picked[-1]], picked, random)
        else:
            others = random.sample(self._found, min(DOZEN, len(self._found)))
        new = sorted(others[: DOZEN - len(picked) % DOZEN], key=lambda each: each.rating)
        self._change(
            picked=(*picked, *(each.id for each in new))[:MOST_TASKS], only_picked=True, page=0
        )

    async def on_add(self, _value: str) -> None:
        index = self._index
        try:
            tasks = [task_of(await index.open(index.by_id[name])) for name in self._state.picked]
        except DownloadError:
            self._not_downloaded()
            return
        added = self._editor.add(tasks)
        self._state = Browsing(self._state.filter)
        self.page.remember(to_json(self._state))
        tell_added(self.page, added)
        self.page.go(f"#/sets/{self._editor.set.key}")

    def _change(self, **changes: Any) -> None:
        self._state = replace(self._state, **changes)
        self.page.remember(to_json(self._state))
        self.page.run(self._reload())

    async def _reload(self) -> None:
        try:
            await self.load()
        except DownloadError:
            self._found, self._shown = [], []
            self._not_downloaded()

    def _not_downloaded(self) -> None:
        self.page.tell(_("The puzzles could not be downloaded. Check the connection."))

    def _filters(self) -> Child:
        wanted, series = self._state.filter, puzzle_words.series
        own = self._index.of_variant(wanted.variant)
        themes = {
            name: series(name) for name in sorted({t for each in own for t in each.kind.themes})
        }
        bands = dict(zip(BANDS, (_("Easy"), _("Medium"), _("Hard"), _("Hardest")), strict=True))
        lengths = {str(count): _moves(count) for count in range(1, LONGEST)}
        lengths[str(LONGEST)] = _("{moves} or more").format(moves=_moves(LONGEST))
        fields = {
            "variant": (_("Game"), {name: series(name) for name in ("russian", *OTHER_VARIANTS)}),
            "theme": (_("Theme of the puzzle"), {"": _("All"), **themes}),
            "band": (_("Difficulty"), {"": _("All"), **bands}),
            "moves": (_("Length"), {"": _("All"), **lengths}),
        }
        return [
            field(label, select("filter", options, getattr(wanted, name), data_prefix=f"{name}="))
            for name, (label, options) in fields.items()
        ]

    def _tile(self, puzzle: Puzzle) -> Html:
        position = puzzle.position
        return h(
            "button.task-tile",
            diagram(position),
            h("span.tick", icon("i-check")),
            h("strong", words.to_move(position.turn)),
            h("span.hint", f"{_moves(len(puzzle.line[::2]))} · {puzzle.rating}"),
            aria_pressed=str(puzzle.id in self._state.picked).lower(),
            data_action="pick",
            data_value=puzzle.id,
        )


def _moves(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)
