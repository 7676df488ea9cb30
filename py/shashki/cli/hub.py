"""`shashki hub`: the engine on the Hub protocol, version 2, over standard input and output."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterable
from math import isfinite
from queue import SimpleQueue
from random import getrandbits
from threading import Thread
from time import perf_counter

from shashki import __version__
from shashki.cli.arguments import add_variant
from shashki.cli.hub_text import parse_line, parse_move, parse_position, write_move
from shashki.engine import Engine, Level, Limits, Report, finish
from shashki.engine.levels import longest_time, master_limits, time_for_move
from shashki.engine.opponent import opponent_move
from shashki.ladder import LADDER
from shashki.rules import VARIANTS, Game, IllegalMoveError, Move, Position, Variant

_STRENGTHS = {level.value: level.strength for level in Level} | {
    f"rung-{number}": strength for number, strength in enumerate(LADDER.values(), 1)
}
#: A rung plays as in the app. A level's name gives the same strength with no style.
_CHARACTERS = {f"rung-{number}": name for number, name in enumerate(LADDER, 1)}
_CHOICES = {
    "variant": tuple(VARIANTS),
    "level": tuple(_STRENGTHS),
    "book": ("true", "false"),
    "square-1": ("a1", "b8"),
}
#: Hub programs know International draughts as "normal".
_ALIASES = {"normal": "international", "standard": "international"}
#: Hub programs read a score of 100 men less a hundredth for each ply as a proven win.
_PROVEN_WIN = 10_000
_END = "end-of-input"


def configure(parser: ArgumentParser) -> None:
    add_variant(parser)


def run(arguments: Namespace) -> int:
    lines: SimpleQueue[str] = SimpleQueue()

    def read() -> None:
        # A copy of the descriptor, since Python cannot exit while a thread reads `sys.stdin`.
        with os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8", errors="replace") as stream:
            for line in stream:
                lines.put(line)
        lines.put(_END)

    Thread(target=read, daemon=True).start()
    _Session(arguments.variant, lines).serve()
    return 0


def _say(line: str) -> None:
    print(line, flush=True)


def _complain(message: object) -> None:
    _say('error message="{}"'.format(str(message).replace('"', "'")))


def _number(arguments: dict[str, str], name: str) -> float | None:
    if name not in arguments:
        return None
    try:
        if isfinite(value := float(arguments[name])):
            return value
    except ValueError:
        pass
    raise ValueError(f"{name} must be a number, not '{arguments[name][:60]}'")


def _limits(arguments: dict[str, str]) -> Limits:
    depth, nodes, seconds, left, increment, moves = (
        _number(arguments, name) for name in ("depth", "nodes", "move-time", "time", "inc", "moves")
    )
    aim = None
    if left is not None:
        # Hub adds the increment before the move.
        left += increment or 0
        aim = time_for_move(left, increment or 0, moves)
        longest = longest_time(aim, left)
        seconds = longest if seconds is None else min(seconds, longest)
    return Limits(
        None if depth is None else int(depth), None if nodes is None else int(nodes), seconds, aim
    )


def _replay(start: Position, moves: list[str], *, from_a1: bool) -> Game:
    game = Game(start, play_on=True)
    for move in moves:
        game.push(parse_move(move, game.position, from_a1=from_a1))
    return game


class _Session:
    def __init__(self, variant: Variant, lines: SimpleQueue[str]) -> None:
        self._lines = lines
        #: Lines that came during a search and wait for its end.
        self._waiting: deque[str] = deque()
        self._parameters = {
            "variant": variant.name,
            "level": Level.MASTER.value,
            "book": "true",
            "square-1": "a1",
        }
        self._engine = Engine(variant)
        self._game: Game | None = Game(Position.start(variant))
        self._limits = master_limits(None)
        #: The `level` lines since the last `go`. They add up.
        self._level: dict[str, str] = {}

    def serve(self) -> None:
        while True:
            command, arguments = parse_line(
                self._waiting.popleft() if self._waiting else self._lines.get()
            )
            if command in ("quit", _END):
                return
            try:
                self._obey(command, arguments)
            except ValueError as error:
                _complain(error)

    def _obey(self, command: str, arguments: dict[str, str]) -> None:
        """The protocol asks that an unknown command be ignored."""
        if command == "hub":
            _say(f"id name=Shashki version={__version__}")
            for name, value in self._parameters.items():
                kind = "bool" if name == "book" else f'enum values="{" ".join(_CHOICES[name])}"'
                _say(f"param name={name} value={value} type={kind}")
            _say("wait")
        elif command == "set-param":
            self._set(arguments.get("name", ""), arguments.get("value", "").lower())
        elif command == "init":
            for name, fault in self._engine.load_data().items():
                _complain(f"playing without {name}: {fault}")
            _say("ready")
        elif command == "ping":
            _say("pong")
        elif command == "new-game":
            self._engine.reset()
        elif command == "pos":
            self._set_position(arguments)
        elif command == "level":
            level = arguments if "infinite" in arguments else self._level | arguments
            self._limits, self._level = _limits(level), level
        elif command == "go":
            self._level = {}
            self._go(ponder="ponder" in arguments, analyze="analyze" in arguments)

    def _set(self, name: str, value: str) -> None:
        value = _ALIASES.get(value, value)
        if name not in _CHOICES:
            return
        if value not in _CHOICES[name]:
            raise ValueError(f"{name} must be one of: {', '.join(_CHOICES[name])}")
        self._parameters[name] = value
        if name == "variant" and VARIANTS[value] is not self._engine.variant:
            self._engine = Engine(VARIANTS[value])
            self._game = Game(Position.start(VARIANTS[value]))

    def _set_position(self, arguments: dict[str, str]) -> None:
        # After a refused position, `go` must not answer for the one before it.
        self._game, variant, text = None, self._engine.variant, arguments.get("pos")
        start = Position.start(variant) if text is None else parse_position(text, variant)
        moves, usual = arguments.get("moves", "").split(), self._parameters["square-1"]
        try:
            self._game = _replay(start, moves, from_a1=usual == "a1")
        except IllegalMoveError as error:
            # Moves that are legal only in the other numbering show which one the client uses.
            try:
                self._game = _replay(start, moves, from_a1=usual != "a1")
            except IllegalMoveError:
                raise error from None
            self._parameters["square-1"] = "b8" if usual == "a1" else "a1"

    def _write(self, moves: Iterable[Move]) -> list[str]:
        from_a1 = self._parameters["square-1"] == "a1"
        return [write_move(move, self._engine.variant, from_a1=from_a1) for move in moves]

    def _go(self, *, ponder: bool, analyze: bool) -> None:
        game, engine, limits = self._game, self._engine, self._limits
        if game is None or not game.position.legal_moves:
            _complain("there is no legal move" if game else "there is no position")
            _say("done")
            return
        strength, book = _STRENGTHS[self._parameters["level"]], self._parameters["book"] == "true"
        position = game.position
        at_once = len(position.legal_moves) == 1 or (book and engine.plays_from_book(position))
        moves: tuple[Move, ...]
        if not analyze and (at_once or strength < Level.MASTER.strength):
            name = _CHARACTERS.get(self._parameters["level"], "")
            choosing = opponent_move(
                engine,
                game,
                name,
                strength,
                seed=getrandbits(32),
                book=book,
                seconds=limits.seconds,
            )
            moves = (finish(choosing),)
        else:
            moves = self._search(game, ponder=ponder).lines[0].moves
        _say("done move=" + " ponder=".join(self._write(moves[:2])))

    def _search(self, game: Game, *, ponder: bool) -> Report:
        limits = Limits() if ponder else self._limits
        thinking, started, shown = self._engine.search(game, limits), perf_counter(), 0
        while True:
            try:
                report, heard = next(thinking), self._listen(endless=limits == Limits())
            except StopIteration as end:
                report, heard = end.value, "stop"
            if report.depth > shown or heard == "stop":
                shown = report.depth
                _inform(report, self._write(report.lines[0].moves), perf_counter() - started)
            if heard == "stop":
                return report
            if heard == "ponder-hit" and ponder:
                return self._search(game, ponder=False)

    def _listen(self, *, endless: bool) -> str | None:
        """Deal with what has come in during a search. Returns "stop", "ponder-hit" or None."""
        while not self._lines.empty():
            self._waiting.append(self._lines.get())
        for line in tuple(self._waiting):
            command, _ = parse_line(line)
            if command == "quit" or (command in ("go", _END) and endless):
                return "stop"
            if command == "go":
                break  # What follows is meant for the next search.
            if command in ("ping", "stop", "ponder-hit"):
                self._waiting.remove(line)
                if command != "ping":
                    return command
                _say("pong")
        return None


def _inform(report: Report, moves: list[str], seconds: float) -> None:
    line = report.lines[0]
    score = line.score
    if line.plies_to_end is not None:
        score = (_PROVEN_WIN if score > 0 else -_PROVEN_WIN) - line.plies_to_end
    pv = " ".join(moves)
    _say(
        f"info depth={report.depth} score={score / 100:.2f} nodes={report.nodes} "
        f'time={seconds:.3f} nps={report.nodes / max(seconds, 1e-6) / 1e6:.3f} pv="{pv}"'
    )
