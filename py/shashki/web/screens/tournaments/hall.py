"""The pairs and the standings on a projector. Long lists turn their pages by themselves."""

from __future__ import annotations

import asyncio

from shashki.app.routes import AppRoute
from shashki.app.tournaments.organiser import Organiser
from shashki.club.standings import StandingsRow, standings
from shashki.web.screens.drill.parts import back_link
from shashki.web.screens.tournaments import tables, words
from shashki.web.ui.controls import icon_button
from shashki.web.ui.full_screen import FullScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit

_ROWS, _ROWS_BESIDE_A_BALLOT, _SECONDS_A_PAGE = 14, 10, 12
_KEYS = {"PageDown": 1, "ArrowRight": 1, "PageUp": -1, "ArrowLeft": -1}


def _marked_name(row: StandingsRow) -> Html:
    """A row has no second line here, so one who has left is marked beside the name."""
    name, status = tables.plain_name(row), words.status(row.entrant)
    return h("span.gone", name, h("i.hint", status)) if status else name


class HallScreen(Screen):
    def __init__(self, visit: Visit, organiser: Organiser) -> None:
        super().__init__(visit)
        self._organiser, self._turns = organiser, 0
        self._full_screen = self.add(FullScreen(visit))
        self._timer = asyncio.get_event_loop().call_later(_SECONDS_A_PAGE, self._turn, 1)

    def title(self) -> str:
        return words.title(self._organiser.tournament)

    def view(self) -> Html:
        tournament = self._organiser.tournament
        head = (
            back_link(AppRoute.TOURNAMENT.address(self._organiser.log.key), _("Back")),
            h("h1", h("bdi", self.title())),
            len(tournament.entrants) > _ROWS
            and icon_button(_("Next"), "i-chevron-right", self._turn, 1),
            self._full_screen.view(),
        )
        return h("div.hall", h("div.row", head), self._pairs(), h("section", self._standings()))

    def key(self, name: str) -> bool:
        if name in _KEYS:
            self._turn(_KEYS[name])
        return name in _KEYS

    def close(self) -> None:
        self._timer.cancel()

    def _pairs(self) -> Child:
        tournament = self._organiser.tournament
        if not (number := len(tournament.rounds)):
            return None
        ballot = tables.ballot_view(tournament, number)
        size = _ROWS_BESIDE_A_BALLOT if ballot else _ROWS
        part = self._part(len(tournament.rounds[-1].meetings), size)
        pairs = tables.pairings_table(tournament, number, part)
        return h("section", h("h2", words.round_name(number)), pairs, ballot)

    def _standings(self) -> Child:
        tournament = self._organiser.tournament
        rows = standings(tournament)
        teams = tables.teams_table(rows) if tournament.rounds else None
        pages = -(-len(rows) // _ROWS) + bool(teams)
        start = self._turns % (pages or 1) * _ROWS
        if teams and start >= len(rows):
            return h("h2", _("Teams")), teams
        table = tables.standings_table(tournament, rows[start : start + _ROWS], _marked_name)
        return h("h2", _("Standings")), table

    def _part(self, count: int, size: int) -> slice:
        start = self._turns % (-(-count // size) or 1) * size
        return slice(start, start + size)

    def _turn(self, pages: int) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(_SECONDS_A_PAGE, self._turn, 1)
        self._turns += pages
        self.page.refresh()
