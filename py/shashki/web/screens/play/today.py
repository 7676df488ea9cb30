"""The top of the first screen: one question for a newcomer, and after that the day's work."""

from __future__ import annotations

from shashki.app.today import PUZZLES_A_DAY, Agenda, agenda, start_as
from shashki.serialise import from_data
from shashki.store.records.settings import Experience
from shashki.web.platform.profiles import device_profiles
from shashki.web.ui.experience import experiences
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language, ngettext
from shashki.web.ui.screen import Visit
from shashki.web.ui.tile import tile
from shashki.web.ui.widgets import icon, link


class Today:
    """Its buttons call `on_experience`, whose value goes to `answer`."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._agenda: Agenda | None = None
        self._shared = len(device_profiles().names()) > 1

    async def load(self) -> None:
        self._agenda = await agenda(self._visit.store, self._visit.settings.current.experience)

    async def answer(self, value: str) -> None:
        visit, experience = self._visit, from_data(Experience, value)
        await start_as(experience, visit.settings, visit.store)
        lesson = (await agenda(visit.store, experience)).lesson
        to_lesson = lesson and experience != "club"
        visit.page.go(f"#/learn/{lesson.id}" if lesson and to_lesson else "#/puzzles/next/today")

    def view(self) -> Child:
        """Somebody who plays alone is never asked who they are."""
        name = self._visit.settings.current.name or _("First player")
        label = _("{name} · change the player").format(name=name)
        return self._shared and link(label, "#/settings/players", image="i-users"), self._day()

    def _day(self) -> Child:
        if not (plan := self._agenda):
            return None
        if not (plan.begun or self._visit.settings.current.experience):
            return self._question()
        days = ngettext("{count} day in a row", "{count} days in a row", plan.streak)
        streak = plan.streak > 0 and h(
            "span.streak", icon("i-flame"), days.format(count=plan.streak)
        )
        tiles = self._lesson(plan), self._puzzles(plan), self._reviews(plan)
        return h("div.today-head", h("h2", _("Today")), streak), h("div.tiles", tiles)

    def _question(self) -> Child:
        images = {"new": "i-sprout", "rules": "i-book-open", "club": "i-trophy"}
        tiles = [
            h(
                "button.tile",
                icon(images[name]),
                h("strong", text),
                data_action="experience",
                data_value=name,
            )
            for name, text in experiences().items()
        ]
        return h("div.today-head", h("h2", _("Where shall we start?"))), h("div.tiles", tiles)

    def _lesson(self, plan: Agenda) -> Html:
        if not plan.lesson:
            return tile("", _("Lesson"), _("The course is done"), "#/learn", done=True)
        title, address = plan.lesson.title[language()], f"#/learn/{plan.lesson.id}"
        return tile("i-graduation-cap", _("Lesson"), title, address)

    def _puzzles(self, plan: Agenda) -> Html:
        done = plan.puzzles_solved == PUZZLES_A_DAY
        count = _("{done} of {total}").format(done=plan.puzzles_solved, total=PUZZLES_A_DAY)
        address = "#/puzzles" if done else "#/puzzles/next/today"
        return tile("i-puzzle", _("Puzzles"), count, address, done=done)

    def _reviews(self, plan: Agenda) -> Html:
        if not (count := plan.reviews_due + plan.lines_due):
            return tile("i-repeat", _("Repeat"), _("Nothing today"), "#/puzzles/mistakes")
        text = ngettext("{count} position", "{count} positions", count).format(count=count)
        address = "#/puzzles/next/mistakes" if plan.reviews_due else "#/learn/repertoire/drill"
        return tile("i-repeat", _("Repeat"), text, address)
