"""The board component."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from js import ResizeObserver, document, window

from shashki.app.board.flight import Flight, Point, Still, after_hops
from shashki.app.board.picker import Pick, Picker
from shashki.app.board.refusal import Refusal
from shashki.notation import write_fen
from shashki.rules import Color, Move, Position
from shashki.web.board.animation import Animation
from shashki.web.board.gestures import Gestures
from shashki.web.board.grid import Grid, speak
from shashki.web.board.painter import LAST_MOVE, SELECTED, Painter
from shashki.web.board.view import Mark, Tone, View
from shashki.web.platform.listeners import Listeners
from shashki.web.platform.sounds import Sound
from shashki.web.ui import words
from shashki.web.ui.html import Html, h, join
from shashki.web.ui.i18n import language

CHOICE_TONES: tuple[Tone, ...] = ("note", "bad", "good", "other")
_DRAGGED_SCALE = 1.15
_reduced_motion = window.matchMedia("(prefers-reduced-motion: reduce)")
_dark = window.matchMedia("(prefers-color-scheme: dark)")


class Board:
    """Put `slot()` in the view, call `show` after each drawing of it, and `close` at the end.

    `moved` gets the player's move; the board shows it once a `View` has it. `touched` is called
    after each touch that does something, with the refusal if that is all it did. An editor sets
    `on_square` to take raw taps.
    """

    def __init__(
        self,
        moved: Callable[[Move], None],
        touched: Callable[[Refusal | None], None],
        sound: Callable[[Sound], None],
        element_id: str = "board",
    ) -> None:
        self._moved, self._touched, self._id = moved, touched, element_id
        self.on_square: Callable[[str], None] | None = None
        self.view = View(Position.start())
        self.picker = Picker(self.view.position)
        self._animation = Animation(sound)
        self._by_hand: Flight | None = None
        self._carried: Point | None = None
        self._painter: Painter | None = None
        self._grid: Grid | None = None
        self._look: object = None
        self._frame = 0
        #: What stays still on the canvas while a piece is in the air; None if it must be redrawn.
        self._backdrop: object = None

        self._element = document.createElement("div")
        self._element.id, self._element.className = element_id, "board"
        self._element.innerHTML = join(
            h("canvas", aria_hidden=True), h("canvas.hand", aria_hidden=True), h("div", role="grid")
        )
        self.canvas = self._element.firstChild
        self._listeners = Listeners()
        self._paint_proxy = self._listeners.proxy(self._paint)
        self._observer = ResizeObserver.new(self._listeners.proxy(self._restyle))
        self._observer.observe(self._element)
        self._listeners.on(_dark, "change", self._restyle)
        self._listeners.on(document.fonts, "loadingdone", self._restyle)
        Gestures(self._element, self, self._listeners)

    def slot(self) -> Html:
        return h("div.stage", id=f"{self._id}-slot", data_keep=True)

    def show(self, view: View) -> None:
        if not self._element.isConnected and (slot := document.getElementById(f"{self._id}-slot")):
            slot.append(self._element)
        before, by_hand, self._by_hand = self.view, self._by_hand, None
        look = (language(), document.documentElement.getAttribute("data-theme"))
        if view == before and self._grid and look == self._look:
            return
        self.view = view
        if view.position != before.position or not view.movable:
            self.picker, self._carried = Picker(view.position), None
        if view.position != before.position or not self._grid:
            self._element.setAttribute("data-fen", write_fen(view.position))
            self._animate(before.position, by_hand)
        turned = (view.bottom, view.position.variant) != (before.bottom, before.position.variant)
        if turned or not self._grid:
            self._grid = Grid(self._element.lastChild, view.position.variant.board, view.bottom)
        if turned or look != self._look:
            self._look, self._painter = look, None
        self._element.classList.toggle("movable", bool(view.movable or self.on_square))
        self._update()

    def mark_accepted(self, position: Position, *, connected: bool) -> None:
        """In a room: the position that both sides have stored, which the view may be ahead of."""
        self._element.setAttribute("data-fen", write_fen(position))
        self._element.toggleAttribute("data-connected", connected)

    def choose(self, index: int | None) -> None:
        """Answer the question of which capture is meant, or drop it."""
        choices = self.picker.choices
        if index is not None and index < len(choices):
            self._finish(choices[index], len(self.picker.path) - 1)
        self.picker.clear()
        self._update()

    def close(self) -> None:
        self._observer.disconnect()
        window.cancelAnimationFrame(self._frame)
        self._listeners.close()
        self._painter = None

    # What `Gestures` needs.

    def place_at(self, across: float, down: float) -> Point:
        size = self.view.position.variant.board.size
        if self.view.bottom is Color.BLACK:
            across, down = 1 - across, 1 - down
        return across * size - 0.5, (1 - down) * size - 0.5

    def square_at(self, place: Point) -> str | None:
        return self.view.position.variant.board.square_at.get((round(place[0]), round(place[1])))

    def is_on_board(self, place: Point) -> bool:
        return all(0 <= round(axis) < self.view.position.variant.board.size for axis in place)

    @property
    def in_hand(self) -> str | None:
        return self.picker.path[-1] if self.picker.path and not self.picker.choices else None

    def touch(self, square: str | None, *, dropped: bool = False) -> None:
        if square and self.on_square:
            self._touched(None)
            self.on_square(square)
        elif self.view.movable:
            self._animation.stop()
            self._pick(square, dropped=dropped)
            self._update()

    def drop_selection(self) -> None:
        self.picker.clear()
        self._touched(None)
        self._update()

    def carry(self, place: Point | None) -> None:
        self._carried = place if self.in_hand else None
        self._repaint()

    def step_focus(self, square: str, key: str) -> bool:
        return bool(self._grid and self._grid.step(square, key))

    def _pick(self, square: str | None, *, dropped: bool) -> None:
        before, hops = (self.picker.path, self.picker.choices), len(self.picker.path) - 1
        outcome = self.picker.touch(square)
        if outcome or before != (self.picker.path, self.picker.choices):
            self._touched(outcome if isinstance(outcome, Refusal) else None)
        if isinstance(outcome, Pick):
            # A piece dropped on its last square is there already, unless it went round by hops.
            arrived = dropped and len(outcome.route.squares) == hops + 2
            self._finish(outcome, hops + arrived)
        elif not outcome and len(self.picker.path) - 1 > max(hops, 0):
            self._animation.land(
                Flight(self.view.position, self.picker.open_picks[0].route), hops + 1
            )

    def _finish(self, pick: Pick, hops_made: int) -> None:
        self._by_hand = Flight(self.view.position, pick.route, hops_made)
        self.picker.clear()
        self._moved(pick.move)

    def _animate(self, before: Position, by_hand: Flight | None) -> None:
        move = self.view.last
        follows = move and move in before.legal_moves and before.play(move) == self.view.position
        if not (move and follows and self._grid):
            self._animation.stop()
            return
        speak(words.spoken_move(before.turn, move))
        flight = by_hand if by_hand and by_hand.route in move.routes else Flight(before, move.route)
        if _reduced_motion.matches or document.hidden:
            self._animation.stop()
            self._animation.land(flight, flight.route.crowned_at or 1)
        else:
            self._animation.add(flight)

    def _update(self) -> None:
        self._backdrop = None
        if self._grid:
            self._grid.describe(self.picker, movable=self.view.movable)
        self._repaint()

    def _restyle(self, *_details: object) -> None:
        self._painter = self._backdrop = None
        self._repaint()

    def _repaint(self) -> None:
        if not self._frame:
            self._frame = window.requestAnimationFrame(self._paint_proxy)

    def _new_painter(self) -> Painter | None:
        board, style = self.view.position.variant.board, window.getComputedStyle(self._element)
        side = round(self._element.clientWidth * window.devicePixelRatio / board.size)
        colours = style.getPropertyValue("--light-square"), style.getPropertyValue("--dark-square")
        hand = self.canvas.nextSibling
        return Painter(self.canvas, hand, board, side, self.view.bottom, colours) if side else None

    def _paint(self, milliseconds: float) -> None:
        self._frame = 0
        painter = self._painter = self._painter or self._new_painter()
        if not painter:
            return
        moving, flight = self._animation.still(milliseconds / 1000), self._animation.current
        if moving and flight:
            if self._is_new((moving.pieces, moving.dimmed)):
                painter.clear()
                painter.tint(set(flight.route.squares), LAST_MOVE)
                painter.pieces(moving)
            painter.hold(moving.flyer)
            self._repaint()
            return
        still, place = self._at_rest(), self._carried if self.in_hand else None
        if self._is_new("dragging" if place else "at rest"):
            self._paint_at_rest(painter, still)
        painter.hold(place and (still.pieces[self.picker.path[-1]], place), _DRAGGED_SCALE)

    def _is_new(self, backdrop: object) -> bool:
        before, self._backdrop = self._backdrop, backdrop
        return backdrop != before

    def _at_rest(self) -> Still:
        position, path = self.view.position, self.picker.path
        if not path:
            return Still(position.pieces())
        return after_hops(position, self.picker.open_picks[0].route, len(path) - 1)

    def _paint_at_rest(self, painter: Painter, still: Still) -> None:
        view, picker, path = self.view, self.picker, self.picker.path
        painter.clear()
        if view.last:
            painter.tint(set(view.last.route.squares), LAST_MOVE)
            painter.crosses(view.last.captured)
        painter.tint(set(path), SELECTED)
        if view.movable and len(path) < 2:
            painter.duties(picker.capturers)
        if path and self._carried:
            still = replace(still, dimmed=(*still.dimmed, path[-1]))
        painter.pieces(still)
        if picker.choices:
            painter.marks(
                Mark(pick.route.squares, CHOICE_TONES[index % len(CHOICE_TONES)], str(index + 1))
                for index, pick in enumerate(picker.choices)
            )
        else:
            painter.marks(view.marks)
            painter.targets(picker.ends, picker.next_hops, still.pieces)
