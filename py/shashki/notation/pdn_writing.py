"""Writing PDN 3.0."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from shashki.notation.fen import write_fen
from shashki.notation.pdn_game import PdnGame
from shashki.notation.tags import names_giveaway, read_result, tag_name, write_result
from shashki.notation.tokens import MARKS
from shashki.rules import GIVEAWAY, RUSSIAN, Color, Draws, Move, Node, Position, Route, Variant

_WIDTH = 80


def write_pdn(game: PdnGame) -> str:
    """One game, ending in a line end. Join several with a blank line.

    >>> from shashki.notation import read_pdn
    >>> print(write_pdn(next(read_pdn("1.cd4! {The centre} (1.ab4) ba5 2-0"))), end="")
    [Result "1-0"]
    [GameType "25,W,8,8,A0,0"]
    <BLANKLINE>
    1. c3-d4! {The centre} (1. a3-b4) 1... b6-a5 *
    """
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in _tags(game).items())
    # PDN 3.0 keeps the result in its tag, and ends every game with an asterisk.
    return f"{header}\n{_wrapped([*_movetext(game), '*'])}\n"


def _tags(game: PdnGame) -> dict[str, str]:
    tags = {tag_name(name): value for name, value in game.tags.items()}
    for name in tags:
        if not re.fullmatch(r"\w+", name):
            raise ValueError(f"{name!r} cannot be the name of a PDN tag")
    if not tags.get("Result") or read_result(tags["Result"]) != game.result:
        tags["Result"] = write_result(game.result, game.variant)
    tags["GameType"] = game.variant.game_type
    if game.variant is GIVEAWAY:
        tags["Variant"] = "Giveaway"
    elif game.variant is RUSSIAN and names_giveaway(tags):
        del tags["Variant"]
    if "FEN" in tags or game.root.position != Position.start(game.variant):
        tags["FEN"] = write_fen(game.root.position)
    if "Draws" in tags or game.draws is not Draws.OFFICIAL:
        tags["Draws"] = game.draws.value
    return tags


def _escaped(value: str) -> str:
    return re.sub(r"[\0\r\n]+", " ", value).strip().replace("\\", "\\\\").replace('"', '\\"')


def _comment(text: str) -> list[str]:
    # PDN has no way to escape the brace that would end the comment.
    if "}" in text:
        text = text.replace("{", "(").replace("}", ")")
    text = " ".join(text.replace("\0", " ").split())
    return [f"{{{text}}}"] if text else []


def _movetext(game: PdnGame) -> Iterator[str]:
    """Moves, comments and brackets. A stack stands in for recursion, whatever the depth."""
    yield from (f"${glyph}" for glyph in game.root.nags)
    yield from _comment(game.root.comment)
    # A bracket; or a node, and whether it is the first of its parent's children.
    pending: list[str | tuple[Node, bool]] = [(node, True) for node in game.root.children[:1]]
    interrupted = True
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            interrupted = True
            yield item
            continue
        node, is_first = item
        assert node.parent
        before, after = _comment(node.lead_in), _comment(node.comment)
        yield from before
        yield _move(game, node, node.parent, numbered=interrupted or bool(before))
        yield from after
        interrupted = bool(after)
        pending += [(child, True) for child in node.children[:1]]
        if is_first:
            for other in reversed(node.parent.children[1:]):
                pending += [")", (other, False), "("]


def _move(game: PdnGame, node: Node, parent: Node, *, numbered: bool) -> str:
    assert node.move
    text = _route(node.move, game.variant).text
    for index, glyph in enumerate(node.nags):
        text += MARKS[glyph] if index == 0 and glyph in MARKS else f" ${glyph}"
    if parent.position.turn is Color.WHITE:
        return f"{game.move_number(parent)}. {text}"
    return f"{game.move_number(parent)}... {text}" if numbered else text


def _route(move: Move, variant: Variant) -> Route:
    """Where a king goes straight on, PDN 3.0 names the square directly behind the taken piece."""
    between = variant.board.between

    def overshoots(route: Route) -> bool:
        hops = zip(
            route.squares, route.captured, route.squares[1:], route.squares[2:], strict=False
        )
        return any(at in between(a, b) and between(taken, at) for a, taken, at, b in hops)

    return min(move.routes, key=overshoots) if move.routes[1:] else move.route


def _wrapped(items: Iterable[str]) -> str:
    """Lines break between items only, so that no comment's words can pass for a tag."""
    words: list[str] = []
    for item in items:
        if words and (item == ")" or words[-1] == "("):
            words[-1] += item
        else:
            words.append(item)
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)
