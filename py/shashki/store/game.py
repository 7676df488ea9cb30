"""A game as it is stored."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, field, replace
from enum import Enum

from shashki.rules import Color, Game, Reason
from shashki.store.clock import Clock
from shashki.store.formats import DamagedError, decode, encode, game_fields, replay

VERSION = 1
#: The computer's levels; each one's index is its strength.
LEVELS = ("novice", "amateur", "strong", "master")
#: The level whose strength follows the player's results.
MATCHED = "matched"
_RATINGS = {"", "forced", "best", "good", "inaccuracy", "mistake", "blunder"}


class Mode(Enum):
    LOCAL = "local"
    COMPUTER = "computer"
    COACH = "coach"
    FRIEND = "friend"


class Stop(Enum):
    """Why the players end a game that the rules have not."""

    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


@dataclass(frozen=True)
class GameEnd:
    reason: Reason | Stop
    winner: Color | None

    @property
    def text(self) -> str:
        """The result as PDN writes it."""
        return {Color.WHITE: "1-0", Color.BLACK: "0-1", None: "1/2-1/2"}[self.winner]


@dataclass(frozen=True)
class Computer:
    level: str
    strength: float


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def new_id() -> str:
    """A unique id; later ones sort higher."""
    return f"{now():012x}{os.urandom(4).hex()}"


@dataclass(frozen=True)
class SavedGame:
    """Treat `game` as frozen too: `game.until` gives a copy to change."""

    mode: Mode
    game: Game
    #: The side played on this device; None where both are.
    player: Color | None = None
    computer: Computer | None = None
    clock: Clock | None = None
    stopped: GameEnd | None = None
    #: White's name and Black's, where they are known.
    names: tuple[str, str] = ("", "")
    #: The coach's rating of each ply so far; empty for one that it did not rate.
    ratings: tuple[str, ...] = ()
    id: str = field(default_factory=new_id)
    started: int = field(default_factory=now)
    updated: int = field(default_factory=now)
    #: The text that storage last held for this game, by which another tab's change is noticed.
    stored: str | None = field(default=None, compare=False, repr=False)

    @property
    def result(self) -> GameEnd | None:
        outcome = self.game.outcome
        return GameEnd(outcome.reason, outcome.winner) if outcome else self.stopped

    def until(self, ply: int) -> SavedGame:
        """The game taken back to a ply, to be played on from there."""
        game, clock = self.game.until(ply), self.clock and self.clock.until(ply)
        return replace(self, game=game, clock=clock, ratings=self.ratings[:ply], stopped=None)

    def encode(self) -> str:
        stopped, result = self.stopped, self.result
        return encode(
            VERSION,
            {
                "id": self.id,
                "mode": self.mode.value,
                **game_fields(self.game),
                "player": self.player.value if self.player else None,
                "computer": self.computer and vars(self.computer),
                "clock": self.clock and self.clock.fields(),
                "stopped": stopped.reason.value if stopped else None,
                # Lists of games show this without replaying the moves.
                "result": result.text if result else "*",
                "names": self.names,
                "ratings": self.ratings,
                "started": self.started,
                "updated": self.updated,
            },
        )

    @classmethod
    def decode(cls, text: str) -> SavedGame:
        fields = decode(text, VERSION)
        game, mode = replay(fields), fields.member("mode", Mode)
        player = fields.member("player", Color) if fields.has("player") else None
        computer = stopped = None
        if mode in (Mode.COMPUTER, Mode.COACH):
            part, player = fields.part("computer"), fields.member("player", Color)
            computer = Computer(
                part.choice("level", (*LEVELS, MATCHED)), part.get("strength", float)
            )
        if fields.has("stopped"):
            winners = {GameEnd(Stop.TIME, winner).text: winner for winner in (*Color, None)}
            winner = winners[fields.choice("result", winners)]
            stopped = GameEnd(fields.member("stopped", Stop), winner)
        clock = Clock.read(fields.part("clock")) if fields.has("clock") else None
        if clock and len(clock.marks) != game.ply:
            raise DamagedError("the clock does not match the moves")
        names = fields.each("names", str)
        if len(names) != 2:
            raise DamagedError("a game has two names")
        ratings = tuple(fields.each("ratings", str))
        if len(ratings) > game.ply or not _RATINGS.issuperset(ratings):
            raise DamagedError("the ratings do not match the moves")
        return cls(
            ratings=ratings,
            mode=mode,
            game=game,
            player=player,
            computer=computer,
            clock=clock,
            stopped=stopped,
            names=(names[0], names[1]),
            id=fields.get("id", str),
            started=fields.get("started", int),
            updated=fields.get("updated", int),
            stored=text,
        )
