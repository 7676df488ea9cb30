"""Second opinions on a tournament: py4swiss's pairings, and tie-breaks by a plain count."""

from __future__ import annotations

import tempfile
from pathlib import Path

from shashki.club.swiss import SwissRequest
from shashki.club.tournament import Tournament

_GAME = {"2-0": (2, 0), "+-": (2, 0), "1-1": (1, 1), "0-2": (0, 2), "-+": (0, 2), "--": (0, 0)}


def other_pairs(request: SwissRequest) -> set[tuple[int, ...]] | None:
    """From the same TRF, whose points and pairs py4swiss checks as it reads them."""
    from py4swiss.engines import DutchEngine
    from py4swiss.engines.common import PairingError
    from py4swiss.trf import TrfParser

    forbidden = "".join(f"XXP {white} {black}\n" for white, black in request.forbidden)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "round.trf").write_bytes((request.trf + forbidden).encode())
        trf = TrfParser.parse(path)
    try:
        return {(each.white, each.black) for each in DutchEngine.generate_pairings(trf)}
    except PairingError:
        return None


def _games(tournament: Tournament) -> list[tuple[str, str, float, float]]:
    """Each finished meeting that counts, from both sides."""
    rules, found = tournament.rules, []
    for _number, meeting in tournament.meetings():
        statuses = [tournament.entrants[each].status for each in meeting.players]
        if not meeting.black or "annulled" in statuses:
            continue
        one = sum(_GAME[each][0] for each in meeting.results[: rules.games])
        two = sum(_GAME[each][1] for each in meeting.results[: rules.games])
        if rules.meeting == "match" and one + two:
            one, two = (2, 0) if one > two else (0, 2) if two > one else (1, 1)
        scale = 2 if rules.halves else 1
        found.append((meeting.white, meeting.black, one / scale, two / scale))
        found.append((meeting.black, meeting.white, two / scale, one / scale))
    return found


def plain_count(tournament: Tournament) -> dict[str, tuple[float, ...]]:
    """Each player's points and tie-breaks, once every meeting has its result."""
    rules, games = tournament.rules, _games(tournament)
    players = [each.id for each in tournament.entrants.values() if each.status != "annulled"]
    points = {p: sum(got for who, _, got, _ in games if who == p) for p in players}
    for _number, meeting in tournament.meetings():
        if rules.is_swiss and not meeting.black:
            points[meeting.white] += (4 if rules.meeting == "two-games" else 2) / (1 + rules.halves)
    counts: dict[str, tuple[float, ...]] = {player: (points[player],) for player in players}
    for name in rules.breaks:
        before = dict(counts)
        for player in players:
            own = [(other, got, lost) for who, other, got, lost in games if who == player]
            opponents = [points[other] for other, _, _ in own]
            while rules.is_swiss and len(opponents) < len(tournament.rounds):
                opponents.append(0)
            level = {other for other in players if before[other] == before[player]}
            met = {(who, other) for who, other, _, _ in games if {who, other} <= level}
            all_met = len(met) == len(level) * (len(level) - 1)
            counts[player] += (
                {
                    "buchholz": sum(opponents),
                    "truncated": sum(opponents) - min(opponents, default=0),
                    "median": sum(opponents) - min(opponents) - max(opponents)
                    if len(opponents) > 1
                    else 0,
                    "sonneborn": sum(got * points[other] for other, got, _ in own),
                    "shmulyan": sum(points[other] for other, got, lost in own if got > lost)
                    - sum(points[other] for other, got, lost in own if got < lost),
                    "wins": len([1 for _, got, lost in own if got > lost]),
                    "direct": sum(got for other, got, _ in own if other in level and all_met),
                }[name],
            )
    return counts
