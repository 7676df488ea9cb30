"""A tournament as it stands: its rules, its players and its rounds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Literal

from shashki.rules import RUSSIAN, Variant
from shashki.serialise import between
from shashki.typed_text import clean_line

LONGEST_ENTRANT, LONGEST_TOURNAMENT_TITLE, MOST_SWISS_ROUNDS = 32, 60, 15
PairingSystem = Literal["round-robin", "double-round-robin", "swiss"]
MOST_ENTRANTS: dict[PairingSystem, int] = {
    "round-robin": 40,
    "double-round-robin": 40,
    "swiss": 150,
}
#: A watcher's page follows every move of every board.
MOST_ONLINE = 40
#: One game; a micro-match that counts as one result; a micro-match whose games both count.
MeetingKind = Literal["game", "match", "two-games"]
TieBreak = Literal["buchholz", "truncated", "median", "sonneborn", "shmulyan", "wins", "direct"]
#: For the player who is named first, in both games of a micro-match. `+` is a win by forfeit.
BoardResult = Literal["", "2-0", "1-1", "0-2", "+-", "-+", "--"]
PLAYED_RESULTS: tuple[BoardResult, ...] = ("2-0", "1-1", "0-2")
_POINTS = {"2-0": (2, 0), "1-1": (1, 1), "0-2": (0, 2), "+-": (2, 0), "-+": (0, 2)}
#: The results of one who is `annulled` count for nobody.
EntrantStatus = Literal["playing", "withdrawn", "annulled", "removed"]
_Line = Annotated[str, partial(clean_line, longest=LONGEST_ENTRANT)]


@dataclass(frozen=True)
class OnlinePace:
    """A clock or, with no seconds, the days that a round is played by turns."""

    seconds: Annotated[int, between(0, 3600)] = 0
    increment: Annotated[int, between(0, 60)] = 0
    days: Annotated[int, between(0, 60)] = 0


@dataclass(frozen=True)
class TournamentRules:
    title: Annotated[str, partial(clean_line, longest=LONGEST_TOURNAMENT_TITLE)] = ""
    system: PairingSystem = "round-robin"
    #: Of a Swiss. With 0 they follow from the number of players.
    rounds: Annotated[int, between(0, MOST_SWISS_ROUNDS)] = 0
    meeting: MeetingKind = "game"
    #: Whether points are shown as 1-½-0. They are always counted as 2-1-0.
    halves: bool = False
    #: With none, the system's usual ones.
    tie_breaks: tuple[TieBreak, ...] | None = None
    variant: Variant = RUSSIAN
    #: Where each round's opening is drawn from: a variant's name, a collection's id, or nowhere.
    ballots: str = ""
    #: None over the board.
    online: OnlinePace | None = None

    @property
    def is_swiss(self) -> bool:
        return self.system == "swiss"

    @property
    def most_entrants(self) -> int:
        return MOST_ONLINE if self.online else MOST_ENTRANTS[self.system]

    @property
    def games(self) -> int:
        return 1 if self.meeting == "game" else 2

    @property
    def win(self) -> int:
        """The most points that one meeting gives."""
        return 4 if self.meeting == "two-games" else 2

    @property
    def breaks(self) -> tuple[TieBreak, ...]:
        usual: tuple[TieBreak, ...] = "buchholz" if self.is_swiss else "shmulyan", "wins", "direct"
        return usual if self.tie_breaks is None else self.tie_breaks


@dataclass(frozen=True)
class Entrant:
    id: str
    name: _Line
    team: _Line = ""
    status: EntrantStatus = "playing"
    #: The public key of one who has joined online. The id is its fingerprint.
    key: str | None = None


@dataclass(frozen=True)
class Meeting:
    white: str
    #: Empty for a bye.
    black: str = ""
    #: For each of two games, of which single games use the first: its result and its record's id.
    results: tuple[BoardResult, ...] = ("", "")
    games: tuple[str, ...] = ("", "")

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white, self.black) if self.black else (self.white,)

    def is_over(self, rules: TournamentRules) -> bool:
        return not self.black or all(self.results[: rules.games])

    def is_forfeit(self, rules: TournamentRules) -> bool:
        return all(each in ("+-", "-+", "--") for each in self.results[: rules.games])

    def points(self, rules: TournamentRules) -> tuple[int, int]:
        """So far. A bye is worth a win in a Swiss, and nothing in a round robin."""
        if not self.black:
            return rules.win * rules.is_swiss, 0
        games = [_POINTS.get(each, (0, 0)) for each in self.results[: rules.games]]
        white, black = map(sum, zip(*games, strict=True))
        if rules.meeting != "match":
            return white, black
        if not (self.is_over(rules) and white + black):
            return 0, 0
        lead = (white > black) - (white < black)
        return 1 + lead, 1 - lead


@dataclass(frozen=True)
class RoundBallot:
    fen: str
    moves: tuple[str, ...]


@dataclass(frozen=True)
class TournamentRound:
    meetings: tuple[Meeting, ...]
    ballot: RoundBallot | None = None
    #: The last day of a round that is played by turns, counted from 1970.
    due: int | None = None

    @property
    def boards(self) -> list[Meeting]:
        return [each for each in self.meetings if each.black]

    def meeting_of(self, player: str) -> Meeting | None:
        return next((each for each in self.meetings if player in each.players), None)


@dataclass(frozen=True)
class Tournament:
    rules: TournamentRules = field(default_factory=TournamentRules)
    #: By id, in the order of their starting numbers.
    entrants: dict[str, Entrant] = field(default_factory=dict)
    rounds: tuple[TournamentRound, ...] = ()

    @property
    def playing(self) -> list[str]:
        return [each.id for each in self.entrants.values() if each.status == "playing"]

    def name(self, player: str) -> str:
        return self.entrants[player].name if player in self.entrants else ""

    def meetings(self) -> Iterator[tuple[int, Meeting]]:
        """Each with the number of its round, from 1."""
        for number, each in enumerate(self.rounds, 1):
            for meeting in each.meetings:
                yield number, meeting

    def has_played(self, player: str) -> bool:
        return any(each.meeting_of(player) for each in self.rounds)

    @property
    def unfinished(self) -> list[tuple[int, Meeting]]:
        """The meetings that count and still lack a result."""
        annulled = {each.id for each in self.entrants.values() if each.status == "annulled"}
        return [
            (number, meeting)
            for number, meeting in self.meetings()
            if not meeting.is_over(self.rules) and annulled.isdisjoint(meeting.players)
        ]

    def colours(self) -> dict[str, list[int]]:
        """For each player, 1 for each White and -1 for each Black. A forfeit has no colour."""
        found: dict[str, list[int]] = {player: [] for player in self.entrants}
        for _number, meeting in self.meetings():
            if meeting.black and not meeting.is_forfeit(self.rules):
                found[meeting.white].append(1)
                found[meeting.black].append(-1)
        return found
