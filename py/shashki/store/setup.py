"""The choices made before a game."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace

from shashki.rules import RUSSIAN, VARIANTS, Color, Draws, Game, Position, Variant
from shashki.store.clock import Clock
from shashki.store.formats import DamagedError, Fields, Json
from shashki.store.game import LEVELS, MATCHED, Computer, Mode, SavedGame

SIDES = ("white", "black", "random")
MOST_ODDS = 4
_MATCHED_STEP = 0.25
_WEAKEST, _STRONGEST = -0.5, len(LEVELS) - 1.0


@dataclass(frozen=True)
class Setup:
    variant: Variant = RUSSIAN
    draws: Draws = Draws.OFFICIAL
    side: str = "white"
    level: str = LEVELS[0]
    clock: Clock | None = None
    #: Men that the opponent starts without or, if negative, the player. On one device the player
    #: is White.
    odds: int = 0

    def new_game(self, mode: Mode, matched: float, start: Position | None = None) -> SavedGame:
        """A game with these choices. `matched` is the strength of the matched level."""
        player = computer = None
        if mode is not Mode.LOCAL:
            player = (
                list(Color)[os.urandom(1)[0] % 2] if self.side == "random" else Color(self.side)
            )
            strength = matched if self.level == MATCHED else LEVELS.index(self.level)
            computer = Computer(self.level, float(strength))
        game = Game(start or self._start(player or Color.WHITE), draws=self.draws)
        return SavedGame(mode, game, player, computer, self.clock)

    def _start(self, player: Color) -> Position:
        """The usual start, less the giver's men from the left of its back row."""
        start = Position.start(self.variant)
        giver = player.other if self.odds > 0 else player
        board = self.variant.board
        back_row = sorted(board.name, reverse=giver is Color.BLACK)[: abs(self.odds)]
        kept = ~sum(back_row)
        return replace(start, white=start.white & kept, black=start.black & kept)

    def fields(self) -> Json:
        return {
            **vars(self),
            "variant": self.variant.name,
            "draws": self.draws.value,
            "clock": self.clock and self.clock.fields(),
        }

    @classmethod
    def read(cls, fields: Fields) -> Setup:
        if abs(odds := fields.get("odds", int)) > MOST_ODDS:
            raise DamagedError("the odds are out of range")
        return cls(
            variant=VARIANTS[fields.choice("variant", VARIANTS)],
            draws=fields.member("draws", Draws),
            side=fields.choice("side", SIDES),
            level=fields.choice("level", (*LEVELS, MATCHED)),
            clock=Clock.read(fields.part("clock")).until(0) if fields.has("clock") else None,
            odds=odds,
        )


def matched_after(saved: SavedGame) -> float | None:
    """The matched level's next strength, if this game settles it.

    It is reckoned from the game's own strength, so a game ended again after an undo counts once.
    """
    if not (saved.result and saved.computer and saved.computer.level == MATCHED):
        return None
    winner = saved.result.winner
    step = 0 if winner is None else _MATCHED_STEP if winner is saved.player else -_MATCHED_STEP
    return min(_STRONGEST, max(_WEAKEST, saved.computer.strength + step))
