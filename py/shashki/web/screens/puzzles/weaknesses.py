"""What costs you games: the errors of the player's own games, each with something to train."""

from __future__ import annotations

import asyncio

from shashki.app.coach.training import training_for
from shashki.app.coach.weaknesses import Survey, Weakness
from shashki.app.routes import AppRoute
from shashki.coach import Flaw, Motif
from shashki.coach.story import Heading
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.drill.parts import back_link, meter
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import empty_state, icon, link


async def open_screen(visit: Visit) -> Screen:
    await visit.maintenance.before_library()
    await (survey := Survey(visit.store, visit.worker, visit.page.refresh)).load()
    return WeaknessesScreen(visit, survey)


class WeaknessesScreen(Screen):
    def __init__(self, visit: Visit, survey: Survey) -> None:
        super().__init__(visit)
        self._survey = survey
        self._review()

    def title(self) -> str:
        return _("What costs you games")

    def view(self) -> Html:
        survey, back = self._survey, back_link(AppRoute.PUZZLES.address(), _("Back to the puzzles"))
        head = h("div.page-head", back, h("h1", self.title()))
        if not survey.games:
            text = _(
                "Finish a game against the computer or a friend, and the coach will go through it."
            )
            play = link(_("Play"), AppRoute.PLAY_COMPUTER.address(new=True), kind="primary")
            nothing = empty_state("i-chart-no-axes-column", _("No games yet"), text, play)
            return h("div.page.wide", head, nothing)
        kinds, phases = survey.by_reason(), survey.by_phase()
        flawless = survey.reviewed == len(survey.games) and not phases
        return h(
            "div.page.wide",
            head,
            self._state(),
            flawless and h("p", _("The coach found no mistake in them.")),
            self._section(_("By kind"), kinds),
            self._section(_("By phase"), phases),
        )

    def close(self) -> None:
        self._task.cancel()

    def _review(self) -> None:
        self._task = asyncio.ensure_future(self._survey.review_the_rest())
        self._task.add_done_callback(lambda _task: self.page.refresh())

    def _state(self) -> Child:
        done, total = self._survey.reviewed, len(self._survey.games)
        if self._survey.failed:
            again = button(_("Try again"), self._review, kind="primary")
            return h("div.row", h("strong", _("The computer has stopped")), again)
        if done < total:
            text = _("The coach goes through your games while this page is open.")
            return h("section", h("p.hint", text), meter(_("Games reviewed"), done, total))
        text = ngettext(
            "Mistakes and blunders in your last {count} game.",
            "Mistakes and blunders in your last {count} games.",
            total,
        )
        return h("p.hint", text.format(count=total))

    def _section(self, title: str, found: list[Weakness]) -> Child:
        club = self.settings.current.experience == "club"
        rows = [_row(each, training_for(each.heading, club=club)) for each in found]
        return bool(found) and h("section", h("h2", title), h("ul.steps.columns", rows))


def _row(weakness: Weakness, address: str) -> Html:
    name = _name(weakness.heading)
    notes = [
        _("Open the lesson")
        if address.startswith(AppRoute.LESSON.address())
        else _("Train it in puzzles")
    ]
    if weakness.change:
        point = "." if language() == "en" else ","
        before, after = (f"{rate:.1f}".replace(".", point) for rate in weakness.change)
        text = _("A game: {before} earlier, {after} lately")
        notes.insert(0, text.format(before=before, after=after))
    text = h("span.step-text", name, [h("span.hint", note) for note in notes])
    count = h("span.number", weakness.errors)
    return h("li", h("a", count, text, icon("i-chevron-right"), href=address))


def _name(heading: Heading) -> str:
    if isinstance(heading, Motif | Flaw):
        name = coach_words.reason_name(heading)
        return name[0].upper() + name[1:]
    return {
        "opening": _("In the opening"),
        "middlegame": _("In the middle game"),
        "ending": _("In the ending"),
    }[heading]
