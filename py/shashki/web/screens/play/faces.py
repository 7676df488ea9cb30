"""The faces of the ladder's animals, each drawn in a square of 64 units."""

from __future__ import annotations

from functools import cache
from typing import Literal, NamedTuple

from shashki.web.ui.html import Html, h

_INK, _CREAM, _PINK = "#2b1d14", "#fff4df", "#e9a79a"
Expression = Literal["calm", "thinking", "pleased", "surprised", "worried"]


def _oval(fill: str, x: float, y: float, width: float, height: float) -> Html:
    return h("ellipse", cx=x, cy=y, rx=width, ry=height, fill=fill)


def _shape(fill: str, outline: str) -> Html:
    return h("path", d=outline, fill=fill)


def _line(colour: str, course: str, width: float = 1.3) -> Html:
    return h("path", d=course, fill="none", stroke=colour, stroke_width=width)


def _both(*left: Html) -> Html:
    """Parts of the left half, with their mirror images."""
    return h("g", left, h("g", left, transform="matrix(-1 0 0 1 64 0)"))


def _snout(y: float, colour: str = _INK) -> Html:
    nose = _shape(colour, f"M28.8 {y}q3.2-1.8 6.4 0q-1 3.4-3.2 3.4t-3.2-3.4")
    return h("g", nose, _both(_line(_INK, f"M32 {y + 3}v1.5q-2.5 3.4-5.5 .8")))


def _teeth(y: float) -> Html:
    return h("g", _shape("#fff", f"M29.3 {y}h5.4v4.4h-5.4z"), _line("#b9a58a", f"M32 {y}v4.4", 0.7))


#: By level: the background's colour, and the drawing without its eyes.
_FACES = {
    "rung-1": (
        "#d9ecc0",
        _both(_oval("#c99a5b", 18, 20, 4.5, 4.5), _oval(_PINK, 18, 20, 2.2, 2.2)),
        _oval("#ddb272", 32, 34, 17, 19),
        _both(_oval(_CREAM, 24, 43, 10, 8.5), _oval(_CREAM, 24.5, 30, 5, 5.5)),
        _teeth(44.5),
        _snout(38.5),
    ),
    "rung-2": (
        "#fbe2b8",
        _both(_shape("#6d5342", "M33 5l-6 7-7-5-1 8-9-1 3 8-8 4 6 6-6 6 7 3-3 8 9 0 15 6z")),
        _both(
            _oval("#dcb994", 17, 27, 4, 5.5),
            _shape("#f3dcba", "M32.3 26Q17 16 16 35q1 13 16.3 21z"),
        ),
        _both(_oval(_PINK, 21.5, 41.5, 2.8, 1.8), _line(_INK, "M32 50q-3 1-5-2")),
        _oval(_INK, 32, 44, 3.4, 2.9),
    ),
    "rung-3": (
        "#cfe6f2",
        _both(
            _shape("#b3a08a", "M29 30Q31 6 21 2q-9 8 0 29z"),
            _shape(_PINK, "M26 26Q27 12 22 8q-3 7 1 18z"),
        ),
        _oval("#c4b39d", 32, 41, 16.5, 16),
        _both(
            _oval(_CREAM, 27, 48, 7, 6),
            _line("#7c6a55", "M21 47l-9-2m9 4l-9 2", 0.8),
        ),
        _teeth(50),
        _snout(44, "#c9736a"),
    ),
    "novice": (
        "#f4dfa0",
        _both(_oval("#7c5530", 14, 21, 4.5, 4.5)),
        _shape("#b07f45", "M32 13q20 0 22 24q1 19-22 19t-22-19q2-24 22-24"),
        _shape("#8d6236", "M20 16q12-6 24 0q-7 6-8 20h-8q-1-14-8-20"),
        _both(_oval("#f1d9ae", 26, 43, 9, 7.5)),
        _teeth(44),
        _snout(38),
    ),
    "rung-5": (
        "#d5e8d0",
        _both(
            _shape("#c98f3f", "M28 20Q29 9 21 2q3 9 1 19z"), _line("#8a5b22", "M23 15h5m-5-4h4", 1)
        ),
        _both(_shape("#cfa873", "M21 28Q11 29 8 19q10-2 15 5z")),
        _oval("#e3c493", 32, 31, 14.5, 14),
        _shape("#f2dfbd", "M27 28q5-4 10 0q2 9 5 18q2 12-10 12t-10-12q3-9 5-18"),
        _both(_oval("#5a3d28", 27.7, 51, 2.6, 3.2)),
        _line("#cfa873", "M28 38q4-2 8 0m-9 4q5-2 10 0", 1),
    ),
    "amateur": (
        "#fbd9c0",
        _both(_shape("#a9743f", "M21 25Q10 25 9 17q9-1 14 4z")),
        _oval("#cd9b5f", 32, 30, 14, 16),
        _shape("#7c5029", "M21 19q-1-8 5-7q2-7 7-3q6-3 6 3q6 0 4 7q-11 4-22 0"),
        _oval("#ecd0a3", 32, 46, 14.5, 11),
        _both(_line(_INK, "M25 40l4 2", 2)),
        _both(_line(_INK, "M32 44v4q-5 4-10 0")),
    ),
    "rung-7": (
        "#dcebc8",
        _both(
            _shape("#d9772b", "M29 20L10 6q-2 14 3 24z"),
            _shape("#5a3520", "M23 20l-10-8q0 7 2 13z"),
        ),
        _both(_shape("#e98a36", "M32.3 16Q14 16 11 32l-5 7q12 13 26.3 18z")),
        _both(_shape(_CREAM, "M6 39q15-3 22 7l4.3 3v8Q18 52 6 39")),
        _oval(_INK, 32, 50, 3.4, 2.6),
    ),
    "strong": (
        "#d3dcf0",
        _both(
            _shape("#66707c", "M28 18L14 4q-4 12-2 24z"),
            _shape("#d9dde2", "M22 18l-7-8q-1 6 0 12z"),
        ),
        _both(_shape("#86919d", "M32.3 14Q15 14 12 28l-6 10 5 1-3 7 7 0q6 10 17.3 13z")),
        _both(
            _shape("#eef0f2", "M11 39q9-3 15 0l3-7h3.3v27Q21 56 15 46l-5 0z"),
        ),
        _snout(45),
    ),
    "rung-9": (
        "#cfe9ee",
        _both(_shape("#5c3b22", "M32.3 8Q13 8 12 30L8 52l7-3 1 9 7-4 9.3 8z")),
        _both(
            _shape("#c8933f", "M32.3 8Q15 8 13 24l6-4 1 4 6-5 6.3 6z"),
        ),
        _shape("#f4c542", "M32 31q5 2 8 11l-8 3-8-3q3-9 8-11"),
        _shape("#3a3f47", "M27 40q5-3 10 0q0 8-5 14q-5-6-5-14"),
    ),
    "master": (
        "#c9d3ea",
        _both(_oval("#8d9098", 15, 17, 7, 7), _oval("#f0e9e0", 15.5, 17.5, 3.8, 3.8)),
        _oval("#e4e1dc", 32, 35, 22, 20.5),
        _both(
            *(
                _oval("#54565e", x, y, 1.5, 1.3)
                for x, y in ((28, 19), (22, 21), (29, 25), (15, 29))
            ),
            *(_line("#54565e", f"M{x} {y}q-3 2 0 4", 1.6) for x, y in ((15, 35), (18, 43))),
            _oval("#fff", 27, 46, 7, 6),
        ),
        _snout(41, "#b9736f"),
    ),
}


class _Eye(NamedTuple):
    """The left one."""

    x: float
    y: float
    size: float = 2.7
    iris: str = _INK
    #: The brow that it has when it is calm.
    brow: Html | None = None
    #: The colour of a line that shows on its fur.
    ink: str = _INK


_EYES = {
    "rung-1": _Eye(24.5, 30, 3.6),
    "rung-2": _Eye(24.5, 35),
    "rung-3": _Eye(24.5, 38, 3),
    "novice": _Eye(22.5, 30),
    "rung-5": _Eye(22.5, 30),
    "amateur": _Eye(24.5, 29, brow=_line(_INK, "M20.5 27.5l7.5-.6", 1.8)),
    "rung-7": _Eye(23, 34, brow=_line(_INK, "M18.5 31.5q4-2 8 1")),
    "strong": _Eye(23, 31, 3, "#f2bd3a", _line(_INK, "M18 26.5l9 3", 1.8)),
    "rung-9": _Eye(22.5, 32, 3.6, "#f2bd3a", _line("#23150b", "M16 26.5l12 4", 2.4), "#f2bd3a"),
    "master": _Eye(23, 32, 3.4, "#8fc0a9", _line(_INK, "M18.5 30q5-3 9 2")),
}


def _eyes(eye: _Eye, expression: Expression) -> Html:
    x, y, size, iris, brow, ink = eye

    def ball(x: float, y: float, size: float) -> Html:
        pupil, glint = _oval(_INK, x, y, size * 0.55, size * 0.6), (x + 0.8, y - 0.9, 0.9, 0.9)
        return h("g", _oval(iris, x, y, size, size), pupil, _oval("#fff", *glint))

    if expression == "pleased":
        cheek = _oval("#f08a7c", x - 2.5, y + 5.5, 3.2, 2)
        return _both(_line(ink, f"M{x - 4} {y + 1}q4-6.5 8 0", 2.2), cheek)
    if expression == "surprised":
        raised = _line(ink, f"M{x - 4} {y - 7.5}q4-3.5 8 0", 1.6)
        return _both(_oval("#fff", x, y, 5, 5.6), ball(x, y, 2.4), raised)
    if expression == "worried":
        drop = _shape("#4aa8e8", "M50 13q-7 10 0 10t0-10")
        return h("g", _both(ball(x, y, size), _line(ink, f"M{x - 5} {y - 4}l8.5-3.5", 1.9)), drop)
    if expression == "thinking":
        aside = [(_oval("#fff", at, y, 4, 4), ball(at + 1.3, y - 1.4, 2.4)) for at in (x, 64 - x)]
        return h("g", aside)
    return _both(ball(x, y, size), *filter(None, [brow]))


@cache
def face(level: str, expression: Expression = "calm") -> Html | None:
    """None for a level that is not on the ladder."""
    if level not in _FACES:
        return None
    background, *parts = _FACES[level]
    backdrop = h("rect", width=64, height=64, fill=background)
    eyes = _eyes(_EYES[level], expression)
    return h(
        "svg.face",
        backdrop,
        parts,
        eyes,
        viewBox="0 0 64 64",
        aria_hidden=True,
        data_mood=expression,
    )
