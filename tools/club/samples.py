"""Records for tests and benchmarks to look at."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from shashki.club import dutch, round_robin
from shashki.club.steps import EntrantsSet, GamePlace, ResultSet, RulesSet
from shashki.club.swiss import swiss_request, swiss_round
from shashki.club.tournament import PLAYED_RESULTS, Entrant, TournamentRules
from shashki.store.records.tournaments import TOURNAMENTS, TournamentLog

#: For names of the usual lengths, with Kazakh letters.
_SYLLABLES = "Әл", "Құр", "Нұр", "Сем", "Іл", "Бог", "Өм", "Шах", "Жұм", "Кон"
_ENDINGS = "манғалиев Д.", "ова Мария", "ин Ян", "беков Ілияс", "тинова Әсем"


def played_tournament(rules: TournamentRules, players: int, rounds: int) -> TournamentLog:
    random = Random(players)
    entrants = tuple(
        Entrant(f"p{n}", _SYLLABLES[n % 10] + _ENDINGS[(n + n // 10) % 5], f"Школа {n // 4 + 1}")
        for n in range(players)
    )
    log = TournamentLog().adding(RulesSet(rules)).adding(EntrantsSet(entrants))
    for number in range(1, rounds + 1):
        now = log.tournament
        pairs = dutch.pair(swiss_request(now)) if rules.is_swiss else None
        step = swiss_round(now, pairs) if pairs else round_robin.next_round(now)
        assert step
        log = log.adding(step)
        for board in log.tournament.rounds[-1].boards:
            for game in range(rules.games):
                place = GamePlace(number, board.white, board.black, game)
                log = log.adding(ResultSet(place, random.choice(PLAYED_RESULTS)))
    return log


TOURNAMENT = replace(played_tournament(TournamentRules("Кубок"), 5, 2), key="0123456789")
RECORDS = {TOURNAMENTS.prefix + TOURNAMENT.key: TOURNAMENTS.format.encode(TOURNAMENT)}
