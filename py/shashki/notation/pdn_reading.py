"""Reading PDN: each record's moves are played out, in the variant that they fit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import BinaryIO

from shashki.notation.decoding import Lines
from shashki.notation.errors import AmbiguousMoveError, NotationError, NotPdnError, PdnSyntaxError
from shashki.notation.fen import leaves_turn_open, parse_fen
from shashki.notation.limits import MAX_MOVES, Limits
from shashki.notation.moves import parse_move
from shashki.notation.pdn_game import PdnGame
from shashki.notation.prose import Token
from shashki.notation.splitting import RawGame, split_games
from shashki.notation.squares import plain, renumbering
from shashki.notation.tags import read_draws, read_result, stated_corner, stated_variant
from shashki.notation.tokens import read_glyph
from shashki.rules import RUSSIAN, VARIANTS, Color, Move, Node, Position, Variant

#: A line that begins with a longer number reads as a title, so no game may be written with one.
_FIRST_NUMBERS = range(1, 1000)
# Some collections repeat the start position's FEN in every game.
_parse_fen = lru_cache(maxsize=16)(parse_fen)
#: How many tokens are looked at to settle an ambiguous move, and how many readings are followed.
_LOOK_AHEAD, _MOST_READINGS = 200, 32


class PdnReader(Iterator[PdnGame]):
    """The games of a file, each read when it is asked for."""

    def __init__(self, source: bytes | str | BinaryIO, variant: Variant, limits: Limits) -> None:
        self._lines = Lines(source)
        self._records = split_games(self._lines, limits)
        self._ahead: list[RawGame] = []
        self._variant = variant
        #: How many games have been read, those with an error among them.
        self.count = 0

    @property
    def progress(self) -> float:
        """The share of the file that has been read, from 0 to 1. It stays 0 for a pipe."""
        return self._lines.consumed / self._lines.size if self._lines.size else 0.0

    def advance(self) -> bool:
        """Read on for a moment, and say whether the next game or the end has been reached."""
        if not self._ahead:
            for record in self._records:
                self._ahead = [record] if record else []
                return bool(record)
        return True

    def _next_record(self) -> RawGame | None:
        while not self.advance():
            pass
        return self._ahead.pop() if self._ahead else None

    def skip(self) -> bool:
        """Pass over a game without playing it out, and say whether there was one."""
        found = self._next_record() is not None
        self.count += found
        return found

    def __next__(self) -> PdnGame:
        record = self._next_record()
        if record is None:
            if not self.count:
                raise NotPdnError("no-games", "no game was found: there are no tags and no moves")
            raise StopIteration
        self.count += 1
        game = _read_game(record, self._variant)
        if game.error:
            game.error.game = self.count
        return game


def read_pdn(
    source: bytes | str | BinaryIO, variant: Variant = RUSSIAN, *, max_moves: int = MAX_MOVES
) -> PdnReader:
    """Read games one by one. `variant` is preferred for a game that does not name its own.

    A fault in one game is that game's `error`. A fault in the whole file is raised: `LimitError`,
    or, while iterating, `NotPdnError`. A game of more than `max_moves`, with all its variations,
    is too long.

    >>> first, second = read_pdn("1. cd4 ba5 2-0  1. 32-28 19-23 2. 33-29 *")
    >>> first.variant, first.result, first.game().moves
    (RUSSIAN, '1-0', (<Move c3-d4>, <Move b6-a5>))
    >>> print(second.error)
    game 2, line 1, move 2 (White): 33-29 is illegal: White must capture (legal: 28x19)
    """
    return PdnReader(source, variant, Limits(max_moves))


def _read_game(record: RawGame, preferred: Variant) -> PdnGame:
    _set_odd_result_aside(record)
    try:
        stated = stated_variant(record.tags)
    except NotationError as error:
        error.line = record.line
        return _new_game(record, Position.start(preferred), error)
    if stated:
        return _in_stated_numbering(record, stated).game
    misfits: dict[int, _Replay] = {}
    # Moves cannot show that a game is giveaway.
    others = (variant for variant in VARIANTS.values() if not variant.no_move_wins)
    for variant in dict.fromkeys([preferred, *others]):
        replay = _either_turn(record, variant)
        if replay.game.error is record.error:
            replay.game.variant_guessed = variant is not preferred
            return replay.game
        misfits.setdefault(variant.board.size, replay)
    # Getting further tells which board the game is on, but not which rules it broke.
    return max(misfits.values(), key=lambda replay: replay.reach).game


def _in_stated_numbering(record: RawGame, variant: Variant) -> _Replay:
    """Some files name a corner for square 1 and number as usual all the same."""
    if (corner := stated_corner(record.tags)) is None:
        return _either_turn(record, variant)
    numbers = renumbering(variant.board, corner)

    def usual(text: str) -> str:
        found = r"(?<![a-hAC-H\d])\d\d?(?!\d)"
        return re.sub(found, lambda match: str(numbers.get(int(match[0]), match[0])), text)

    def spelt_out(match: re.Match[str]) -> str:
        return ",".join(f"{match[1]}{n}" for n in range(int(match[2]), int(match[3]) + 1))

    fen = usual(re.sub(r"([Kk]?)(\d\d?)-[Kk]?(\d\d?)", spelt_out, record.tags.get("FEN", "")))
    tokens = [(k, usual(text) if k == "move" else text, line) for k, text, line in record.tokens]
    tags = record.tags | ({"FEN": fen} if fen else {})
    readings = (replace(record, tags=tags, tokens=tokens), record)
    replays = [_either_turn(reading, variant) for reading in readings]
    return max(replays, key=lambda replay: replay.reach)


def _either_turn(record: RawGame, variant: Variant) -> _Replay:
    """Where a position does not say whose move it is, the first move does."""
    replay, fen = _Replay(record, variant), record.tags.get("FEN", "?")
    if replay.reach or not replay.game.error or fen in ("", "?") or not leaves_turn_open(fen):
        return replay
    other = _Replay(record, variant, Color.BLACK)
    return other if other.reach else replay


def _set_odd_result_aside(record: RawGame) -> None:
    """A score such as `4-6` looks like a move. It is known by repeating the Result tag."""
    moves = [token for token in record.tokens[-3:] if token[0] in ("move", "word")]
    if moves and not record.terminator and plain(moves[-1][1]) == record.tags.get("Result"):
        record.tokens[-3:] = [token for token in record.tokens[-3:] if token is not moves[-1]]


def _new_game(record: RawGame, start: Position, error: NotationError | None = None) -> PdnGame:
    result = read_result(record.tags.get("Result", ""))
    if result == "*":
        result = read_result(record.terminator)
    return PdnGame(Node(start), record.tags, result, read_draws(record.tags), error)


class _Replay:
    """One record played out in one variant. A fault ends the line that it is in, and no other."""

    def __init__(self, record: RawGame, variant: Variant, turn: Color | None = None) -> None:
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
        self._tokens = record.tokens
        self._node = self.game.root
        #: For each open variation, the node to go back to.
        self._branches: list[Node] = []
        #: Comments that stand before the next move, at the edge of a variation; else None.
        self._lead_in: list[str] | None = None
        self._comments: dict[Node, list[str]] = {}
        self._play(record.tokens)
        for node, comments in self._comments.items():
            node.comment = " ".join(comments)
        self.game.error = self.game.error or record.error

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
                    self._comment(text[1:].removesuffix(")"))
                    _skip_variation(remaining)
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

    def _fits(self, index: int) -> bool:
        """Whether the moves in a bracket that has words can stand in place of the last move."""
        if not (parent := self._node.parent):
            return False
        position, line = parent.position, list(_line_from(self._tokens, index + 1))
        numbers = [text for kind, text in line if kind == "number"]
        moves = [text for kind, text in line if kind != "number"]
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
        readings = {(move, start.play(move)) for move in _meanings(error, start)}
        for kind, text in _line_from(self._tokens[index + 1 : index + _LOOK_AHEAD], 0):
            if kind != "number" and len(readings) <= _MOST_READINGS:
                readings = {(first, at.play(m)) for first, at in readings for m in _any(text, at)}
                if len(firsts := {first for first, _ in readings}) == 1:
                    return firsts.pop()
        raise error

    def _move(self, text: str, index: int) -> None:
        parent = self._node
        try:
            move = parse_move(text, parent.position)
        except AmbiguousMoveError as error:
            move = self._settled(error, index)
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


def _line_from(tokens: list[Token], start: int) -> Iterator[tuple[str, str]]:
    """The moves and numbers up to the end of the line of play, without its variations."""
    depth = 0
    for index in range(start, len(tokens)):
        kind, text, _ = tokens[index]
        depth += (kind == "open") - (kind == "close")
        if depth < 0:
            return
        if not depth and kind in ("move", "word", "number"):
            yield kind, text


def _meanings(error: AmbiguousMoveError, position: Position) -> list[Move]:
    return [move for move in position.legal_moves if str(move) in error.candidates]


def _any(text: str, position: Position) -> list[Move]:
    """Every move that a text may mean."""
    try:
        return [parse_move(text, position)]
    except AmbiguousMoveError as error:
        return _meanings(error, position)
    except NotationError:
        return []
