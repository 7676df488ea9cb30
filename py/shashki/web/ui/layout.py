"""The layout of a screen with a board, and its usual parts."""

from __future__ import annotations

import math
import re

from shashki.rules import Color, Game, Position
from shashki.store.records.games.record import GameEnd
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _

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


def result_status(result: GameEnd, game: Game, own_side: Color | None, note: Child = None) -> Html:
    tone = "good" if result.winner and own_side in (None, result.winner) else ""
    return status(words.headline(result, own_side), words.ending(result, game), note, tone=tone)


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
    """A player's row: colour, name, lead in pieces, and clock. In giveaway more is no lead."""
    lead = position.white.bit_count() - position.black.bit_count()
    lead = 0 if position.variant.no_move_wins else lead if side is Color.WHITE else -lead
    clock = None
    if seconds is not None:
        clock = h(
            f"span.clock{'.low' * (seconds < _LOW_ON_TIME)}",
            clock_text(seconds),
            role="timer",
            data_clock=side.value,
            data_seconds=math.ceil(seconds),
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
