"""A tournament in FIDE's Tournament Report Format, which other pairing programs read."""

from __future__ import annotations

from shashki.club.pairings import total_rounds
from shashki.club.standings import RoundScore, standings
from shashki.club.tournament import Tournament

_POINTS = {"1": 1.0, "+": 1.0, "U": 1.0, "=": 0.5}


def write_trf(tournament: Tournament) -> str:
    """The format has one result for a meeting, scored 1-½-0. Annulled meetings are left out."""
    rules, rows = tournament.rules, standings(tournament)
    numbers = {player: number for number, player in enumerate(tournament.entrants, 1)}
    annulled = {row.entrant.id for row in rows if not row.places}
    lines = {}
    for rank, row in enumerate(rows, 1):
        cells = ["0000 - Z"] * len(tournament.rounds)
        for score in row.scores:
            if annulled.isdisjoint(score.meeting.players):
                colour = "-" if not score.opponent else "w" if score.has_white else "b"
                opponent = f"{numbers[score.opponent]:4}" if score.opponent else "0000"
                cells[score.round - 1] = f"{opponent} {colour} {trf_result(tournament, score)}"
        number, points = numbers[row.entrant.id], sum(_POINTS.get(each[-1], 0) for each in cells)
        start = f"001 {number:4}      {row.entrant.name:33.33}{'':33}{points:4.1f} {rank:4}"
        lines[number] = "  ".join((start, *cells))
    away = [str(n) for p, n in numbers.items() if tournament.entrants[p].status != "playing"]
    return "".join(
        f"{line}\r\n"
        for line in (
            f"012 {rules.title or '?'}",
            f"062 {len(rows)}",
            f"092 Individual: {'Swiss-System' if rules.is_swiss else 'Round-Robin'}",
            "162  W 1.0    D 0.5    L 0.0    Z 0.0    P 1.0",
            f"XXR {max(total_rounds(tournament), 1)}",
            "XXC white1",
            *[f"XXZ {' '.join(away)}"] * bool(away),
            *(line for _number, line in sorted(lines.items())),
        )
    )


def trf_result(tournament: Tournament, score: RoundScore) -> str:
    if not score.opponent:
        return "U" if tournament.rules.is_swiss else "Z"
    if not score.is_over:
        return " "
    if score.meeting.is_forfeit(tournament.rules):
        return "+" if score.points > score.conceded else "-"
    return "=" if score.points == score.conceded else "1" if score.points > score.conceded else "0"
