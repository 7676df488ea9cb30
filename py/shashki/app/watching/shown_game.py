"""A game as its watchers get it: the content of a board's slot."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from shashki.app.board.live_game import LiveGame
from shashki.notation import Result, parse_move, write_fen
from shashki.rules import Color
from shashki.serialise import Count, DamagedError, between
from shashki.store.core.kind import Format
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.record import GameRecord, Mode, PlayState, Stop, name_tags
from shashki.typed_text import clean_line

#: Of a longer game only the last moves are shown, so that it fits a slot.
MOST_PLIES = 1_000
LONGEST_SHOWN_NAME = 40
_Name = Annotated[str, lambda text: clean_line(text, LONGEST_SHOWN_NAME)]
_Seconds = Annotated[float, between(0, 10**7)]


@dataclass(frozen=True)
class ShownClock:
    white: _Seconds
    black: _Seconds
    #: Whether that of the side to move runs.
    running: bool

    @classmethod
    def of(cls, game: LiveGame, *, running: bool) -> ShownClock | None:
        white, black = game.seconds_left(Color.WHITE), game.seconds_left(Color.BLACK)
        return None if white is None or black is None else cls(white, black, running)

    def left(self, side: Color, turn: Color, gone: float) -> float:
        """A side's time when so many seconds have gone."""
        seconds = self.white if side is Color.WHITE else self.black
        return max(0.0, seconds - gone * (self.running and side is turn))


@dataclass(frozen=True)
class ShownGame:
    moves: GameMoves
    white: _Name
    black: _Name
    result: Result
    stopped: Stop | None
    clock: ShownClock | None
    #: Of two players' accounts, the one that has got further is shown.
    progress: Count = 0
    #: The Unix time at which the clock stood so.
    date: float = 0.0

    @classmethod
    def of(cls, saved: GameRecord, clock: ShownClock | None, progress: int = 0) -> ShownGame:
        """Notes and reviews stay on the device."""
        moves, names = saved.moves, (saved.name(Color.WHITE), saved.name(Color.BLACK))
        if len(moves.texts) > MOST_PLIES:
            start = write_fen(saved.game.positions[-MOST_PLIES - 1])
            moves = replace(moves, fen=start, texts=moves.texts[-MOST_PLIES:])
        stopped = None if saved.game.outcome else saved.play.stopped
        return cls(moves, *names, saved.result, stopped, clock, progress)

    @classmethod
    def read(cls, content: bytes, earlier: ShownGame | None = None) -> ShownGame:
        """Replayed against the rules, from `earlier` on if it follows that.

        Raises `ValueError`, which may be a `TooNewError`.
        """
        shown = _FORMAT.decode(content.decode())
        results = ("1/2-1/2",) if shown.stopped is Stop.AGREEMENT else ("1-0", "0-1")
        if len(shown.moves.texts) > MOST_PLIES or (shown.stopped and shown.result not in results):
            raise DamagedError("not a game")
        moves = shown.moves
        if earlier and moves.draws is earlier.moves.draws and moves.continues(earlier.moves):
            game = earlier.moves.game.until(earlier.moves.game.ply)
            for text in moves.texts[game.ply :]:
                game.push(parse_move(text, game.position))
            shown = replace(shown, moves=GameMoves.of(game))
        _ = shown.saved
        return shown

    @property
    def content(self) -> bytes:
        return _FORMAT.encode(self).encode(errors="replace")

    @cached_property
    def saved(self) -> GameRecord:
        tags, game = name_tags(self.white, self.black), self.moves.game
        saved = GameRecord(Mode.FRIEND, self.moves, self.result, None, tags, PlayState())
        if self.stopped and not game.outcome:
            return saved.with_play(stopped=self.stopped)
        return saved.with_game(game)


_FORMAT = Format[ShownGame](ShownGame)
