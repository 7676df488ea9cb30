"""The graph of White's chances through a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from shashki.coach import Assessment
from shashki.web.ui.html import Html, h
from shashki.web.ui.i18n import _

_WIDTH, _HEIGHT, _MARGIN = 360, 84, 6


def graph(
    values: Sequence[float],
    moves: Sequence[Assessment],
    shown_ply: int | None,
    go: Callable[[int], None],
    element_id: str,
) -> Html:
    """`values` has one for each position. The errors among `moves` get a dot."""
    plies = len(values) - 1
    step = (_WIDTH - 2 * _MARGIN) / plies
    points = {
        ply: (
            round(_MARGIN + ply * step, 1),
            round(_MARGIN + (1 - value) * (_HEIGHT - 2 * _MARGIN), 1),
        )
        for ply, value in enumerate(values)
    }
    corners = [(0, _HEIGHT), (0, points[0][1]), *points.values()]
    corners += [(_WIDTH, points[plies][1]), (_WIDTH, _HEIGHT)]
    dots = [
        h(
            f"circle.{assessment.rating.value}",
            cx=points[assessment.ply][0],
            cy=points[assessment.ply][1],
            r=3.5,
        )
        for assessment in moves
        if assessment.rating.is_error
    ]
    columns = [
        h("rect", x=x - step / 2, width=step, height=_HEIGHT, on_click=partial(go, ply))
        for ply, (x, _y) in points.items()
    ]
    return h(
        "svg.graph",
        h("polygon", points=" ".join(f"{x},{y}" for x, y in corners)),
        h("path.level", d=f"M0 {_HEIGHT / 2}h{_WIDTH}"),
        shown_ply is not None and h("path.now", d=f"M{points[shown_ply][0]} 0v{_HEIGHT}"),
        dots,
        columns,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=_("White's chances, move by move"),
        id=element_id,
    )
