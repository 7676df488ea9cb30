"""The games of an online tournament, and the results that their players report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256

from shashki.club.steps import GamePlace
from shashki.club.tournament import BoardResult, Meeting, Tournament


def board_name(tournament: Tournament, place: GamePlace) -> str:
    """Every device makes the same. Another pair, clock or ballot makes another game."""
    rules, ballot = tournament.rules, tournament.rounds[place.round - 1].ballot
    clock = rules.online and (rules.online.seconds, rules.online.increment)
    facts = (place.round, place.white, place.black, place.game, rules.variant.name, *(clock or ()))
    opening = (ballot.fen, *ballot.moves) if ballot else ()
    return sha256(" ".join(map(str, (*facts, *opening))).encode()).hexdigest()[:12]


def online_games(tournament: Tournament, number: int) -> Iterator[tuple[GamePlace, BoardResult]]:
    """Those of this round that have a room, each with its result."""
    for meeting in tournament.rounds[number - 1].boards:
        if all(tournament.entrants[player].key for player in meeting.players):
            for game, result in enumerate(meeting.results[: tournament.rules.games]):
                yield GamePlace(number, meeting.white, meeting.black, game), result


def games_due(tournament: Tournament, player: str) -> list[GamePlace]:
    """The player's next game of each meeting that is not over, the earliest first."""
    due: dict[int, GamePlace] = {}
    for number, meeting in tournament.unfinished:
        for place, result in online_games(tournament, number) if player in meeting.players else ():
            if not result and player in (place.white, place.black):
                due.setdefault(number, place)
    return list(due.values())


def with_reports(tournament: Tournament, reported: Mapping[str, BoardResult]) -> Tournament:
    """A result that the organiser has set stands. The players' word fills in the others."""

    def filled(number: int, meeting: Meeting) -> Meeting:
        if meeting.is_over(tournament.rules):
            return meeting
        places = (GamePlace(number, meeting.white, meeting.black, game) for game in (0, 1))
        results = (
            result or reported.get(board_name(tournament, place), "")
            for place, result in zip(places, meeting.results, strict=True)
        )
        return replace(meeting, results=tuple(results))

    rounds = (
        replace(each, meetings=tuple(filled(number, meeting) for meeting in each.meetings))
        for number, each in enumerate(tournament.rounds, 1)
    )
    return replace(tournament, rounds=tuple(rounds)) if reported else tournament
