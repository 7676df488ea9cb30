"""Points, tie-breaks and places.

In a tie-break a forfeit counts as a game against that opponent. A bye, a missed round and a
meeting with no result yet count as one against an opponent who has no points.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shashki.club.tournament import Entrant, Meeting, TieBreak, Tournament


class RoundScore(NamedTuple):
    """A meeting from one player's side."""

    round: int
    meeting: Meeting
    #: Empty for a bye.
    opponent: str
    has_white: bool
    #: As they are shown.
    points: float
    conceded: float
    is_over: bool


@dataclass(frozen=True)
class StandingsRow:
    entrant: Entrant
    #: The first and the last of the places that it shares. None where the results are annulled.
    places: tuple[int, int] | None
    points: float
    tie_breaks: tuple[float, ...]
    scores: Sequence[RoundScore]


class TeamRow(NamedTuple):
    name: str
    places: tuple[int, int]
    points: float
    players: list[str]


def round_scores(tournament: Tournament) -> dict[str, list[RoundScore]]:
    """By player, in the order of the rounds."""
    rules, unit = tournament.rules, 0.5 if tournament.rules.halves else 1.0
    scores: dict[str, list[RoundScore]] = {player: [] for player in tournament.entrants}
    for number, meeting in tournament.meetings():
        white, black = (unit * each for each in meeting.points(rules))
        over = meeting.is_over(rules)
        scores[meeting.white].append(
            RoundScore(number, meeting, meeting.black, True, white, black, over)
        )
        if meeting.black:
            scores[meeting.black].append(
                RoundScore(number, meeting, meeting.white, False, black, white, over)
            )
    return scores


def standings(tournament: Tournament) -> list[StandingsRow]:
    """The best first. Those who share places stand in the order of their starting numbers."""
    entrants, scores = tournament.entrants, round_scores(tournament)
    annulled = [player for player, each in entrants.items() if each.status == "annulled"]
    counted = {
        player: [each for each in own if each.opponent not in annulled]
        for player, own in scores.items()
        if player not in annulled
    }
    points = {player: sum(each.points for each in own) for player, own in counted.items()}
    met = {p: [s for s in own if s.opponent and s.is_over] for p, own in counted.items()}
    keys: dict[str, tuple[float, ...]] = {player: (total,) for player, total in points.items()}
    for name in tournament.rules.breaks:
        if name == "direct":
            values = _direct(keys, met)
        else:
            rounds = len(tournament.rounds) * tournament.rules.is_swiss
            values = {p: _tie_break(name, own, points, rounds) for p, own in met.items()}
        keys = {player: (*key, values[player]) for player, key in keys.items()}
    rows = [
        StandingsRow(entrants[player], places, points[player], keys[player][1:], scores[player])
        for player, places in _places(keys).items()
    ]
    return rows + [StandingsRow(entrants[each], None, 0, (), scores[each]) for each in annulled]


def team_standings(rows: Sequence[StandingsRow]) -> list[TeamRow]:
    """Teams by the sum of their players' points. Capitals make no other team."""
    teams = defaultdict[str, list[StandingsRow]](list)
    for row in rows:
        if row.entrant.team:
            teams[row.entrant.team.casefold()].append(row)
    totals = {name: (sum(row.points for row in own),) for name, own in sorted(teams.items())}
    return [
        TeamRow(own[0].entrant.team, places, totals[name][0], [row.entrant.name for row in own])
        for name, places in _places(totals).items()
        for own in [teams[name]]
    ]


def _tie_break(
    name: TieBreak, met: Sequence[RoundScore], points: dict[str, float], rounds: int
) -> float:
    if name == "wins":
        return sum(each.points > each.conceded for each in met)
    if name == "sonneborn":
        return sum(each.points * points[each.opponent] for each in met)
    if name == "shmulyan":
        signs = ((e, (e.points > e.conceded) - (e.points < e.conceded)) for e in met)
        return sum(sign * points[each.opponent] for each, sign in signs)
    opponents = sorted([points[each.opponent] for each in met] + [0.0] * (rounds - len(met)))
    return sum(opponents[name != "buchholz" : -1 if name == "median" else None])


def _direct(
    keys: dict[str, tuple[float, ...]], met: dict[str, list[RoundScore]]
) -> dict[str, float]:
    """The points among those who are still level, if each of them has met every other."""
    values = dict.fromkeys(keys, 0.0)
    for group in _level_groups(keys):
        among = {player: [s for s in met[player] if s.opponent in group] for player in group}
        if all(len({s.opponent for s in own}) == len(group) - 1 for own in among.values()):
            values |= {player: sum(s.points for s in own) for player, own in among.items()}
    return values


def _level_groups(keys: Mapping[str, tuple[float, ...]]) -> list[list[str]]:
    groups = defaultdict[tuple[float, ...], list[str]](list)
    for name, key in keys.items():
        groups[key].append(name)
    return [groups[key] for key in sorted(groups, reverse=True)]


def _places(
    keys: Mapping[str, tuple[float, ...]],
) -> dict[str, tuple[int, int]]:
    places: dict[str, tuple[int, int]] = {}
    for group in _level_groups(keys):
        places |= dict.fromkeys(group, (len(places) + 1, len(places) + len(group)))
    return places
