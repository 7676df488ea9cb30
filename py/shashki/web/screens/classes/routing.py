"""Opens the trainer's classes: their list, a new one, one of them, or one of its pupils."""

from __future__ import annotations

import asyncio

from shashki.app.classes.roster import pupil_names
from shashki.app.classes.trainer import Trainer, new_class
from shashki.app.routes import AppRoute
from shashki.store.records.classes import CLASSES, Classroom
from shashki.store.records.homework import RESULTS
from shashki.store.records.task_sets import SETS
from shashki.web.platform import bundles
from shashki.web.screens.classes import words
from shashki.web.screens.classes.class_page import ClassScreen, PrintClassScreen, title_form
from shashki.web.screens.classes.pupil_page import PupilScreen
from shashki.web.screens.club.background import club_crypto
from shashki.web.screens.club.parts import DeletionWatch, RemovalNotice
from shashki.web.screens.drill.parts import page_head
from shashki.web.ui.html import Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon


async def open_screen(visit: Visit) -> Screen:
    store, trainer = visit.store, None
    await asyncio.gather(store[CLASSES].load(), store[SETS].load(), store[RESULTS].load())
    if visit.route is AppRoute.NEW_CLASS and "title" in visit.query:
        if crypto := await club_crypto(visit.page):
            trainer = await new_class(store, crypto, visit.query["title"])
            visit.page.remember("", AppRoute.CLASS.address(trainer.key))
    elif classroom := store[CLASSES].values.get(visit.argument):
        trainer = Trainer(store, classroom)
    elif visit.argument:
        visit.page.tell(_("That class is not in this browser."))
    return await _screen_of(visit, trainer) if trainer else ClassesScreen(visit)


async def _screen_of(visit: Visit, trainer: Trainer) -> Screen:
    screen: Screen
    if visit.route is AppRoute.PRINT_CLASS:
        screen = PrintClassScreen(visit, trainer)
    elif (pupil := visit.query.get("pupil", "")) in pupil_names(trainer.classroom):
        screen = PupilScreen(visit, trainer, pupil)
    else:
        screen = ClassScreen(visit, trainer, await bundles.load("sets"))
    screen.add(DeletionWatch(visit, lambda: trainer.is_deleted, AppRoute.CLASSES))
    return screen


class ClassesScreen(Screen):
    """With `set` in the query, each class opens on assigning that set."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._removal = self.add(RemovalNotice(visit))

    def title(self) -> str:
        return _("Classes")

    def view(self) -> Html:
        classes = sorted(self.visit.store[CLASSES].values.values(), key=lambda c: c.heading.title)
        about = _(
            "Pupils join by one link. Your assignments show on their Today, and their results come"
            " back by themselves."
        )
        privacy = _(
            "Assignments and results travel sealed through public servers, which see your"
            " IP address."
        )
        return h(
            "div.page",
            page_head(AppRoute.CLUB.address(), _("Back to the club"), self.title()),
            self._removal.view(),
            map(self._card, classes),
            h(
                "section.sheet",
                h("h2", _("New class")),
                not classes and h("p", about),
                title_form("", _("Make the class"), self._make, privacy),
            ),
        )

    def _card(self, classroom: Classroom) -> Html:
        count = _("Pupils: {count}").format(count=len(pupil_names(classroom)))
        address = AppRoute.CLASS.address(classroom.key, set=self.visit.query.get("set"))
        return card(
            h("bdi", words.class_title(classroom.heading)), count, address, icon("i-school")
        )

    def _make(self, fields: Fields) -> None:
        self.page.go(
            AppRoute.NEW_CLASS.address(title=fields["title"], set=self.visit.query.get("set"))
        )
