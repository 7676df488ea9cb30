"""A study on the board: moving about in its tree, changing it, and keeping it saved."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from shashki.app.analysis.evaluation import game_at
from shashki.app.analysis.place import PLACE, Place, node_at, path_to
from shashki.app.library.study import Study
from shashki.app.library.study_store import StudyStore
from shashki.notation import parse_move
from shashki.rules import Game, Move, Node
from shashki.store.game import now

LONGEST_COMMENT = 4000
#: The glyphs that judge a move, with their signs.
JUDGEMENTS = {3: "!!", 1: "!", 5: "!?", 6: "?!", 2: "?", 4: "??"}


class Notebook:
    """`saved` is called after each write of the study, whose id may then be new."""

    def __init__(
        self, study: Study, place: Place, store: StudyStore, saved: Callable[[], None]
    ) -> None:
        self.study, self._store, self._saved = study, store, saved
        self.root = study.record.root
        self.engine_on = place.engine
        #: Grows with every change to the tree.
        self.revision = 0
        self._cut: tuple[Node, int] | None = None
        self._unwritten = self._writing = self._moved = False
        self._place: Place | None = None
        self._tasks: set[asyncio.Future[None]] = set()
        self.go(node_at(self.root, place.path))

    @property
    def on_main_line(self) -> bool:
        return self.main_line_ply == self.node.ply

    @property
    def main_line_ply(self) -> int:
        """How far the way to this position follows the main line."""
        path = path_to(self.node)
        return next((ply for ply, index in enumerate(path) if index), len(path))

    @property
    def can_undo(self) -> bool:
        return self._cut is not None

    def go(self, node: Node) -> None:
        self.node, self._cut = node, None
        self.game: Game = game_at(node, self.study.record.draws)
        self._note_place()

    def go_to_ply(self, ply: int) -> None:
        """A position of the main line."""
        self.go(node_at(self.root, (0,) * ply))

    def step(self, key: str) -> bool:
        """Move as an arrow key, Home or End does, and say whether it was one of those."""
        node = self.node
        siblings = node.parent.children if node.parent else [node]
        targets = {
            "ArrowLeft": node.parent or node,
            "ArrowRight": node.children[0] if node.children else node,
            "Home": self.root,
            "End": [node, *node.main_line()][-1],
        }
        if len(siblings) > 1:
            index = siblings.index(node)
            targets["ArrowUp"] = siblings[index - 1]
            targets["ArrowDown"] = siblings[(index + 1) % len(siblings)]
        if key in targets:
            self.go(targets[key])
        return key in targets

    def play(self, move: Move) -> None:
        """Follow the move, adding it as a variation if it is new."""
        known = len(self.node.children)
        child = self.node.add(move)
        if len(self.node.children) > known:
            self._changed()
        self.go(child)

    def play_line(self, moves: Iterable[str]) -> None:
        for text in moves:
            self.play(parse_move(text, self.node.position))

    def promote(self) -> None:
        self.node.promote()
        self._changed()
        self.go(self.node)

    def delete(self) -> None:
        """Cut the move on the board and all that follows it."""
        node, parent = self.node, self.node.parent
        if parent:
            index = parent.children.index(node)
            node.remove()
            self._changed()
            self.go(parent)
            self._cut = node, index

    def undo(self) -> None:
        if self._cut:
            node, index = self._cut
            self.node.children.insert(index, node)
            self._changed()
            self.go(node)

    def comment(self, text: str) -> None:
        # As PDN will hold it, so that what is shown is what is kept.
        self.node.comment = " ".join(text.replace("}", ")").replace("\0", " ").split())
        self._changed()

    def judge(self, glyph: int) -> None:
        """Mark the move with one of `JUDGEMENTS`, or with none."""
        others = [each for each in self.node.nags if each not in JUDGEMENTS]
        self.node.nags = [glyph, *others] if glyph in JUDGEMENTS else others
        self._changed()

    def switch_engine(self) -> None:
        self.engine_on = not self.engine_on
        self._note_place()

    async def settled(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _changed(self) -> None:
        self.revision += 1
        self.study.updated = max(now(), self.study.updated + 1)
        self._unwritten = True
        if not self._writing:
            self._writing = True
            self._start(self._write_study())

    def _note_place(self) -> None:
        # Never behind the study's write, or a reload just after a move would open before it.
        if not self._moved:
            self._moved = True
            self._start(self._write_place())

    def _start(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _write_study(self) -> None:
        try:
            while self._unwritten:
                self._unwritten = False
                await self._store.save(self.study)
                self._note_place()
                self._saved()
        finally:
            self._writing = False

    async def _write_place(self) -> None:
        self._moved = False
        place = Place(self.study.id, path_to(self.node), self.engine_on)
        # An untouched empty board is not what a later visit should come back to.
        if place != self._place and (self.revision or not self.study.blank):
            self._place = place
            await self._store.put(PLACE, place.encode())
