"""The layout of a screen with a board, and its usual parts."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from shashki.notation.moves import short_text
from shashki.rules import Color, Game, Position
from shashki.store.records.games.record import GameEnd
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon_button  # LEGACY

_LOW_ON_TIME = 20
_STEP = re.compile(r"(\b[a-h]?\d+-[a-h]?\d+)")


def board_layout(
    title: str,
    board: Html,
    *,
    status: Child,
    far: Child = None,
    near: Child = None,
    actions: Child = None,
    panel: Child = None,
) -> Html:
    """On a phone, from the top: far seat, board, near seat, status, actions, panel."""
    return h(
        "div.table",
        h("h1.unseen", title),
        board,
        h(
            "div.side",
            far and h("div.far", far),
            near and h("div.near", near),
            h("div.status", status, id="status", role="status"),
            actions and h("div.actions", actions, id="actions"),
            panel and h("div.panel", panel, id="panel"),
        ),
    )


def status(headline: Child, *details: Child, tone: str = "") -> Html:
    """`tone` is "good", "bad", "warning" or "busy"."""
    lines = [h("p", _unbroken(detail)) for detail in details if detail]
    return h(f"div.message.{tone}", h("strong", _unbroken(headline)), lines)


def _unbroken(text: Child) -> Child:
    """So that no line ends at a move's hyphen."""
    if type(text) is not str or "-" not in text:
        return text
    return [h("span.step", part) if n % 2 else part for n, part in enumerate(_STEP.split(text))]


def result_status(result: GameEnd, game: Game, own_side: Color | None) -> Html:
    tone = "good" if result.winner and own_side in (None, result.winner) else ""
    return status(words.headline(result, own_side), words.ending(result, game), tone=tone)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def disc(side: Color) -> Html:
    return h(f"span.disc.{side.value}", role="img", aria_label=words.color(side))


def seat(
    name: str,
    side: Color,
    position: Position,
    *beside: Child,
    active: bool,
    seconds: float | None = None,
) -> Html:
    """A player's row: colour, name, lead in pieces, and clock."""
    lead = position.white.bit_count() - position.black.bit_count()
    lead = lead if side is Color.WHITE else -lead
    clock = None
    if seconds is not None:
        clock = h(
            f"span.clock{'.low' * (seconds < _LOW_ON_TIME)}", clock_text(seconds), role="timer"
        )
    return h(
        f"div.seat{'.active' * active}",
        disc(side),
        h("span.name", h("bdi", name)),
        lead > 0 and h("span.lead", f"+{lead}", title=_("Pieces ahead")),
        beside,
        clock,
        data_side=side.value,
    )


def move_list(
    game: Game, shown_ply: int, marks: dict[int, Html] | None = None, *, short: bool = False
) -> Html:
    """The moves in pairs; each calls `on_go` with its ply. `marks` go after their plies' moves."""
    cells: list[Child] = [h("span", "…")] if game.start.turn is Color.BLACK and game.ply else []
    cells += [
        _move_button(
            short_text(move, game.positions[ply - 1]) if short else str(move),
            (marks or {}).get(ply),
            ply,
            ply == shown_ply,
            ply == max(1, shown_ply),
        )
        for ply, move in enumerate(game.moves, 1)
    ]
    rows = [h("li", cells[index : index + 2]) for index in range(0, len(cells), 2)]
    if not rows:
        return h("p.moves.hint", _("The moves will be listed here."))
    return h("ol.moves", rows, aria_label=_("Moves"), data_scrolls=True)


@lru_cache(maxsize=512)
def _move_button(text: str, mark: Html | None, ply: int, current: bool, reachable: bool) -> Html:
    return h(
        "button.move",
        text,
        mark,
        data_action="go",
        data_value=ply,
        aria_current=current,
        tabindex=0 if reachable else -1,
    )


def steppers(*, can_go_back: bool, can_go_on: bool) -> Child:
    """Buttons that call `on_step` with the name of the key that does the same."""
    return (
        icon_button(_("To the start"), "i-chevron-first", "step", "Home", disabled=not can_go_back),
        icon_button(
            _("Previous move"), "i-chevron-left", "step", "ArrowLeft", disabled=not can_go_back
        ),
        icon_button(
            _("Next move"), "i-chevron-right", "step", "ArrowRight", disabled=not can_go_on
        ),
        icon_button(_("To the end"), "i-chevron-last", "step", "End", disabled=not can_go_on),
    )
