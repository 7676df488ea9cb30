"""Opens the list of tournaments, or one of them in any of its forms."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping

from shashki.app.routes import AppRoute
from shashki.app.tournaments.organiser import Organiser, new_tournament
from shashki.club.entry_list import ListedName
from shashki.club.tournament import (
    LONGEST_ENTRANT,
    LONGEST_TOURNAMENT_TITLE,
    MOST_ENTRANTS,
    MOST_SWISS_ROUNDS,
    TournamentRules,
)
from shashki.store.records.classes import CLASSES
from shashki.store.records.game_collections import COLLECTIONS
from shashki.store.records.online_tournaments import PARTICIPATIONS, Participation
from shashki.store.records.tournaments import TOURNAMENTS
from shashki.typed_text import clean_line
from shashki.web.platform import bundles
from shashki.web.screens.club.parts import DeletionWatch
from shashki.web.screens.tournaments.desk import DeskScreen
from shashki.web.screens.tournaments.hall import HallScreen
from shashki.web.screens.tournaments.overview import NewTournamentScreen, TournamentsScreen
from shashki.web.screens.tournaments.players_panel import enter_players
from shashki.web.screens.tournaments.printing import PapersScreen
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Screen, Visit


async def open_screen(visit: Visit) -> Screen:
    logs, route = visit.store[TOURNAMENTS], visit.route
    await asyncio.gather(
        logs.load(),
        visit.store[PARTICIPATIONS].load(),
        visit.store[COLLECTIONS].load(),
        visit.store[CLASSES].load(),
    )
    own = visit.store[PARTICIPATIONS].values.get(visit.argument)
    if not own:
        # The hall may have no connection.
        visit.page.run(bundles.keep_extras("swiss"))
    if route is AppRoute.NEW_TOURNAMENT:
        if not visit.query.keys() & {"system", "players"}:
            return NewTournamentScreen(visit)
        organiser = new_tournament(logs, _linked_rules(visit.query))
        names = visit.query.get("players", "").split(",")
        cleaned = filter(None, (clean_line(name, LONGEST_ENTRANT) for name in names))
        enter_players(visit.page, organiser, map(ListedName, cleaned))
        visit.page.remember("", AppRoute.TOURNAMENT.address(organiser.log.key))
    elif log := logs.values.get(visit.argument):
        organiser = Organiser(logs, log)
    else:
        if visit.argument:
            visit.page.tell(_("That tournament is not in this browser."))
        return TournamentsScreen(visit)
    screens = {AppRoute.HALL: HallScreen, AppRoute.PRINT_TOURNAMENT: PapersScreen}
    screen: Screen
    if own and route is not AppRoute.PRINT_TOURNAMENT:
        screen = await _online_screen(visit, organiser, own)
    else:
        screen = screens.get(route, DeskScreen)(visit, organiser)
    screen.add(DeletionWatch(visit, lambda: organiser.is_deleted, AppRoute.TOURNAMENTS))
    return screen


async def _online_screen(visit: Visit, organiser: Organiser, own: Participation) -> Screen:
    script = await bundles.load("online-tournaments")
    from shashki.web.screens.tournaments.entries_panel import EntriesPanel
    from shashki.web.screens.tournaments.guest import GuestScreen
    from shashki.web.screens.tournaments.live_panel import LivePanel

    if visit.route is AppRoute.HALL:
        (hall := HallScreen(visit, organiser)).add(LivePanel(visit, own, seats=False))
        return hall
    if own.organises:
        return DeskScreen(visit, organiser, EntriesPanel(visit, organiser, own, script))
    return GuestScreen(visit, own)


def _linked_rules(query: Mapping[str, str]) -> TournamentRules:
    rounds = {str(count): count for count in range(MOST_SWISS_ROUNDS + 1)}
    return TournamentRules(
        clean_line(query.get("title", ""), LONGEST_TOURNAMENT_TITLE),
        next((each for each in MOST_ENTRANTS if each == query.get("system")), "round-robin"),
        rounds.get(query.get("rounds", ""), 0),
    )
