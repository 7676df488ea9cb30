"""A game in progress, on one device or against the computer."""

from __future__ import annotations

import asyncio
import time
import zlib
from collections.abc import Callable, Coroutine
from dataclasses import replace
from enum import Enum, auto

from shashki.app.jobs.thinker import Thinker, ThinkerError
from shashki.app.play.autosave import Autosave
from shashki.notation import parse_move
from shashki.rules import Color, Game, Move
from shashki.store.clock import Clock
from shashki.store.game import Computer, GameEnd, SavedGame, Stop
from shashki.store.game_store import GameStore


class Activity(Enum):
    """What the computer is about."""

    IDLE = auto()
    THINKING = auto()
    WEIGHING_DRAW = auto()
    DECLINED_DRAW = auto()
    RATING = auto()
    ADVISING = auto()
    FAILED = auto()


class Match:
    """Starts paused: neither the clock nor the computer runs until `resume`."""

    def __init__(
        self,
        saved: SavedGame,
        store: GameStore,
        thinker: Thinker,
        changed: Callable[[], None],
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        self.autosave = Autosave(saved, store, self._restart_turn)
        self.activity = Activity.IDLE
        self._thinker, self._changed, self._timer = thinker, changed, timer
        self._paused = True
        self._since = timer()
        self._thought: asyncio.Future[None] | None = None

    @property
    def saved(self) -> SavedGame:
        return self.autosave.saved

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def players_turn(self) -> bool:
        return not self.saved.result and self.saved.player in (None, self.game.position.turn)

    @property
    def clock_runs(self) -> bool:
        idle = self._paused or self.saved.result or self.activity is Activity.FAILED
        return bool(self.saved.clock and self.game.ply and not idle)

    @property
    def can_undo(self) -> bool:
        return bool(self.saved.stopped) or self._undo_target() >= 0

    def seconds_left(self, color: Color) -> float | None:
        clock = self._clock_now()
        return clock.left(to_move=color is self.game.position.turn) if clock else None

    def play(self, move: Move) -> None:
        self.check_flag()
        if self.players_turn:
            self._push(move, by_player=True)

    def undo(self) -> None:
        """Take back a resignation or an agreed draw, or else the player's last move."""
        if self.can_undo:
            self.go_back(self.game.ply if self.saved.stopped else self._undo_target())

    def go_back(self, ply: int) -> None:
        self._change(self.saved.until(ply))

    def resign(self, color: Color) -> None:
        self._stop(GameEnd(Stop.RESIGNATION, color.other))

    def offer_draw(self) -> None:
        """On one device the draw is agreed already; the computer weighs it first."""
        if not self.saved.computer:
            self._stop(GameEnd(Stop.AGREEMENT, None))
        elif self.players_turn:
            self._think(Activity.WEIGHING_DRAW, self._weigh_draw)
            self._changed()

    def check_flag(self) -> None:
        turn = self.game.position.turn
        if self.clock_runs and self.seconds_left(turn) == 0:
            self._stop(GameEnd(Stop.TIME, turn.other))

    def resume(self) -> None:
        """Start the clock and the computer, or try the computer again after it failed."""
        if self._paused or self.activity is Activity.FAILED:
            self._paused = False
            self._restart_turn()

    def pause(self) -> None:
        if self.clock_runs:
            self.autosave.change(replace(self.saved, clock=self._clock_now()), by_player=False)
        self._paused = True
        self._cancel_thought()

    def close(self) -> None:
        self.pause()
        self.autosave.close()

    def _undo_target(self) -> int:
        last_mover = self.game.position.turn.other
        return self.game.ply - (1 if self.saved.player in (None, last_mover) else 2)

    def _clock_now(self) -> Clock | None:
        clock = self.saved.clock
        if clock and self.clock_runs:
            return clock.after_waiting(self._timer() - self._since)
        return clock

    def _push(self, move: Move, *, by_player: bool) -> None:
        game, clock = self.game.until(self.game.ply), self._clock_now()
        game.push(move)
        saved = replace(self.saved, game=game, clock=clock and clock.after_move())
        self._change(saved, by_player=by_player)

    def _stop(self, result: GameEnd) -> None:
        if not self.saved.result:
            self._change(replace(self.saved, stopped=result, clock=self._clock_now()))

    def _change(self, saved: SavedGame, *, by_player: bool = True) -> None:
        self.autosave.change(saved, by_player=by_player)
        self._restart_turn()

    def _restart_turn(self) -> None:
        """Any thought under way was about a position that is no longer on the board."""
        self._cancel_thought()
        self._since = self._timer()
        if not self._paused:
            self._start_thinking()
        self._changed()

    def _start_thinking(self) -> None:
        computer = self.saved.computer
        if computer and not (self.saved.result or self.players_turn):
            self._think(Activity.THINKING, lambda: self._reply(computer))

    def _cancel_thought(self) -> None:
        if self._thought:
            self._thought.cancel()
        self._thought, self.activity = None, Activity.IDLE

    def _think(self, activity: Activity, work: Callable[[], Coroutine[None, None, None]]) -> None:
        async def attempt() -> None:
            try:
                await work()
            except ThinkerError:
                self.autosave.change(replace(self.saved, clock=self._clock_now()), by_player=False)
                self.activity = Activity.FAILED
                self._changed()

        self._cancel_thought()
        self.activity, self._thought = activity, asyncio.ensure_future(attempt())

    async def _reply(self, computer: Computer) -> None:
        clock = self.saved.clock
        options = {
            "strength": computer.strength,
            "seed": zlib.crc32(f"{self.saved.id}/{self.game.ply}".encode()),
            "clock": clock and (clock.left(to_move=True), clock.increment),
        }
        text = await self._thinker.ask("play.choose", self.game, options)
        self.check_flag()
        if not self.saved.result:
            self._push(parse_move(text, self.game.position), by_player=False)

    async def _weigh_draw(self) -> None:
        color = self.game.position.turn.other
        if await self._thinker.ask("play.accepts_draw", self.game, {"color": color.value}):
            self._stop(GameEnd(Stop.AGREEMENT, None))
        else:
            self.activity = Activity.DECLINED_DRAW
            self._changed()
