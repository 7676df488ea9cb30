"""The club's place: where a trainer finds classes, tournaments and sets."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.web.platform import bundles
from shashki.web.screens.drill.parts import page_head
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, icon


async def open_screen(visit: Visit) -> Screen:
    # A tournament's hall may have no connection.
    visit.page.run(bundles.keep_extras("swiss"))
    return ClubScreen(visit)


class ClubScreen(Screen):
    def title(self) -> str:
        return _("Club")

    def view(self) -> Html:
        return h(
            "div.page",
            page_head(AppRoute.HOME.address(), _("Back"), self.title()),
            card(
                _("Classes"),
                _("Assignments and results through a term"),
                AppRoute.CLASSES.address(),
                icon("i-school"),
            ),
            card(
                _("Tournaments"),
                _("Pairs, standings and tables, over the board or online"),
                AppRoute.TOURNAMENTS.address(),
                icon("i-trophy"),
            ),
            card(
                _("Sets of tasks"),
                _("For the projector, for print and for homework"),
                AppRoute.SETS.address(),
                icon("i-presentation"),
            ),
        )
