"""The engine's running opinion of the position on the board."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from shashki.app.jobs.analysis import Finding, evaluate
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.rules import Draws, Game, Node

#: A search is asked for in stages, each carrying on from the last through the hash table. Data
#: that has been downloaded meanwhile is taken up between them, and the last spares the battery.
STAGES = (20_000, 300_000, 3_000_000)
_DEEPER = 3
#: Stepping quickly through a game starts no search.
_SETTLING_SECONDS = 0.08
_MOST_PIECES_FOR_TABLES = 6
_MOST_REMEMBERED = 500
#: A browser does not always tell when the site can be reached again.
_SECONDS_TO_ASK_AGAIN = 30


def game_at(node: Node, draws: Draws) -> Game:
    """The game to think about. Once play has gone past a draw, the counts start afresh."""
    game = node.game(draws)
    if game.outcome and game.outcome.ply < game.ply:
        return Game(game.position, draws=draws)
    return game


class Evaluation:
    def __init__(self, worker: WorkerClient, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self._findings: dict[Node, Finding] = {}
        self._wanted: tuple[Node, bool] | None = None
        self._task: asyncio.Future[None] | None = None
        self._nodes = 0
        self.thinking = self.failed = False
        #: Whether the position's endgame table has been waited for, and has not come.
        self.table_missing = False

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

    def reconnected(self) -> None:
        """Have the next `follow` begin again, if it thought without its table."""
        if self._wanted and self._lacks_table(self._wanted[0]):
            self.stop()
            self._changed()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._wanted = None
        self.thinking = self.table_missing = False

    def _lacks_table(self, node: Node) -> bool:
        return bool((found := self.finding(node)) and found.lacks_table)

    def _start(self, node: Node, game: Game, stages: tuple[int, ...]) -> None:
        self.stop()
        self._nodes, self.thinking, self.failed = stages[-1], bool(stages[-1]), False
        self._task = asyncio.ensure_future(self._think(node, game, stages))

    async def _think(self, node: Node, game: Game, stages: tuple[int, ...]) -> None:
        waited = False

        def take(found: Finding) -> None:
            known = self.finding(node)
            if self.table_missing != (waited and found.lacks_table):
                self.table_missing = not self.table_missing
                self._changed()
            settles = known and found.results and not known.results
            if not known or found.depth >= known.depth or settles:
                if len(self._findings) > _MOST_REMEMBERED:
                    del self._findings[next(iter(self._findings))]
                self._findings[node] = found
                self._changed()

        pieces = (game.position.white | game.position.black).bit_count()
        await asyncio.sleep(_SETTLING_SECONDS)
        try:
            for nodes in stages:
                take(await self._worker.ask(evaluate(game, nodes), take))
                if nodes and pieces <= _MOST_PIECES_FOR_TABLES:
                    # Other jobs never wait for the tables, but an ending's verdict needs them.
                    await self._worker.wait_for_data()
                    waited = True
            while waited and self._lacks_table(node):
                self.thinking = False
                self._changed()
                await asyncio.sleep(_SECONDS_TO_ASK_AGAIN)
                # The first job has the table fetched, and the second gets it.
                for _ in range(2):
                    take(await self._worker.ask(evaluate(game, STAGES[0]), take))
                    await self._worker.wait_for_data()
        except WorkerError:
            self.failed = True
        self.thinking = False
        self._changed()
