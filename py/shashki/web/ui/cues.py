"""The pictures that stand in for words: a pointing hand and a star. A square's side is 1."""

from __future__ import annotations

from shashki.rules import Color
from shashki.rules.geometry import Geometry
from shashki.web.ui.diagram import cell
from shashki.web.ui.html import Html, h

#: In twentieths of a square, with the fingertip at the origin.
_HAND = (
    "M-2 2a2 2 0 0 1 4 0v6a1.8 1.8 0 0 1 3.6.6a1.8 1.8 0 0 1 3.5.9a1.7 1.7 0 0 1 3.2 1v5"
    "c0 4-2.5 7-6.5 7h-2.5c-2.5 0-4-1-5.3-2.8l-4.6-6.2a1.9 1.9 0 0 1 3-2.3l1.6 1.8z"
    "M2 8v3M5.6 8.6v2.6M9.1 9.5v2"
)
_STAR = "M0-.4l.118.238.262.038-.19.186.045.262L0 .2l-.235.124.045-.262-.19-.186.262-.038z"


def hand(*, mirrored: bool = False, tilt: int = 25) -> Html:
    """It taps the origin from below and from the right; if `mirrored`, from the left."""
    transform = f"scale({-0.05 if mirrored else 0.05} 0.05) rotate({-tilt})"
    return h("g", h("path.cue-hand", d=_HAND), transform=transform)


def pointer() -> Html:
    """The hand, to lie on the right of a button or a card."""
    return h("svg.cue-pointer", hand(tilt=75), viewBox="-0.1 -0.55 1.5 1.3", aria_hidden=True)


def centre(board: Geometry, square: str, bottom: Color) -> str:
    """A transform that puts the origin in the middle of a square."""
    x, y = cell(board, square, bottom)
    return f"translate({x + 0.5} {y + 0.5})"


def star(transform: str, *, collected: bool = False) -> Html:
    return h("g", h(f"path.cue-star{'.collected' * collected}", d=_STAR), transform=transform)


def first_steps() -> Html:
    """A man, a star and the hand: the way to the first lessons."""
    return h(
        "svg.cue-picture",
        h("rect.light", width=3, height=2),
        h("path.dark", d="M0 1h1v1h-1zM1 0h1v1h-1zM2 1h1v1h-1z"),
        [h("circle", cx=0.5, cy=1.5, r=radius) for radius in (0.4, 0.22)],
        star("translate(1.5 0.52) scale(1.15)"),
        h("g", hand(tilt=65), transform="translate(1.75 0.6) scale(1.7)"),
        viewBox="0 0 3 2",
        aria_hidden=True,
    )
