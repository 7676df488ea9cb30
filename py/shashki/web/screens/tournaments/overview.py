"""The list of tournaments, and making a new one."""

from __future__ import annotations

from shashki.app.routes import AppRoute
from shashki.app.tournaments.organiser import new_tournament
from shashki.store.records.tournaments import TOURNAMENTS, TournamentLog
from shashki.web.screens.club.parts import RemovalNotice, day_text
from shashki.web.screens.drill.parts import page_head
from shashki.web.screens.tournaments import words
from shashki.web.screens.tournaments.rules_panel import RulesPanel
from shashki.web.ui.controls import button
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import card, empty_state, icon, link


class TournamentsScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._removal = self.add(RemovalNotice(visit))

    def title(self) -> str:
        return _("Tournaments")

    def view(self) -> Html:
        logs = sorted(self.visit.store[TOURNAMENTS].values.values(), key=lambda log: -log.created)
        address = AppRoute.NEW_TOURNAMENT.address()
        new = link(_("New tournament"), address, kind="primary", image="i-plus")
        text = _("A round robin or a Swiss, with pairs, standings and tables to print.")
        return h(
            "div.page.wide",
            page_head(AppRoute.CLUB.address(), _("Back to the club"), self.title()),
            self._removal.view(),
            (h("div.row", new), h("div.ways", map(_card, logs)))
            if logs
            else empty_state("i-trophy", _("No tournaments yet"), text, new),
        )


def _card(log: TournamentLog) -> Html:
    facts = f"{day_text(log.created // 86_400_000, year=True)} · {words.facts(log.tournament)}"
    address = AppRoute.TOURNAMENT.address(log.key)
    return card(h("bdi", words.title(log.tournament)), facts, address, icon("i-trophy"))


class NewTournamentScreen(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rules = self.add(RulesPanel(visit))

    def title(self) -> str:
        return _("New tournament")

    def view(self) -> Html:
        return h(
            "div.page",
            page_head(AppRoute.TOURNAMENTS.address(), _("Back to the tournaments"), self.title()),
            self._rules.view(),
            button(_("Make the tournament"), self._make, kind="primary", data_once=True),
        )

    def _make(self) -> None:
        organiser = new_tournament(self.visit.store[TOURNAMENTS], self._rules.rules)
        # Back then leads to the list, and not to a form that would make a second one.
        self.page.remember("", address := AppRoute.TOURNAMENT.address(organiser.log.key))
        self.page.go(address)
