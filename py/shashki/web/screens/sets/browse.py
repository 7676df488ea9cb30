"""Picking bundled puzzles by their diagrams."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random

from js import window

from shashki.app.routes import AppRoute
from shashki.app.sets.browsing import (
    BANDS,
    LONGEST,
    PuzzleBrowser,
)
from shashki.app.sets.editing import SetEditor, task_of
from shashki.learn.puzzles import OTHER_VARIANTS, Puzzle
from shashki.serialise import to_json
from shashki.web.platform.bundles import DownloadError
from shashki.web.platform.puzzles import site_puzzles
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.puzzles import words as puzzle_words
from shashki.web.screens.sets.paste_panel import tell_added
from shashki.web.ui import words
from shashki.web.ui.controls import button, icon_button, select
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import field, icon


async def open_browser(visit: Visit, editor: SetEditor) -> Screen:
    await (browser := PuzzleBrowser(site_puzzles(), visit.memo, Random())).load()
    return BrowseScreen(visit, editor, browser)


class BrowseScreen(Screen):
    def __init__(self, visit: Visit, editor: SetEditor, browser: PuzzleBrowser) -> None:
        super().__init__(visit)
        self._editor, self._browser = editor, browser

    def title(self) -> str:
        return _("Choose puzzles")

    def view(self) -> Html:
        browser, state, key = self._browser, self._browser.state, self.visit.query.get("set")
        back = back_link(
            AppRoute.SET.address(key) if key else AppRoute.SETS.address(), _("Back to the sets")
        )
        pages, count = browser.pages, len(state.picked)
        place = _("Page {page} of {pages}").format(page=state.page + 1, pages=pages)
        pager = (
            icon_button(
                _("Previous page"), "i-chevron-left", self._turn, -1, disabled=not state.page
            ),
            h("span", place if pages else _("No puzzle matches."), role="status"),
            icon_button(
                _("Next page"), "i-chevron-right", self._turn, 1, disabled=state.page + 1 >= pages
            ),
        )
        add = _("Add to the set: {count}") if key else _("Make a set: {count}")
        return h(
            "div.page.wide",
            h("div.page-head", back, h("h1", self.title())),
            h(
                "div.row",
                button(_("All the puzzles"), self._change, browser.show_all, image="i-arrow-left"),
            )
            if state.only_picked
            else h("div.puzzle-filters", self._filters()),
            h("div.task-grid", map(self._tile, browser.shown), id="puzzles"),
            h("div.row.pager", pager),
            h(
                "div.row.pick-bar",
                button(
                    _("Twelve like this"),
                    self._change,
                    browser.fill_dozen,
                    image="i-dices",
                    disabled=not (browser.found or count),
                ),
                button(
                    add.format(count=count),
                    self._add,
                    kind="primary",
                    disabled=not count,
                    data_once=True,
                ),
            ),
        )

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self._remember()
        self.page.run(self._reload())

    def _narrow(self, name: str, value: str) -> None:
        self._change(partial(self._browser.narrow, name, value))

    def _turn(self, steps: int) -> None:
        self._change(partial(self._browser.turn, steps))
        window.scrollTo(0, 0)

    def _pick(self, name: str) -> None:
        self._browser.pick(name)
        self._remember()

    async def _add(self) -> None:
        try:
            puzzles = await self._browser.take_picked()
        except DownloadError:
            self._not_downloaded()
            return
        self._remember()
        tell_added(self.page, self._editor.add(map(task_of, puzzles)))
        self.page.go(AppRoute.SET.address(self._editor.set.key))

    def _remember(self) -> None:
        self.page.remember(to_json(self._browser.state))

    async def _reload(self) -> None:
        try:
            await self._browser.load()
        except DownloadError:
            self._browser.found, self._browser.shown = [], []
            self._not_downloaded()

    def _not_downloaded(self) -> None:
        self.page.tell(_("The puzzles could not be downloaded. Check the connection."))

    def _filters(self) -> Child:
        wanted, series = self._browser.state.filter, puzzle_words.series
        own = self._browser.index.of_variant(wanted.variant)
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
            field(label, select(partial(self._narrow, name), options, getattr(wanted, name)))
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
            aria_pressed=str(puzzle.id in self._browser.state.picked).lower(),
            on_click=partial(self._pick, puzzle.id),
        )


def _moves(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)
