"""Play seeded tournaments of 3 to 40 players with the mishaps of a real day, and check them."""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace
from importlib.util import find_spec
from itertools import combinations, permutations
from random import Random
from typing import get_args

from shashki.club import dutch, round_robin
from shashki.club.pairings import irregularities, swapped, total_rounds
from shashki.club.standings import round_scores, standings
from shashki.club.steps import (
    EntrantsSet,
    GamePlace,
    OrganiserStep,
    ResultSet,
    RoundPaired,
    RulesSet,
    replay,
)
from shashki.club.swiss import NumberedPairs, swiss_request, swiss_round
from shashki.club.tournament import (
    PLAYED_RESULTS,
    BoardResult,
    Entrant,
    MeetingKind,
    PairingSystem,
    TieBreak,
    Tournament,
    TournamentRules,
)
from tools.club.independent import other_pairs, plain_count

_FORFEITS: tuple[BoardResult, ...] = ("+-", "-+", "--")
_SYSTEMS: tuple[PairingSystem, ...] = (
    ("swiss",) * 4 + ("round-robin",) * 3 + ("double-round-robin",)
)


class SimulatedTournament:
    """`play` raises `AssertionError` at the first fault. `tally` counts what has happened."""

    def __init__(self, seed: int, tally: Counter[str], most: int = 40) -> None:
        self._random, self._tally = (random := Random(seed)), tally
        self._steps: list[OrganiserStep] = []
        self._most, self._changed_by_hand = most, False
        count = random.randint(3, most)
        rules = TournamentRules(
            system=random.choice(_SYSTEMS),
            rounds=random.choice((0, random.randint(2, max(min(count // 2, 9), 2)))),
            meeting=random.choice(("game", "game", *get_args(MeetingKind))),
            halves=random.random() < 0.5,
            tie_breaks=tuple(random.sample(get_args(TieBreak), 4)),
        )
        self._take(RulesSet(rules), EntrantsSet(tuple(map(_entrant, range(count)))))

    def play(self) -> Tournament:
        while len(self.now.rounds) < total_rounds(self.now) and len(self.now.playing) > 1:
            if not (step := self._pair()):
                self._tally["Swiss tournaments that ran out of legal pairs"] += 1
                break
            self._take(step)
            self._check_round()
            self._change_a_pair()
            self._take(*(self._result(place) for place in self._places(unfinished=True)))
            self._mishaps()
        self._check_end()
        self._tally[f"tournaments, {self.now.rules.system}"] += 1
        return self.now

    def _take(self, *steps: OrganiserStep) -> None:
        self._steps += steps
        self.now = replay(self._steps)

    def _happens(self, name: str) -> bool:
        """About once in a tournament, however long."""
        happens = self._random.random() < min(1 / total_rounds(self.now), 0.25)
        self._tally[name] += happens
        return happens

    def _pair(self) -> RoundPaired | None:
        if not self.now.rules.is_swiss:
            step = round_robin.next_round(self.now)
            assert step, "games are owed, and no round is left"
            return step
        pairs = dutch.pair(request := swiss_request(self.now))
        if find_spec("py4swiss") and self.now.rules.games == 1:
            self._compare(pairs, other_pairs(request))
        return swiss_round(self.now, pairs) if pairs else None

    def _compare(self, pairs: NumberedPairs | None, others: set[tuple[int, ...]] | None) -> None:
        """gacrux has FIDE's rules of 2026, which changed floats and the bye. py4swiss has not."""
        assert bool(pairs) == bool(others), "only one program finds a pairing"
        verdict, scores = "alike", list(round_scores(self.now).values())
        if pairs and others and set(pairs) != others:
            byes = [[white for white, black in each if not black] for each in (pairs, others)]
            recent = set(range(1, len(self.now.rounds) + 1)[-2:])
            rules = self.now.rules
            floats_differ = any(
                recent - {s.round for s in own if s.points or not s.meeting.is_forfeit(rules)}
                for own in scores
            )
            verdict = "otherwise"
            if floats_differ:
                verdict = "otherwise, after a round that someone missed"
            elif byes[0] != byes[1]:
                verdict = "otherwise, with another bye"
                own, other = (sum(s.points for s in scores[each[0] - 1]) for each in byes)
                assert own <= other, "the bye could have gone to a lower score"
        self._tally[f"Swiss rounds that py4swiss pairs {verdict}"] += 1

    def _places(self, *, unfinished: bool = False) -> list[GamePlace]:
        meetings = self.now.unfinished if unfinished else self.now.meetings()
        return [
            GamePlace(number, meeting.white, meeting.black, game)
            for number, meeting in meetings
            for game in range(self.now.rules.games if meeting.black else 0)
        ]

    def _result(self, place: GamePlace) -> ResultSet:
        forfeit = self._random.random() < 0.03
        self._tally["forfeits"] += forfeit
        return ResultSet(place, self._random.choice(_FORFEITS if forfeit else PLAYED_RESULTS))

    def _change_a_pair(self) -> None:
        """As an organiser who heeds the warnings."""
        number, (one, other) = len(self.now.rounds), self._random.sample(self.now.playing, 2)
        if self._random.random() < min(1 / total_rounds(self.now), 0.25):
            step = swapped(self.now, number, one, other)
            if not irregularities(replay([*self._steps, step])):
                self._take(step)
                self._changed_by_hand = True
                self._tally["changed pairs"] += 1

    def _mishaps(self) -> None:
        random, rules, number = self._random, self.now.rules, len(self.now.rounds)
        earlier = [each for each in self._places() if each.round == number - 2]
        if earlier and self._happens("results corrected two rounds later"):
            place = random.choice(earlier)
            meeting = self.now.rounds[place.round - 1].meeting_of(place.white)
            if meeting and meeting.results[place.game] in PLAYED_RESULTS:
                self._take(ResultSet(place, random.choice(PLAYED_RESULTS)))
        if number < 4 and len(self.now.entrants) < self._most and self._happens("late entries"):
            self._take(EntrantsSet((_entrant(len(self.now.entrants)),)))
        if len(self.now.playing) > 3 and self._happens("withdrawals"):
            leaving = self.now.entrants[random.choice(self.now.playing)]
            annulled = not rules.is_swiss and random.random() < 0.5
            self._take(
                EntrantsSet((replace(leaving, status="annulled" if annulled else "withdrawn"),))
            )

    def _check_round(self) -> None:
        now, rules = self.now, self.now.rules
        seated = [player for each in now.rounds[-1].meetings for player in each.players]
        assert len(seated) == len(set(seated)), "a player has two boards"
        assert set(seated) >= set(now.playing), "a player is left out"
        if not rules.is_swiss:
            return
        assert len(seated) == len(now.playing), "one who has withdrawn is paired"
        if rules.games == 1:
            colours = [own for player, own in now.colours().items() if player in seated]
            if any(abs(sum(own)) > 2 or abs(sum(own[-3:])) > 2 for own in colours):
                assert len(now.rounds) == total_rounds(now), "uneven colours"
                self._tally[
                    "last Swiss rounds in which FIDE's rules let a leader's colours go"
                ] += 1

    def _check_end(self) -> None:
        now, rules = self.now, self.now.rules
        legs = 2 if rules.system == "double-round-robin" else 1
        met = Counter(frozenset(each.players) for _number, each in now.meetings())
        assert all(times <= legs for pair, times in met.items() if len(pair) == 2), (
            "a repeated pair"
        )
        if rules.is_swiss:
            assert all(times == 1 for times in met.values()), "a second bye"
        else:
            everyone = combinations(now.playing, 2)
            assert all(met[frozenset(pair)] == legs for pair in everyone), "a game is missing"
            leads, had = round_robin.colour_leads(now), {m.players for _number, m in now.meetings()}
            even = max(abs(leads[player]) for player in now.playing) <= 2
            if legs == 2:
                even = had.issuperset(permutations(now.playing, 2))
            if rules.games == 1 and not even:
                assert self._changed_by_hand, "uneven colours"
                self._tally["round robins whose colours a changed pair left uneven"] += 1
        rows, counted = [row for row in standings(now) if row.places], plain_count(now)
        assert {row.entrant.id: (row.points, *row.tie_breaks) for row in rows} == counted
        for row in rows:
            better = sum(each > counted[row.entrant.id] for each in counted.values())
            assert row.places
            assert row.places[0] == better + 1, "a wrong place"


def _entrant(number: int) -> Entrant:
    return Entrant(f"p{number}", f"Игрок {number}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.club.tournaments", description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("first", type=int, nargs="?", default=0, help="the first seed")
    arguments, tally = parser.parse_args(), Counter[str]()
    for seed in range(arguments.first, arguments.first + arguments.count):
        try:
            SimulatedTournament(seed, tally).play()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    for name, count in sorted(tally.items()):
        print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
