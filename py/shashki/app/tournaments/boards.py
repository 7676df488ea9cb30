"""The watched board of each online game, and the results that come from those boards."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from shashki.app.tournaments.board_games import sides_at
from shashki.app.tournaments.links import derived_secret
from shashki.app.watching.links import WatchLink
from shashki.club.online import board_name, online_games
from shashki.club.steps import GamePlace
from shashki.club.tournament import BoardResult, Tournament
from shashki.notation import Result
from shashki.store.records.online_tournaments import Participation
from shashki.store.records.tournaments import TournamentLog

#: Each round takes a subscription.
_MOST_ROUNDS_FOLLOWED = 5
#: For the player who is named first: in the first game, and in the second.
_RESULTS: dict[Result | None, tuple[BoardResult, BoardResult]] = {
    "1-0": ("2-0", "0-2"),
    "1/2-1/2": ("1-1", "1-1"),
    "0-1": ("0-2", "2-0"),
}


def board_link(own: Participation, tournament: Tournament, place: GamePlace) -> WatchLink:
    secret = derived_secret(own.secret, f"round {place.round}")
    return WatchLink(secret, sides_at(place), board_name(tournament, place))


def boards_to_follow(own: Participation, tournament: Tournament) -> dict[GamePlace, WatchLink]:
    """Those of the latest round, and those of earlier ones that have no result."""
    latest, open_rounds = len(tournament.rounds), {number for number, _ in tournament.unfinished}
    numbers = sorted((open_rounds | {latest}) - {0}, reverse=True)[:_MOST_ROUNDS_FOLLOWED]
    return {
        place: board_link(own, tournament, place)
        for number in numbers
        for place, result in online_games(tournament, number)
        if number == latest or not result
    }


def with_results(
    log: TournamentLog,
    boards: Mapping[GamePlace, WatchLink],
    result_at: Callable[[WatchLink], Result | None],
) -> TournamentLog:
    """`result_at` gives a board's result once it is sure. The first that is heard stays."""
    known = log.reported or {}
    news = {
        link.board: _RESULTS[result][place.game]
        for place, link in boards.items()
        if link.board not in known and (result := result_at(link)) in _RESULTS
    }
    return replace(log, reported=known | news) if news else log
