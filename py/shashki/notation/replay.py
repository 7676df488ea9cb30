"""Playing a game's text out, in the variant and the reading that fit it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from shashki.notation.errors import (
    AmbiguousMoveError,
    ImpossibleMoveError,
    NotationError,
    PdnSyntaxError,
)
from shashki.notation.fen import leaves_turn_open, parse_fen
from shashki.notation.moves import meanings, parse_move
from shashki.notation.pdn_game import PdnGame
from shashki.notation.prose import ply_of, with_comments, with_replies
from shashki.notation.raw_game import RawGame, Token
from shashki.notation.squares import plain, renumbering
from shashki.notation.tags import read_draws, read_result, stated_corner, stated_variant
from shashki.notation.tokens import read_glyph
from shashki.notation.vocabulary import result_in, turns_in
from shashki.rules import INTERNATIONAL, VARIANTS, Color, Move, Node, Position, Variant

#: A line that begins with a longer number reads as a title, so no game may be written with one.
_FIRST_NUMBERS = range(1, 1000)
# Some collections repeat the start position's FEN in every game.
_parse_fen = lru_cache(maxsize=16)(parse_fen)
#: How many tokens are looked at to settle an ambiguous move, and how many readings are followed.
_LOOK_AHEAD, _MOST_READINGS = 200, 32


def read_game(record: RawGame, preferred: Variant, turn: Color | None = None) -> PdnGame:
    """`turn` overrules what the text says of the side to move."""
    try:
        stated = stated_variant(record.tags)
    except NotationError as error:
        error.line = record.line
        return _new_game(record, Position.start(preferred), error)
    if stated:
        replays = [_best(each, stated, turn) for each in (*_renumbered(record, stated), record)]
        return max(replays, key=lambda replay: replay.reach).game
    misfits: dict[int, _Replay] = {}
    # Moves cannot show that a game is giveaway. Books number only the squares of the large board.
    others = (variant for variant in VARIANTS.values() if not variant.no_move_wins)
    for variant in dict.fromkeys([INTERNATIONAL] * record.is_numeric + [preferred, *others]):
        replay = _best(record, variant, turn)
        if replay.game.error is record.error:
            replay.game.variant_guessed = variant is not preferred
            return replay.game
        misfits.setdefault(variant.board.size, replay)
    # Getting further tells which board the game is on, but not which rules it broke.
    return max(misfits.values(), key=lambda replay: replay.reach).game


def _renumbered(record: RawGame, variant: Variant) -> list[RawGame]:
    """In the numbering that its GameType states. Some files number as usual all the same."""
    if (corner := stated_corner(record.tags)) is None:
        return []
    numbers = renumbering(variant.board, corner)

    def usual(text: str) -> str:
        found = r"(?<![a-hAC-H\d])\d\d?(?!\d)"
        return re.sub(found, lambda match: str(numbers.get(int(match[0]), match[0])), text)

    def spelt_out(match: re.Match[str]) -> str:
        return ",".join(f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))

    fen = usual(re.sub(r"([Kk]?)(\d\d?)-[Kk]?(\d\d?)", spelt_out, record.tags.get("FEN", "")))
    tokens = [(k, usual(text) if k == "move" else text, line) for k, text, line in record.tokens]
    return [replace(record, tags=record.tags | ({"FEN": fen} if fen else {}), tokens=tokens)]


def _best(record: RawGame, variant: Variant, turn: Color | None) -> _Replay:
    """The moves show whose turn it is where no words do, and whether they are a solution."""
    first, fen = _Replay(record, variant, turn), record.tags.get("FEN", "").strip("? ")
    is_open = bool(fen) and not turn and first.reach >= 0 and leaves_turn_open(record.tags["FEN"])
    if not (is_open or first.game.error or first.game.left_out) or first.reach < 0:
        return first
    number = next((text for kind, text, _ in record.tokens if kind == "number"), "1.")
    black = record.aim == "b" or ply_of(number) % 2
    turns = [Color.WHITE, Color.BLACK][:: -1 if black else 1] if is_open else [turn]
    may_solve = fen or any(kind == "open" for kind, _, _ in record.tokens)
    styles = (False, True) if may_solve else (False,)
    replays = [_Replay(record, variant, side, style) for side in turns for style in styles]
    best = max(replays, key=_Replay.fit)
    sides = {each.game.root.position.turn for each in replays if each.fit() == best.fit()}
    best.game.turn_assumed = len(sides) > 1 and not (black or record.aim)
    return best


def _new_game(record: RawGame, start: Position, error: NotationError | None = None) -> PdnGame:
    result = read_result(record.tags.get("Result", ""))
    if result == "*":
        result = read_result(record.terminator)
    return PdnGame(Node(start), record.tags, result, read_draws(record.tags), error)


def played_tokens(record: RawGame, as_solution: bool = False) -> list[Token]:
    """A game's tokens with its prose made comments, and with no score that looks like a move."""
    tokens = with_replies(record.tokens) if as_solution else record.tokens
    moves = [token for token in tokens[-4:] if token[0] in ("move", "word")]
    if moves and not record.terminator and plain(moves[-1][1]) == record.tags.get("Result"):
        tokens = [token for token in tokens if token is not moves[-1]]
    return with_comments(tokens, replies_omitted=as_solution) if record.has_prose else tokens


class _Replay:
    """One record played out in one variant. A fault ends the line that it is in, and no other.

    In a solution, the replies stand in brackets, or are left out where there is no other move.
    """

    def __init__(
        self, record: RawGame, variant: Variant, turn: Color | None, is_solution: bool = False
    ) -> None:
        #: How well the record fits the variant: the moves read, or below 0 for a bad FEN.
        self.reach = 0
        fen = record.tags.get("FEN")
        try:
            start = _parse_fen(fen, variant) if fen and fen != "?" else Position.start(variant)
        except NotationError as error:
            error.line = record.line
            self.reach = -2 if error.cause == "no-such-square" else -1
            self.game = _new_game(record, Position.start(variant), error)
            return
        self.game = _new_game(record, replace(start, turn=turn) if turn else start)
        self._tokens, self._is_solution = played_tokens(record, is_solution), is_solution
        self._node, self._remarks = self.game.root, RawGame()
        #: For each open variation, the node to go back to.
        self._branches: list[Node] = []
        #: Comments that stand before the next move, at the edge of a variation; else None.
        self._lead_in: list[str] | None = None
        self._comments: dict[Node, list[str]] = {}
        self._play(self._tokens)
        for node, comments in self._comments.items():
            node.comment = " ".join(comments)
        self.game.error = self.game.error or record.error
        self.game.left_out = tuple(sorted(record.left_out + self._remarks.left_out))
        if self.game.result == "*" and not record.terminator:
            kind, last, _ = self._tokens[-1] if self._tokens else ("", "", 0)
            self.game.result = read_result(result_in(last) if kind == "remark" else "")

    def fit(self) -> tuple[bool, int]:
        return not self.game.error, self.reach

    def _play(self, tokens: list[Token]) -> None:
        remaining = enumerate(tokens)
        gap = ""
        for index, (kind, text, line) in remaining:
            try:
                if kind == "move" or kind == "word":
                    # Moves after one that was left blank cannot be placed.
                    self._move(gap or text, index)
                elif kind == "number":
                    if not self.reach:
                        number = int(re.split(r"\D", text)[0])
                        self.game.first_move = number if number in _FIRST_NUMBERS else 1
                elif kind == "open" and text != "(" and not self._fits(index):
                    self._comment(self._remark(text[1:].removesuffix(")"), line))
                    _skip_variation(remaining)
                elif kind == "remark":
                    self._annotate("comment", self._remark(text, line))
                elif kind == "blank":
                    gap = text if self._node.move and self._lead_in is None else ""
                else:
                    gap = "" if kind == "close" else gap
                    self._annotate(kind, text)
            except NotationError as error:
                self._place(error, line)
                if not self._branches:
                    break
                _skip_variation(remaining)
                self._annotate("close", ")")
                gap = ""
        self._keep_lead_in()

    def _remark(self, text: str, line: int) -> str:
        """Unlike a comment in braces, it may hold moves that were meant to be played."""
        has_square = self.game.variant.board.numeric and re.search(r"\b[1-5]?\d\b", text)
        self._remarks.leave_out(text, line, surely=bool(has_square or turns_in(text)))
        return text

    def _fits(self, index: int) -> bool:
        """Whether the moves in a bracket that has words can stand in place of the last move."""
        if not (parent := self._node.parent):
            return False
        position, line = parent.position, list(line_from(self._tokens, index + 1))
        numbers = [text for kind, text, _ in line if kind == "number"]
        moves = [text for kind, text, _ in line if kind != "number"]
        if numbers and int(re.split(r"\D", numbers[0])[0]) != self.game.move_number(parent):
            return False
        try:
            for text in moves:
                position = position.play(parse_move(text, position))
        except NotationError:
            return False
        return bool(moves)

    def _settled(self, error: AmbiguousMoveError, index: int) -> Move:
        """The one reading after which the next moves can be played."""
        start = self._node.position
        readings = {(move, start.play(move)) for move in meanings(self._tokens[index][1], start)}
        for kind, text, _ in line_from(self._tokens[index + 1 : index + _LOOK_AHEAD], 0):
            if kind != "number" and len(readings) <= _MOST_READINGS:
                readings = {(first, to) for first, at in readings for to in self._after(text, at)}
                if len(firsts := {first for first, _ in readings}) == 1:
                    return firsts.pop()
        raise error

    def _after(self, text: str, position: Position) -> list[Position]:
        """Every position that a move's text may lead to."""
        if not meanings(text, position) and self._is_solution and len(position.legal_moves) == 1:
            position = position.play(position.legal_moves[0])
        return [position.play(move) for move in meanings(text, position)]

    def _move(self, text: str, index: int) -> None:
        parent = self._node
        try:
            move = parse_move(text, parent.position)
        except AmbiguousMoveError as error:
            move = self._settled(error, index)
        except ImpossibleMoveError:
            if not (self._is_solution and parent.move and self._after(text, parent.position)):
                raise
            self._node = parent.add(parent.position.legal_moves[0])
            self._move(text, index)
            return
        # Not `add`: a variation may begin with the very move that it branches from.
        self._node = Node(parent.position.after(move.raw), move, parent)
        parent.children.append(self._node)
        self.reach += 1
        if self._lead_in is not None:
            self._node.lead_in, self._lead_in = " ".join(self._lead_in), None

    def _annotate(self, kind: str, text: str) -> None:
        if kind == "comment" and text:
            if self._lead_in is None:
                self._comment(text)
            else:
                self._lead_in.append(text)
        elif kind == "glyph":
            self._node.nags.append(read_glyph(text))
        elif kind == "open":
            branch = self._node
            self._keep_lead_in()
            self._branches.append(branch)
            if not branch.parent:
                raise PdnSyntaxError("stray-bracket", "a variation opens before any move", text)
            self._node, self._lead_in = branch.parent, []
        elif kind == "close":
            if not self._branches:
                raise PdnSyntaxError("stray-bracket", "a ) closes no variation", text)
            if self._node is self._branches[-1].parent:
                self._node = self._branches[-1]
            self._keep_lead_in()
            self._node, self._lead_in = self._branches.pop(), []

    def _comment(self, text: str) -> None:
        self._comments.setdefault(self._node, []).append(text)

    def _keep_lead_in(self) -> None:
        """No move followed these comments, so they go to the move before them."""
        if self._lead_in:
            self._comment(" ".join(self._lead_in))
        self._lead_in = None

    def _place(self, error: NotationError, line: int) -> None:
        error.line, error.turn = line, self._node.position.turn
        error.move_number = self.game.move_number(self._node)
        self.game.error = self.game.error or error


def _skip_variation(tokens: Iterator[tuple[int, Token]]) -> None:
    depth = 1
    for _, (kind, _, _) in tokens:
        depth += (kind == "open") - (kind == "close")
        if not depth:
            return


def line_from(tokens: list[Token], start: int) -> Iterator[Token]:
    """The moves and numbers up to the end of the line of play, without its variations."""
    depth = 0
    for index in range(start, len(tokens)):
        kind = tokens[index][0]
        depth += (kind == "open") - (kind == "close")
        if depth < 0:
            return
        if not depth and kind in ("move", "word", "number"):
            yield tokens[index]
