"""One game in a room: its moves, its clock and how it ended."""

from __future__ import annotations

from dataclasses import dataclass, replace

from shashki.clock import Clock
from shashki.room.acts import RefusedError, Role, require
from shashki.rules import Color, Game


@dataclass(frozen=True)
class Round:
    number: int
    #: Shared between states, so never changed in place.
    game: Game
    white: Role = Role.INVITER
    clock: Clock | None = None
    resigned: Role | None = None
    out_of_time: Role | None = None
    drawn_by_agreement: bool = False
    #: Whether both have agreed to stop the clocks. `clock.spent` is then what the turn had taken.
    paused: bool = False
    #: How often a turn has been started other than by a move.
    restarts: int = 0

    @property
    def over(self) -> bool:
        stopped = self.resigned or self.out_of_time or self.drawn_by_agreement
        return bool(self.game.outcome or stopped)

    @property
    def loser(self) -> Role | None:
        if (outcome := self.game.outcome) and outcome.winner:
            return self.white.other if outcome.winner is Color.WHITE else self.white
        return self.resigned or self.out_of_time

    @property
    def timed(self) -> bool:
        """Whether the side to move is on the clock, which starts after the first move."""
        return bool(self.clock and self.game.ply and not self.over)

    @property
    def turn(self) -> str:
        """Names the stretch of time that is being counted."""
        return f"{self.number} {self.game.ply} {self.restarts}"

    @property
    def summary(self) -> object:
        """Equal for two rounds with the same moves and result."""
        stopped = self.resigned, self.out_of_time, self.drawn_by_agreement
        return self.number, self.game.start, self.game.moves, stopped

    def color(self, role: Role) -> Color:
        return Color.WHITE if role is self.white else Color.BLACK

    def is_turn_of(self, role: Role) -> bool:
        return not self.over and self.game.position.turn is self.color(role)

    def before_last_move_of(self, role: Role) -> int:
        """The ply to which a take-back by this player returns; negative if they have not moved."""
        return self.game.ply - (2 if self.is_turn_of(role) else 1)

    def after_move(self, by: Role, route: str, seconds: float) -> Round:
        """Raises `RefusedError`. A move that took all the time that was left loses on time."""
        require(self.is_turn_of(by), "it is not this player's move")
        # Only full routes: a lenient reading could differ between two versions of the app.
        legal = self.game.position.legal_moves
        move = next((m for m in legal if any(each.text == route for each in m.routes)), None)
        if not move:
            raise RefusedError("not the full route of a legal move")
        clock = self.clock and self.clock.after_waiting(max(0, seconds - self.clock.spent))
        if clock and self.timed and seconds and not clock.left(to_move=True):
            return replace(self, out_of_time=by)
        game = self.game.until(self.game.ply)
        game.push(move)
        return replace(self, game=game, clock=clock and clock.after_move())

    def charged(self, seconds: float) -> Round:
        """With the last move counted as having taken at least this long."""
        if not (self.clock and self.timed):
            raise RefusedError("no clock runs")
        clock = self.clock.until(self.game.ply - 1).after_waiting(seconds).after_move()
        return replace(self, clock=min(clock, self.clock, key=lambda each: each.marks[-1]))

    def until(self, ply: int) -> Round:
        game, clock = self.game.until(ply), self.clock and self.clock.until(ply)
        return replace(self, game=game, clock=clock, restarts=self.restarts + 1)

    def with_pause(self, paused: bool, spent: float) -> Round:
        clock = self.clock and self.clock.after_waiting(max(0, spent - self.clock.spent))
        return replace(self, clock=clock, paused=paused, restarts=self.restarts + 1)
