"""The board component."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from js import document, window

from shashki.app.board.flight import Flight, Point, Still, after_hops, leads_to
from shashki.app.board.picker import Pick, Picker
from shashki.app.board.refusal import Refusal
from shashki.notation import write_fen
from shashki.rules import Color, Move, Position
from shashki.web.board.animation import Animation
from shashki.web.board.grid import speak
from shashki.web.board.painter import Painter
from shashki.web.board.scene import BoardScene
from shashki.web.board.surface import Surface
from shashki.web.board.view import Mark, Tone, View
from shashki.web.platform.sounds import Sound
from shashki.web.ui import words
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import language

CHOICE_TONES: tuple[Tone, ...] = ("note", "bad", "good", "other")
_DRAGGED_SCALE = 1.15
_root = document.documentElement
_reduced_motion = window.matchMedia("(prefers-reduced-motion: reduce)")


class Board:
    """Put `slot()` in the view, call `show` after each drawing of it, and `close` at the end.

    `moved` gets the player's move; the board shows it once a `View` has it. `touched` is called
    after each touch that does something, with the refusal if that is all it did. An editor sets
    `on_square` to take raw taps.
    """

    def __init__(
        self,
        sound: Callable[[Sound], None],
        element_id: str = "board",
        moved: Callable[[Move], None] = lambda _move: None,
        touched: Callable[[Refusal | None], None] = lambda _refusal: None,
    ) -> None:
        self._moved, self._touched, self._id = moved, touched, element_id
        self.on_square: Callable[[str], None] | None = None
        self.view = View(Position.start())
        self.picker = Picker(self.view.position)
        self._animation = Animation(sound)
        self._by_hand: Flight | None = None
        self._carried: Point | None = None
        self._replaying = False
        #: A reply that a premove may follow at once, too soon for it to be spoken by itself.
        self._unspoken = ""
        #: The language, the theme and the styles at the last `show`; None before the first.
        self._look: object = None
        #: The scene while no move is animated; None if it must be worked out again.
        self._resting: BoardScene | None = None
        self._surface: Surface | None = Surface(element_id, self, self._paint)

    def slot(self) -> Html:
        return h("div.stage", id=f"{self._id}-slot", data_keep=True)

    def show(self, view: View) -> None:
        if not (surface := self._surface):
            return
        element = surface.element
        if not element.isConnected and (slot := document.getElementById(f"{self._id}-slot")):
            slot.append(element)
        before, by_hand, self._by_hand = self.view, self._by_hand, None
        look = language(), _root.getAttribute("data-theme"), _root.getAttribute("data-look")
        if view == before and look == self._look:
            return
        self.view = view
        premoved = bool(self.picker.premove)
        if view.position != before.position or not (view.movable and before.movable):
            self._change_picker(before)
        if view.position != before.position or not self._look:
            element.setAttribute("data-fen", write_fen(view.position))
            self._animate(before.position, by_hand, premoved=premoved)
        surface.lay_out(view.position.variant.board, view.bottom)
        if look != self._look:
            self._look = look
            surface.restyle()
        element.classList.toggle("movable", bool(view.movable or self.on_square))
        element.classList.toggle("premoving", bool(view.premoves))
        self._update()

    def replay(self, before: Position) -> None:
        """Animate the view's last move from that position, after a `show`. Any touch stops it."""
        if self._surface:
            self._animation.stop()
            self._animate(before, None)
            self._replaying = True
            self._repaint()

    def mark_accepted(self, position: Position, *, connected: bool) -> None:
        """In a room: the position that both sides have stored, which the view may be ahead of."""
        if self._surface:
            self._surface.element.setAttribute("data-fen", write_fen(position))
            self._surface.element.toggleAttribute("data-connected", connected)

    def choose(self, index: int | None) -> None:
        """Answer the question of which capture is meant, or drop it."""
        choices = self.picker.choices
        if index is not None and index < len(choices):
            self._finish(choices[index], len(self.picker.path) - 1)
        self.picker.clear()
        self._update()

    def close(self) -> None:
        if self._surface:
            self._surface.close()
            self._surface = None
            speak("")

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
        self._unspoken = ""
        if self._replaying:
            self._replaying = False
            self._animation.stop()
        if square and self.on_square:
            self._touched(None)
            self.on_square(square)
        elif self.view.movable or self.view.premoves:
            self._pick(square, dropped=dropped)
            self._update()

    def drop_selection(self) -> None:
        self.picker.clear()
        self._touched(None)
        self._update()

    def carry(self, place: Point | None) -> None:
        before, self._carried = self._carried, place if self.in_hand else None
        if (before is None) != (self._carried is None):
            self._resting = None
            # One canvas holds the piece in the air, and the player's has the first claim on it.
            self._animation.stop()
        if before != self._carried:
            self._repaint()

    def step_focus(self, square: str, key: str) -> bool:
        grid = self._surface and self._surface.grid
        return bool(grid and grid.step(square, key))

    def _change_picker(self, before: View) -> None:
        """A piece that was picked up for a premove stays in hand if the reply lets it move."""
        view, held = self.view, before.premoves and self.in_hand
        if view.premoves is self.picker:
            return
        self.picker = view.premoves or Picker(view.position, view.held)
        replied = held and view.movable and leads_to(before.position, view.last, view.position)
        if replied and held in self.picker.starts:
            self.picker.touch(held)
        else:
            self._carried = None

    def _pick(self, square: str | None, *, dropped: bool) -> None:
        picker = self.picker
        before, hops = (picker.path, picker.choices, picker.premove), len(picker.path) - 1
        outcome = picker.touch(square)
        changed = before != (picker.path, picker.choices, picker.premove)
        if changed or self.view.movable:
            self._animation.stop()
        if outcome or changed:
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

    def _animate(self, before: Position, by_hand: Flight | None, *, premoved: bool = False) -> None:
        move, earlier = self.view.last, self._unspoken
        self._unspoken, self._replaying = "", False
        # In a star game the same side moves again.
        after = replace(self.view.position, turn=before.turn.other)
        if not (move and self._look and leads_to(before, move, after)):
            self._animation.stop()
            return
        spoken = words.spoken_move(before.turn, move)
        speak(earlier + spoken)
        if premoved:
            self._unspoken = f"{spoken} "
        flight = by_hand if by_hand and by_hand.route in move.routes else Flight(before, move.route)
        if _reduced_motion.matches or document.hidden or self._carried:
            self._animation.stop()
            self._animation.land(flight, flight.route.crowned_at or 1)
        else:
            self._animation.add(flight)

    def _update(self) -> None:
        self._resting = None
        if self._surface and self._surface.grid:
            self._surface.grid.describe(self.picker, movable=self.view.movable)
        self._repaint()

    def _repaint(self) -> None:
        if self._surface:
            self._surface.repaint()

    def _paint(self, painter: Painter, seconds: float) -> None:
        moving, flight = self._animation.still(seconds), self._animation.current
        if moving and flight:
            last, selected = frozenset(flight.route.squares), frozenset(self.picker.path[:1])
            painter.draw(BoardScene(moving, last=last, selected=selected))
            painter.hold(moving.flyer)
            self._repaint()
            return
        scene = self._resting = self._resting or self._at_rest()
        painter.draw(scene)
        place = self._carried if self.in_hand else None
        painter.hold(place and (scene.still.pieces[self.picker.path[-1]], place), _DRAGGED_SCALE)

    def _at_rest(self) -> BoardScene:
        view, picker, path = self.view, self.picker, self.picker.path
        if len(path) > 1:
            still = after_hops(view.position, picker.open_picks[0].route, len(path) - 1)
        else:
            still = Still(view.position.pieces())
        if path and self._carried:
            still = replace(still, dimmed=(*still.dimmed, path[-1]))
        choices = tuple(
            Mark(pick.route.squares, CHOICE_TONES[index % len(CHOICE_TONES)], str(index + 1))
            for index, pick in enumerate(picker.choices)
        )
        # A circle back to its start is one square, and so a ring.
        premove = picker.premove and (Mark(tuple(dict.fromkeys(picker.premove)), "note"),)
        return BoardScene(
            still,
            last=frozenset(view.last.route.squares if view.last else ()),
            taken=frozenset(view.last.captured if view.last else ()),
            selected=frozenset(path),
            duties=frozenset(picker.capturers if view.movable and len(path) < 2 else ()),
            ends=frozenset(() if choices else picker.ends),
            hops=frozenset(() if choices else picker.next_hops),
            marks=choices or premove or view.marks,
        )
