"""What the Swiss pairing program is asked, and its answer as a round."""

from __future__ import annotations

from dataclasses import dataclass, replace

from shashki.club.standings import round_scores
from shashki.club.steps import RoundPaired
from shashki.club.tournament import Tournament
from shashki.club.trf import write_trf

#: White's and Black's starting numbers, by board. Black is 0 for the bye.
NumberedPairs = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class SwissRequest:
    trf: str
    round: int
    #: Pairs whose game was forfeited. FIDE's rules would let them be paired again.
    forbidden: NumberedPairs
    #: Each player's points, where they are not those of the TRF.
    points: tuple[float, ...]
    #: Whether a player may get a colour for the third time running, if nothing else will do.
    any_colours: bool


def swiss_request(tournament: Tournament, *, any_colours: bool = False) -> SwissRequest:
    rules = replace(tournament.rules, halves=True)
    numbers = {player: number for number, player in enumerate(tournament.entrants, 1)}
    forbidden = tuple(
        (numbers[meeting.white], numbers[meeting.black])
        for _number, meeting in tournament.meetings()
        if meeting.black and meeting.is_forfeit(rules)
    )
    scores = round_scores(replace(tournament, rules=rules)).values()
    points = tuple(float(sum(each.points for each in own)) for own in scores)
    return SwissRequest(
        write_trf(tournament),
        len(tournament.rounds) + 1,
        forbidden,
        points if rules.meeting == "two-games" else (),
        # In a micro-match everyone has both colours.
        any_colours or rules.games == 2,
    )


def swiss_round(tournament: Tournament, pairs: NumberedPairs) -> RoundPaired:
    players = ["", *tournament.entrants]
    named = tuple(tuple(players[number] for number in pair if number) for pair in pairs)
    return RoundPaired(len(tournament.rounds) + 1, named)
