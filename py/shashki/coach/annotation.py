"""A review written into a game's record."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shashki.coach.facts import Assessment, Rating, Review
from shashki.notation import PdnGame, parse_move, write_pdn
from shashki.notation.pdn_reading import read_pdn
from shashki.rules import Node

_GLYPHS = {Rating.INACCURACY: 6, Rating.MISTAKE: 2, Rating.BLUNDER: 4}
_GOOD_MOVE = 1
#: The glyphs that judge a move: `!`, `?`, `!!`, `??`, `!?` and `?!`.
_MOVE_GLYPHS = range(1, 7)


def annotate(game: PdnGame, review: Review, words: Callable[[Assessment], str]) -> PdnGame:
    """A copy of the game with marks, the caller's words as comments, and the coach's lines.

    `words` is asked about each move that is marked. The game's own notes are kept.
    """
    copy = next(read_pdn(write_pdn(game)))
    nodes = list(copy.root.main_line())
    if [str(node.move) for node in nodes] != [assessment.move for assessment in review.moves]:
        raise ValueError("the review is of another game")
    for parent, node, assessment in zip([copy.root, *nodes], nodes, review.moves, strict=False):
        glyph = _GOOD_MOVE if assessment.praise else _GLYPHS.get(assessment.rating)
        if glyph is None:
            continue
        if not any(own in _MOVE_GLYPHS for own in node.nags):
            node.nags.insert(0, glyph)
        if (text := words(assessment)) not in node.comment:
            node.comment = f"{node.comment} {text}".strip()
        if not assessment.praise:
            _add_line(parent, assessment.best.moves, nodes[-1])
        if assessment.refutation and assessment.refutation.motifs:
            _add_line(node, assessment.refutation.moves, nodes[-1])
    return copy


def _add_line(node: Node, moves: Sequence[str], end: Node) -> None:
    for text in moves:
        if node is end and end.parent:
            # To go on from the last move would lengthen the game, so a variation repeats it.
            siblings = end.parent.children
            twins = [each for each in siblings if each.move == end.move and each is not end]
            node = twins[0] if twins else Node(end.position, end.move, end.parent)
            siblings += [] if twins else [node]
        node = node.add(parse_move(text, node.position))
