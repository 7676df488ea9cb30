"""A game's record as a tree of moves with notes, and back."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import replace

from shashki.notation import PdnGame, write_fen, write_pdn
from shashki.notation.commands import joined, joined_words
from shashki.notation.own_pdn import read_own_pdn
from shashki.notation.tokens import MARKS
from shashki.rules import Move, Node
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.record import GameRecord, Mode, name_tags

#: The Event tag of a game that was played in the app.
OWN_EVENT = "Shashki"


def pdn_date(milliseconds: int) -> str:
    return time.strftime("%Y.%m.%d", time.localtime(milliseconds / 1000))


def tree_of(saved: GameRecord) -> Node:
    """A new tree. Unless the game is an analysis or has no move, its main line is the game."""
    if not saved.notes:
        return PdnGame.from_game(saved.game).root
    notes = read_own_pdn(saved.notes)
    if notes.error or notes.root.position != saved.game.start:
        raise notes.error or ValueError("the notes are of another game")
    _keep_first_marks(notes.root)
    node = notes.root
    for move in saved.game.moves:
        node = node.add(move)
    node.promote()
    if saved.mode.played:
        _fold_repeats(notes.root, node)
    if node.parent and node.children:
        after, node.children = node.children, []
        _adopt(repeated(node), after)
    return notes.root


def _keep_first_marks(root: Node) -> None:
    """A move has one mark, though a file or an earlier version's merge may have given more."""
    nodes = [root]
    for node in nodes:
        nodes += node.children
        if len(marks := [glyph for glyph in node.nags if glyph in MARKS]) > 1:
            node.nags = [marks[0], *(glyph for glyph in node.nags if glyph not in MARKS)]


def _fold_repeats(root: Node, last: Node) -> None:
    """Once a game has gone on or back, the repeat of what was its last move has no more use."""
    nodes = [root]
    while nodes:
        node, firsts = nodes.pop(), dict[Move | None, Node]()
        for child in list(node.children):
            if (first := firsts.setdefault(child.move, child)) not in (child, last):
                node.children.remove(child)
                united(first, child)
        nodes += node.children


def repeated(last: Node) -> Node:
    """The variation that repeats a game's last move, where play past its end goes."""
    assert last.parent
    siblings = last.parent.children
    if not any(each.move == last.move for each in siblings[1:]):
        siblings.append(Node(last.position, last.move, last.parent))
    return next(each for each in siblings[1:] if each.move == last.move)


def as_pdn(saved: GameRecord, names: tuple[str, str]) -> PdnGame:
    """`names` are White's and Black's, for a game that was played here."""
    tags = dict(saved.tags)
    if saved.mode.played:
        tags = {"Event": OWN_EVENT, "Date": pdn_date(saved.created), **name_tags(*names)}
        if clock := saved.play.clock:
            tags["TimeControl"] = f"{clock.base}+{clock.increment}"
    return PdnGame(tree_of(saved), tags, saved.result, saved.moves.draws, None, saved.first_move)


def from_pdn(game: PdnGame, mode: Mode) -> GameRecord:
    texts = tuple(str(node.move) for node in game.root.main_line())
    moves = GameMoves(game.variant, game.draws, write_fen(game.root.position), texts)
    notes = _written(game.root, len(texts))
    return GameRecord(
        mode, moves, game.result, tags=dict(game.tags), notes=notes, first_move=game.first_move
    )


def with_tree(saved: GameRecord, root: Node) -> GameRecord:
    if saved.mode is Mode.ANALYSED:
        texts = tuple(str(node.move) for node in root.main_line())
        if texts != saved.moves.texts:
            saved = saved.with_moves(replace(saved.moves, texts=texts))
    return replace(saved, notes=_written(root, len(saved.moves.texts)))


def united(tree: Node, other: Node) -> Node:
    """`tree`, with every move and comment of `other` added to it. A move keeps its own mark."""
    pairs = [(tree, other)]
    while pairs:
        node, twin = pairs.pop()
        node.comment = joined(node.comment, twin.comment, node.position.variant.board)
        node.lead_in = joined_words(node.lead_in, twin.lead_in)
        settled = {*node.nags, *(MARKS if set(node.nags) & set(MARKS) else ())}
        node.nags += [glyph for glyph in twin.nags if glyph not in settled]
        own = numbered(node.children)
        for key, child in numbered(twin.children).items():
            if key in own:
                pairs.append((own[key], child))
            else:
                _adopt(node, [child])
    return tree


def _written(root: Node, plies: int) -> str:
    nodes = [root, *root.main_line()]
    noted = any(n.comment or n.lead_in or n.nags or n.children[1:] for n in nodes)
    return write_pdn(PdnGame(root)) if noted or len(nodes) > plies + 1 else ""


def _adopt(parent: Node, children: list[Node]) -> None:
    parent.children += children
    for child in children:
        child.parent = parent


def numbered(nodes: list[Node]) -> dict[tuple[Move | None, int], Node]:
    """Variations may repeat a move, so each is known by its move and by how often that has come."""
    seen = Counter[Move | None]()
    numbered = {}
    for node in nodes:
        seen[node.move] += 1
        numbered[node.move, seen[node.move]] = node
    return numbered
