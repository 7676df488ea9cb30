"""The engine's running opinion of the position on the board."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from shashki.app.jobs.thinker import Thinker, ThinkerError
from shashki.rules import Color, Draws, Game, Node
from shashki.store.formats import Json

#: A search is asked for in stages, each carrying on from the last through the hash table. Data
#: that has been downloaded meanwhile is taken up between them, and the last spares the battery.
STAGES = (20_000, 300_000, 3_000_000)
_DEEPER = 3
#: Stepping quickly through a game starts no search.
_SETTLING_SECONDS = 0.08
_MOST_PIECES_FOR_TABLES = 6
_MOST_REMEMBERED = 500


class Opinion(NamedTuple):
    """A line, judged for White."""

    moves: tuple[str, ...]
    score: int
    expected: float
    #: Plies to a proven end: positive if White wins.
    plies_to_end: int | None


class Finding(NamedTuple):
    lines: tuple[Opinion, ...] = ()
    depth: int = 0
    #: By the endgame tables: plies to the end, positive if White wins, and 0 for a draw.
    verdict: int | None = None
    #: Each book move, and how often it is played.
    book: tuple[tuple[str, float], ...] = ()

    @classmethod
    def read(cls, data: Json, turn: Color) -> Finding:
        sign = 1 if turn is Color.WHITE else -1
        lines = tuple(
            Opinion(
                tuple(line["moves"]),
                sign * line["score"],
                0.5 + sign * (line["expected"] - 0.5),
                line["plies_to_end"] and sign * line["plies_to_end"],
            )
            for line in data["lines"]
        )
        verdict = data["verdict"] and sign * data["verdict"]
        return cls(lines, data["depth"], verdict, tuple(map(tuple, data["book"])))

    @property
    def expected(self) -> float | None:
        """White's expected result."""
        if self.verdict is not None:
            return 0.5 + ((self.verdict > 0) - (self.verdict < 0)) / 2
        return self.lines[0].expected if self.lines else None


def game_at(node: Node, draws: Draws) -> Game:
    """The game to think about. Once play has gone past a draw, the counts start afresh."""
    game = node.game(draws)
    if game.outcome and game.outcome.ply < game.ply:
        return Game(game.position, draws=draws)
    return game


class Evaluation:
    """`tables` names the bundle of a variant's endgame tables, where there is one."""

    def __init__(self, thinker: Thinker, changed: Callable[[], None], tables: str = "") -> None:
        self._thinker, self._changed, self._tables = thinker, changed, tables
        self._findings: dict[Node, Finding] = {}
        self._wanted: tuple[Node, bool] | None = None
        self._task: asyncio.Future[None] | None = None
        self._nodes = 0
        self.thinking = self.failed = False

    def finding(self, node: Node) -> Finding | None:
        return self._findings.get(node)

    def follow(self, node: Node, game: Game, *, search: bool = True) -> None:
        """Think about a node, unless that is being done. Without `search`, only read the book."""
        if self._wanted != (node, search):
            self._start(node, game, STAGES if search else (0,))
            self._wanted = node, search

    def go_deeper(self, node: Node, game: Game) -> None:
        self._start(node, game, STAGES if self.failed else (self._nodes * _DEEPER,))
        self._wanted = node, True

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._wanted = None
        self.thinking = False

    def _start(self, node: Node, game: Game, stages: tuple[int, ...]) -> None:
        self.stop()
        self._nodes, self.thinking, self.failed = stages[-1], bool(stages[-1]), False
        self._task = asyncio.ensure_future(self._think(node, game, stages))

    async def _think(self, node: Node, game: Game, stages: tuple[int, ...]) -> None:
        def take(data: Json) -> None:
            found, known = Finding.read(data, node.position.turn), self.finding(node)
            settles = known and known.verdict is None and found.verdict is not None
            if not known or found.depth >= known.depth or settles:
                if len(self._findings) > _MOST_REMEMBERED:
                    del self._findings[next(iter(self._findings))]
                self._findings[node] = found
                self._changed()

        await asyncio.sleep(_SETTLING_SECONDS)
        try:
            for nodes in stages:
                options = {"nodes": nodes}
                take(await self._thinker.ask("analysis.evaluate", game, options, progress=take))
                if nodes:
                    await self._wait_for_tables(game)
        except ThinkerError:
            self.failed = True
        self.thinking = False
        self._changed()

    async def _wait_for_tables(self, game: Game) -> None:
        """Other jobs never wait for this download, but an ending's verdict needs it."""
        pieces = (game.position.white | game.position.black).bit_count()
        if self._tables and pieces <= _MOST_PIECES_FOR_TABLES:
            # The search can do without them, and the worker reports data that is missing.
            with suppress(ThinkerError):
                await self._thinker.ask("play.wake", game, bundle=self._tables)
            self._tables = ""
