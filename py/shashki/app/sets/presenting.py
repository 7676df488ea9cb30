"""A set on the projector: which task is shown, and how much of its answer."""

from __future__ import annotations

from shashki.notation.commands import Drawing, drawings_of
from shashki.rules import Game, Move
from shashki.store.records.task_sets import SetTask, TaskSet

_FORWARD, _BACK = ("PageDown", "ArrowRight", "ArrowDown"), ("PageUp", "ArrowLeft", "ArrowUp")
#: A remote's button for a blank screen sends one of these. "и" and "ю" are the same keys.
_ANSWER = (".", "b", "B", "и", "И", "ю")


class Presentation:
    game: Game
    #: What is drawn here is not kept in the set.
    drawings: list[Drawing]

    def __init__(self, task_set: TaskSet, number: int) -> None:
        self.set = task_set
        self.open(number)

    @property
    def task(self) -> SetTask:
        return self.set.tasks[self.number - 1]

    def open(self, number: int) -> None:
        self.number = min(max(number, 1), len(self.set.tasks))
        self.answer_shown = False
        self._go(0)

    def play(self, move: Move) -> None:
        """A move that the class suggests."""
        self.game.push(move)
        self.drawings = []

    def switch_answer(self) -> None:
        self.answer_shown = not self.answer_shown and bool(self.task.line)
        self._go(int(self.answer_shown))

    def forward(self) -> None:
        """The answer's next move while it is shown, and after its last the next task."""
        followed = self._followed
        if self.answer_shown and followed < len(self.task.line):
            self._go(followed + 1)
        elif self.number < len(self.set.tasks):
            self.open(self.number + 1)

    def back(self) -> None:
        if not self.game.ply:
            self.open(self.number - 1)
        elif self.game.ply > 1:
            self.game, self.drawings = self.game.until(self.game.ply - 1), []
        else:
            self._go(0)

    def press(self, key: str) -> bool:
        """Act on a key of a keyboard or a presenter's remote, and say whether it was one."""
        for keys, act in (
            (_FORWARD, self.forward),
            (_BACK, self.back),
            (_ANSWER, self.switch_answer),
        ):
            if key in keys:
                act()
                return True
        return False

    @property
    def _followed(self) -> int:
        pairs = zip(self.game.moves, self.task.solutions[0], strict=False)
        same = [played == right for played, right in pairs]
        return (*same, False).index(False)

    def _go(self, ply: int) -> None:
        task = self.task
        self.game = Game(task.position, task.solutions[0][:ply], play_on=True)
        self.drawings = [] if ply else drawings_of(task.drawings, task.variant.board)
