"""The pictures that stand in for words: a hand, stars, a cross and a film. A square's side is 1."""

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
_EYE = "i-eye"
_STAR = "M0-.4l.118.238.262.038-.19.186.045.262L0 .2l-.235.124.045-.262-.19-.186.262-.038z"


def hand(*, mirrored: bool = False, tilt: int = 0) -> Html:
    """It taps the origin from below. `tilt` swings it to the right; if `mirrored`, to the left."""
    transform = f"scale({-0.05 if mirrored else 0.05} 0.05) rotate({-tilt})"
    return h("g", h("path.cue-hand", d=_HAND), transform=transform)


def pointer() -> Html:
    """The hand, to lie on the right of a button or a card."""
    return h("svg.cue-pointer", hand(tilt=75), viewBox="-0.1 -0.55 1.4 1.3", aria_hidden=True)


def centre(board: Geometry, square: str, bottom: Color) -> str:
    """A transform that puts the origin in the middle of a square."""
    x, y = cell(board, square, bottom)
    return f"translate({x + 0.5} {y + 0.5})"


def star(transform: str, *, collected: bool = False) -> Html:
    return h("g", h(f"path.cue-star{'.collected' * collected}", d=_STAR), transform=transform)


def tally(count: int, label: str) -> Html:
    one = h("svg", star("scale(1.2)"), viewBox="-0.5 -0.55 1 1")
    return h("span.cue-tally", [one] * count, role="img", aria_label=label)


def cross(column: int, row: int) -> Html:
    """For a square on which a tap was refused."""
    return h(
        "g.cue-cross",
        h("circle", r=0.26),
        h("path", d="M-.1-.1l.2.2m0-.2l-.2.2"),
        transform=f"translate({column + 0.5} {row + 0.5})",
    )


def film(size: int) -> Html:
    """Makes a board look like something to watch. The eye is on a light square, clear of pieces."""
    edges = f"M0-.07h{size}M0 {size + 0.07}h{size}"
    return h(
        "g.cue-film",
        h("rect", width=size, height=size),
        h("path", d=edges),
        h("path.holes", d=edges),
        h("rect.screen", x=4.05, y=0.14, width=0.9, height=0.72, rx=0.14),
        h("use", href=f"#{_EYE}", x=4.18, y=0.18, width=0.64, height=0.64),
    )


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
