"""A game's tags, moves, variations and comments as running text."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from shashki.app.analysis.analysis import JUDGEMENTS, Analysis
from shashki.coach import Assessment, Rating
from shashki.notation import PdnGame
from shashki.notation.commands import words_of
from shashki.notation.moves import short_text
from shashki.rules import Color, Node
from shashki.web.screens.coach.words import rating_mark
from shashki.web.screens.library.rows import player_link
from shashki.web.screens.library.words import date, score, tag_label
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _

_SIGNS = {**JUDGEMENTS, 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " -/+"}
_SIGNS |= {18: " +−", 19: " −+"}
_UNSHOWN_TAGS = ("GameType", "FEN", "SetUp")
_PLAYERS = ("White", "Black")


def move_number(record: PdnGame, before: Node) -> str:
    dots = "." if before.position.turn is Color.WHITE else "…"
    return f"{record.move_number(before)}{dots}"


def numbered(record: PdnGame, node: Node) -> str:
    return f"{move_number(record, node.parent)} {node.move}" if node.parent else ""


class Tree:
    def __init__(
        self, analysis: Analysis, assessment: Mapping[Node, Assessment], *, short: bool
    ) -> None:
        self._record, self._current, self._go = analysis.pdn, analysis.node, analysis.go
        self._assessment, self._short = assessment, short

    def view(self, edit: Child) -> Html:
        """`edit` is the button that changes the tags, if they can be changed."""
        record, root = self._record, self._record.root
        moves = self._line(root.children[0]) if root.children else None
        return h(
            "div.tree",
            self._tags(edit),
            _comment(root.comment),
            moves or h("p.hint", _("Make a move for either side. Other tries become variations.")),
            moves and h("strong.result", score(record.result)),
            id="tree",
            data_scrolls=True,
        )

    def _tags(self, edit: Child) -> Child:
        tags = {
            name: date(value) if name == "Date" else value
            for name, value in self._record.tags.items()
            if value.strip("?.-* ") and name not in _UNSHOWN_TAGS
        }
        if not tags.keys() - {"Result"}:
            return edit and h("div", edit)
        pages = [player_link(tags[name]) for name in _PLAYERS if name in tags]
        players = pages and " — ".join(tags.pop(name, "?") for name in _PLAYERS)
        listed = [(h("dt", tag_label(name)), h("dd", value)) for name, value in tags.items()]
        heading = players or tags.get("Event") or _("About the game")
        facts = bool(listed) and h("dl", listed)
        return h("details", h("summary", heading), facts, h("div.row", pages, edit))

    def _line(self, first: Node) -> list[Child]:
        parts: list[Child] = []
        interrupted = True
        for node in (first, *first.main_line()):
            assert node.parent
            parts += [
                _comment(node.lead_in),
                self._move(
                    node, node.parent, interrupted=interrupted or bool(words_of(node.lead_in))
                ),
                _comment(node.comment),
            ]
            siblings = node.parent.children
            others = siblings[1:] if node is siblings[0] else []
            parts += [h("div.variation", self._line(other)) for other in others]
            interrupted = bool(others or words_of(node.comment))
        return parts

    def _move(self, node: Node, parent: Node, *, interrupted: bool) -> Html:
        assessment, is_current = self._assessment.get(node), node is self._current
        # The player's own mark goes before the coach's.
        if JUDGEMENTS.keys() & node.nags:
            assessment = None
        faulty = assessment and (
            assessment.rating.is_error or assessment.rating is Rating.INACCURACY
        )
        has_number = interrupted or parent.position.turn is Color.WHITE
        reachable = is_current or (not self._current.parent and node is self._current.children[0])
        return h(
            "button.move",
            has_number and h("span.number", move_number(self._record, parent)),
            short_text(node.move, parent.position) if self._short else str(node.move),
            "".join(_SIGNS.get(glyph, "") for glyph in node.nags),
            rating_mark(assessment.rating) if assessment and faulty else None,
            on_click=partial(self._go, node),
            aria_current=is_current,
            tabindex=0 if reachable else -1,
        )


def _comment(text: str) -> Child:
    return (words := words_of(text)) and h("p.comment", words)
