"""The ways into the puzzles, with the player's progress in each."""

from __future__ import annotations

from shashki.app.puzzles.training import DAILY, MISTAKES, PATH, RATED, Training, today
from shashki.learn.puzzles import THEMES
from shashki.web.screens.drill.parts import meter, russian_only
from shashki.web.screens.puzzles import words
from shashki.web.ui.diagram import diagram
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon


def _way(series: str, text: Child, picture: Html, *, primary: bool = False) -> Html:
    href = f"#/puzzles/{series}" if series == MISTAKES else f"#/puzzles/next/{series}"
    return card(words.series(series), text, href, picture, kind="primary" * primary)


class PuzzlesScreen(Screen):
    def __init__(self, visit: Visit, training: Training) -> None:
        super().__init__(visit)
        self._training = training

    def title(self) -> str:
        return _("Puzzles")

    def view(self) -> Html:
        training, puzzles, solved = self._training, self._training.puzzles, self._training.solved
        walked, length = sum(puzzle.id in solved for puzzle in puzzles.path), len(puzzles.path)
        daily = puzzles.daily(today()).position
        rating = _("Puzzles that follow your rating: {rating}").format(
            rating=training.standing.rating
        )
        return h(
            "div.page.wide",
            h(
                "div.page-head",
                h("h1", self.title()),
                meter(_("Puzzles solved"), len(solved & puzzles.by_id.keys()), len(puzzles.by_id)),
            ),
            h(
                "div.ways",
                _way(
                    PATH,
                    (_("From easy to hard"), meter(words.series(PATH), walked, length)),
                    icon("i-footprints"),
                    primary=walked < length,
                ),
                _way(DAILY, self._daily_text(), diagram(daily, daily.turn)),
                _way(RATED, rating, icon("i-infinity"), primary=walked == length),
                _way(MISTAKES, self._mistakes_text(), icon("i-repeat")),
            ),
            h(
                "section",
                h("h2", _("By theme")),
                h("ul.steps.columns", [self._theme(theme, solved) for theme in THEMES]),
            ),
            russian_only(),
        )

    def _daily_text(self) -> str:
        streak, day = self._training.streak, today()
        state = _("Solved today.") if streak.last_day >= day else _("A new one every day.")
        if (days := streak.length_on(day)) < 2:
            return state
        run = ngettext("{count} day in a row.", "{count} days in a row.", days)
        return f"{state} {run.format(count=days)}"

    def _mistakes_text(self) -> str:
        if count := len(self._training.due()):
            text = ngettext("{count} position to repeat", "{count} positions to repeat", count)
            return text.format(count=count)
        return _("Nothing to repeat today")

    def _theme(self, theme: str, solved: set[str]) -> Html:
        puzzles, name = self._training.puzzles.of_theme(theme), words.series(theme)
        done = sum(puzzle.id in solved for puzzle in puzzles)
        return h(
            "li",
            h(
                "a",
                h("span.step-text", name),
                meter(name, done, len(puzzles)),
                href=f"#/puzzles/next/{theme}",
            ),
        )
