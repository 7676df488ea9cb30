"""A game's list of moves, and stepping through it by buttons and keys."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache

from shashki.notation.moves import short_text
from shashki.rules import Color, Game
from shashki.web.ui.actions import register
from shashki.web.ui.controls import icon_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.screen import Panel, Visit


def steppers(step: Callable[[str], object], *, can_go_back: bool, can_go_on: bool) -> Child:
    """Each button calls `step` with the name of the key that does the same."""
    at_start, at_end = not can_go_back, not can_go_on
    return (
        icon_button(_("To the start"), "i-chevron-first", step, "Home", disabled=at_start),
        icon_button(_("Previous move"), "i-chevron-left", step, "ArrowLeft", disabled=at_start),
        icon_button(_("Next move"), "i-chevron-right", step, "ArrowRight", disabled=at_end),
        icon_button(_("To the end"), "i-chevron-last", step, "End", disabled=at_end),
    )


class MovesPanel(Panel):
    """`shown` gives the game and the ply on the board, or None while there is none to step in."""

    def __init__(
        self, visit: Visit, shown: Callable[[], tuple[Game, int] | None], go: Callable[[int], None]
    ) -> None:
        super().__init__(visit)
        self._shown, self._go = shown, go

    def steppers(self) -> Child:
        if not (shown := self._shown()):
            return None
        return steppers(self.key, can_go_back=shown[1] > 0, can_go_on=shown[1] < shown[0].ply)

    def view(self, marks: Mapping[int, Html] | None = None) -> Html:
        """The moves in pairs. `marks` go after their plies' moves."""
        (game, shown), short = self._shown() or (Game(), 0), self.settings.current.short_moves
        if not game.ply:
            return h("p.moves.hint", _("The moves will be listed here."))
        cells: list[Child] = [h("span", "…")] if game.start.turn is Color.BLACK else []
        cells += [
            _move_button(
                short_text(move, game.positions[ply - 1]) if short else str(move),
                (marks and marks.get(ply)) or None,
                register(self.go, ply),
                ply == shown,
                ply == max(1, shown),
            )
            for ply, move in enumerate(game.moves, 1)
        ]
        rows = [h("li", cells[index : index + 2]) for index in range(0, len(cells), 2)]
        return h("ol.moves", rows, aria_label=_("Moves"), data_scrolls=True)

    def go(self, ply: int) -> None:
        self._go(ply)

    def key(self, name: str) -> bool:
        if not (shown := self._shown()):
            return False
        game, ply = shown
        targets = {"ArrowLeft": ply - 1, "ArrowRight": ply + 1, "Home": 0, "End": game.ply}
        if name in targets:
            self._go(min(max(targets[name], 0), game.ply))
        return name in targets


@lru_cache(maxsize=512)
def _move_button(text: str, mark: Html | None, action: str, current: bool, reachable: bool) -> Html:
    tabindex = 0 if reachable else -1
    return h("button.move", text, mark, data_action=action, aria_current=current, tabindex=tabindex)
