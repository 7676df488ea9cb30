"""One attempt at one line of the repertoire, and what it does to the line's schedule."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.drill.drill import Event, Stage
from shashki.app.drill.line_drill import LineDrill
from shashki.app.jobs.client import WorkerClient
from shashki.app.repertoire.lines import due_lines, own_moves
from shashki.rules import Move
from shashki.store.core.collection import Collection
from shashki.store.core.ids import now
from shashki.store.records.repertoire import RepertoireLine


class LineRun:
    """The first thing that happens decides, as in a puzzle."""

    def __init__(
        self, lines: Collection[RepertoireLine], line: RepertoireLine, changed: Callable[[], None]
    ) -> None:
        self._lines, self.line, game = lines, line, line.moves.game
        #: The opponent's first move is on the board already.
        self.given = int(game.start.turn is not line.side)
        asked = tuple(game.moves[self.given :])
        self.drill = LineDrill(game.positions[self.given], [asked], changed, self._told)
        self.first_event: Event | None = None

    def is_another_line(self, move: Move) -> bool:
        """Whether the move is the player's own too, though not this line's. That is no error."""
        if self.drill.stage is not Stage.ASKING or move == self.drill.solution[0]:
            return False
        return move in own_moves(self._lines.values.values(), self.drill.game.position)

    def _told(self, event: Event) -> None:
        first, self.first_event = self.first_event is None, self.first_event or event
        if first and (line := self._lines.values.get(self.line.key)):
            card = line.card.passed(now()) if event is Event.SOLVED else line.card.failed(now())
            self._lines.update(self.line.key, line.after_try(card, now()))


class DueLines:
    """A `TaskSource` that goes round the lines that are due."""

    def __init__(self, lines: Collection[RepertoireLine]) -> None:
        self._lines = lines

    def first(self, wanted: str) -> RepertoireLine | None:
        """The wanted line, or else the one longest due."""
        names = [wanted, *due_lines(self._lines)]
        return next(filter(None, map(self._lines.values.get, names)), None)

    def begin(
        self, line: RepertoireLine, _worker: WorkerClient, changed: Callable[[], None]
    ) -> LineRun:
        return LineRun(self._lines, line, changed)

    async def after(self, run: LineRun) -> RepertoireLine | None:
        due, current = due_lines(self._lines), run.line.key
        place = due.index(current) + 1 if current in due else 0
        others = [name for name in (*due[place:], *due[:place]) if name != current]
        return self._lines.values[others[0]] if others else None
