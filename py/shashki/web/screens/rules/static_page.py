"""The rules as a page that needs no Python. Only the build draws it."""

from __future__ import annotations

from collections.abc import Iterator

from shashki.app.routes import AppRoute
from shashki.notation import parse_move
from shashki.rules import Color, Move
from shashki.rules.geometry import Geometry
from shashki.store.records.settings import LANGUAGES
from shashki.web.screens.rules.article import contents, sections
from shashki.web.screens.rules.examples import EXAMPLES
from shashki.web.ui.diagram import cell, diagram
from shashki.web.ui.html import Html, h, join
from shashki.web.ui.i18n import _, language
from shashki.web.ui.loading import rules_page
from shashki.web.ui.widgets import card, icon, link

#: In squares: the length and the half width of an arrow's head, and how far out its tail begins.
_HEAD, _BARB, _RIM = 0.36, 0.2, 0.34


def about() -> tuple[str, str]:
    """The page's title and its summary."""
    return _("The rules of Russian draughts"), _(
        "How men and kings move and capture, the Turkish strike, wins and draws, with diagrams."
        " Also International and Brazilian draughts, and giveaway."
    )


def body() -> Html:
    title, summary = about()
    parts = sections(_figure)
    links = [h("a", part.title, href=f"#{part.id}") for part in parts]
    learn = card(
        _("New to the game?"),
        _("Learn the rules on a live board, in about ten minutes"),
        _app() + AppRoute.LEARN.address(),
        icon("i-graduation-cap"),
    )
    opening = h("div.stack", h("h1", title), h("p", summary), _languages())
    article = opening, contents(links), [part.html for part in parts], learn
    return join(_header(), h("main.page.rules", article, id="screen"))


def _app() -> str:
    return f"./?lang={language()}"


def _header() -> Html:
    brand = h("a.brand", h("img", src="icons/icon.svg", alt=""), _("Shashki"), href=_app())
    return h("header.rules-top", brand, link(_("Play"), _app(), kind="primary", image="i-play"))


def _languages() -> Html:
    links = (
        h(
            "a",
            name,
            href=rules_page(code),
            lang=code,
            hreflang=code,
            aria_current=code == language() and "page",
        )
        for code, name in LANGUAGES.items()
    )
    return h("nav.rules-languages", links, aria_label=_("Language"))


def _figure(name: str) -> Html:
    """The position before the example, with an arrow for each of its moves."""
    example = EXAMPLES[name]
    position, board = example.position, example.variant.board
    arrows = []
    for written in example.moves.split():
        move = parse_move(written, position)
        arrows.append(_arrow(board, move, position.turn))
        position = position.play(move)
    picture = diagram(example.position, Color.WHITE, _coordinates(board), arrows)
    return h("figure", h("div.stage", picture), h("figcaption.hint", example.moves))


def _coordinates(board: Geometry) -> Iterator[Html]:
    """Numbers on every dark square, or letters and digits along two edges."""
    if board.numeric:
        for square in board.coordinates:
            x, y = cell(board, square)
            yield h("text.on-dark", square, x=x + 0.03, y=y + 0.26)
        return
    for index in range(board.size):
        kind = "text.on-light" if index % 2 else "text.on-dark"
        yield h(kind, chr(ord("a") + index), x=index + 0.81, y=board.size - 0.06)
        yield h(kind, index + 1, x=0.04, y=board.size - index - 0.75)


def _arrow(board: Geometry, move: Move, side: Color) -> Html:
    centres = [complex(*cell(board, square)) + (0.5 + 0.5j) for square in move.route.squares]
    # The arrow starts at the piece's rim, so that a crown is not hidden.
    tail = centres[0] + _RIM * _direction(centres[0], centres[1])
    tip, along = centres[-1], _direction(centres[-2], centres[-1])
    neck = tip - _HEAD * along
    head = (tip, neck + _BARB * along * 1j, neck - _BARB * along * 1j)
    return h(
        f"g.arrow.by-{side.value}",
        h("polyline", points=_points(tail, *centres[1:-1], neck)),
        h("polygon", points=_points(*head)),
    )


def _direction(start: complex, end: complex) -> complex:
    return (end - start) / abs(end - start)


def _points(*places: complex) -> str:
    return " ".join(f"{place.real:.2f},{place.imag:.2f}" for place in places)
