"""The ways into the puzzles, with the player's progress in each."""

from __future__ import annotations

from contextlib import suppress

from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RACE, RATED, STREAK, Training
from shashki.app.routes import AppRoute
from shashki.learn.puzzles import OTHER_VARIANTS, THEMES, Puzzle
from shashki.learn.standing import today
from shashki.store.records.settings import Difficulty
from shashki.web.platform.bundles import DownloadError
from shashki.web.screens.drill.parts import board_tile, meter, thumbnail
from shashki.web.screens.puzzles import words
from shashki.web.ui.controls import choices
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.new_day import NewDay
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.tile import tile

_next = AppRoute.NEXT_PUZZLE.address


def _featured(series: str, picture: Html, *under: Child) -> Html:
    text = h("span.featured-text", h("strong", words.series(series)), under)
    return h("a", picture, text, href=_next(series))


async def open_overview(visit: Visit, training: Training) -> Screen:
    puzzles = training.puzzles
    return PuzzlesScreen(visit, training, await puzzles.open(puzzles.daily(today())))


class PuzzlesScreen(Screen):
    def __init__(self, visit: Visit, training: Training, daily: Puzzle) -> None:
        super().__init__(visit)
        self._training, self._daily = training, daily
        self.add(NewDay(visit, self._open_daily))

    async def _open_daily(self) -> None:
        puzzles = self._training.puzzles
        with suppress(DownloadError):
            self._daily = await puzzles.open(puzzles.daily(today()))

    def title(self) -> str:
        return _("Puzzles")

    def view(self) -> Html:
        puzzles, solved = self._training.puzzles, self._training.solved
        done = sum(each.id in solved for each in puzzles.offered)
        themes = [self._theme(name, solved) for name in (*THEMES, *OTHER_VARIANTS)]
        daily = self._daily.position
        return h(
            "div.page.wide",
            h(
                "div.page-head",
                h("h1", self.title()),
                meter(_("Puzzles solved"), done, len(puzzles.offered)),
            ),
            h(
                "section",
                h(
                    "div.picture-cards.featured",
                    self._path(solved),
                    _featured(
                        DAILY, diagram(daily, daily.turn), h("span.hint", self._daily_text())
                    ),
                ),
                h("div.tiles.puzzle-ways", self._ways()),
            ),
            h("section", h("h2", _("By theme")), self._difficulty(), h("ul.boards", themes)),
        )

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.settings.update(puzzle_difficulty=difficulty)

    def _path(self, solved: set[str]) -> Html:
        puzzles = self._training.puzzles
        walked = sum(puzzle.id in solved for puzzle in puzzles.path)
        text = _("From easy to hard")
        if (step := self._training.next_on_path()) and step is not puzzles.path[0]:
            text = _("Next: number {number}").format(number=puzzles.path.index(step) + 1)
        progress = meter(words.series(PATH), walked, len(puzzles.path))
        return _featured(PATH, thumbnail(*puzzles.samples[PATH]), h("span.hint", text), progress)

    def _ways(self) -> Child:
        rating = _("Your rating: {rating}").format(rating=self._training.standing.rating)
        return (
            tile("i-infinity", words.series(RATED), rating, _next(RATED)),
            tile("i-flame", words.series(STREAK), self._streak_text(), _next(STREAK)),
            tile("i-timer", words.series(RACE), self._race_text(), AppRoute.RACE.address()),
            tile(
                "i-repeat",
                words.series(MISTAKES),
                self._mistakes_text(),
                AppRoute.MISTAKES.address(),
            ),
        )

    def _difficulty(self) -> Html:
        options: dict[Difficulty, str] = {
            "easier": _("Easier"),
            "normal": _("My level"),
            "harder": _("Harder"),
            "hardest": _("Hardest"),
        }
        chosen = self.settings.current.puzzle_difficulty
        hint = _("For Endless, the themes and today's puzzles. The hardest are rated 1800 or more.")
        return h(
            "details",
            h("summary", f"{_('Difficulty')}: {options[chosen].lower()}"),
            choices(_("Difficulty"), self._choose_difficulty, options, chosen, hint=hint),
        )

    def _daily_text(self) -> str:
        solved = self._daily.id in self._training.day_log.solved
        return _("Solved today.") if solved else _("A new one every day.")

    def _streak_text(self) -> str:
        if run := self._training.run:
            return _("In a row: {count}").format(count=len(run))
        best = self._training.best_run
        record = _("Your best: {count}").format(count=best)
        return record if best else _("Harder and harder, until your first slip")

    def _race_text(self) -> str:
        best = self._training.best_race
        return _("Your best: {count}").format(count=best) if best else _("Three minutes")

    def _mistakes_text(self) -> str:
        if count := len(self._training.due()):
            text = ngettext("{count} position to repeat", "{count} positions to repeat", count)
            return text.format(count=count)
        return _("What costs you games")

    def _theme(self, theme: str, solved: set[str]) -> Html:
        puzzles, name = self._training.pool(theme), words.series(theme)
        done = sum(puzzle.id in solved for puzzle in puzzles)
        picture = thumbnail(*self._training.puzzles.samples[theme])
        return board_tile(_next(theme), picture, name, meter(name, done, len(puzzles)))
