"""Which searches a game's review needs, and what follows from their answers. Nothing here searches.

A played move is worth what the position after it is worth. Only the other moves are searched, and
a position is worth the better of the two. So a move's loss is exactly the fall of the graph.

An answer depends only on its question and the moves before it. So questions may be answered in any
order, by any number of workers, and while the game is still being played.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from shashki.coach.facts import Assessment
from shashki.coach.rating import is_as_good
from shashki.engine import Line
from shashki.engine.lines import line_of
from shashki.engine.score import expected_result, no_move_score, one_ply_earlier
from shashki.notation import parse_move
from shashki.rules import Color, Draws, Game, Position

#: In shares of a move's nodes: the search of the other moves, and the longer one that a move must
#: stand if it would make the graph jump.
_FIRST_LOOK, _SECOND_LOOK = 0.3, 1.0
#: A fall of the expected result that counts as a jump.
_JUMP = 0.025
LONGEST_LINE = 40
#: How far a line is followed to see whether it transposes into the game.
_TRANSPOSING_PLIES = 8


@dataclass(frozen=True)
class ScoredLine:
    """A `Line` as plain data."""

    moves: tuple[str, ...]
    score: int

    @classmethod
    def of(cls, line: Line) -> ScoredLine:
        return cls(tuple(map(str, line.moves[:LONGEST_LINE])), line.score)

    @property
    def expected(self) -> float:
        return expected_result(self.score)

    def after(self, move: str) -> ScoredLine:
        """The line of the move that leads to this line's start."""
        return ScoredLine((move, *self.moves[: LONGEST_LINE - 1]), one_ply_earlier(self.score))

    def beats(self, other: ScoredLine) -> bool:
        return not is_as_good(line_of((), self.score), line_of((), other.score))

    def read(self, position: Position) -> Line:
        moves = []
        for text in self.moves:
            moves.append(move := parse_move(text, position))
            position = position.play(move)
        return line_of(moves, self.score)


@dataclass(frozen=True)
class OtherMoves:
    """Asks for the best line after `ply` plies, among the moves other than `but`."""

    ply: int
    nodes: int
    but: str


@dataclass(frozen=True)
class Judgement:
    """Asks for the assessment of the move after `ply` plies. `other` is the best other move."""

    ply: int
    nodes: int
    played: ScoredLine
    other: ScoredLine | None


Question = OtherMoves | Judgement
Answer = ScoredLine | Assessment


class Answers:
    """What has been answered about one game. It outlasts further moves and take-backs."""

    def __init__(self) -> None:
        self.lines: dict[OtherMoves, ScoredLine] = {}
        self.assessments: dict[Judgement, Assessment] = {}
        self._game = Game()

    def follow(self, game: Game) -> None:
        """Keep only what holds for this game too."""
        before, self._game = self._game, game
        pairs = zip(before.moves, game.moves, strict=False)
        shared = next(
            (ply for ply, (a, b) in enumerate(pairs) if a != b), min(before.ply, game.ply)
        )
        if (before.start, before.draws) != (game.start, game.draws):
            shared = -1
        self.lines = {q: a for q, a in self.lines.items() if q.ply <= shared}
        self.assessments = {q: a for q, a in self.assessments.items() if q.ply <= shared}

    def add(self, question: Question, answer: Answer) -> None:
        if isinstance(question, OtherMoves) and isinstance(answer, ScoredLine):
            self.lines[question] = answer
        elif isinstance(question, Judgement) and isinstance(answer, Assessment):
            self.assessments[question] = answer
        else:
            raise TypeError("the answer is to another kind of question")


class ReviewPlan:
    """A game that is `ongoing` gets a shorter look at its last position, which will not stay so."""

    def __init__(
        self, game: Game, nodes: int, answers: Answers | None = None, *, ongoing: bool = False
    ) -> None:
        self.game = game = _as_played(game)
        self.answers = answers or Answers()
        self.answers.follow(game)
        self._nodes, self._positions = nodes, game.positions
        self._moves = [str(move) for move in game.moves]
        self._choices = [len(position.legal_moves) > 1 for position in self._positions]
        self._last_look = self._look(game.ply, _FIRST_LOOK if ongoing else _SECOND_LOOK)
        #: Best play from each position whose worth is final. They are settled from the last back.
        self._settled: dict[int, ScoredLine] = {}
        self._judgements: list[Judgement] = []
        if game.outcome and game.outcome.ply == game.ply:
            score = no_move_score(game.variant) if game.outcome.winner else 0
            self._settled[game.ply] = ScoredLine((), score)

    def questions(self) -> Iterator[Question]:
        """Those still open, the most urgent first. There are none once the review is whole."""
        if waiting := self._settle():
            yield waiting
        yield from (each for each in self._judgements if each not in self.answers.assessments)
        if not waiting:
            return
        earlier = [ply for ply in reversed(range(waiting.ply)) if self._choices[ply]]
        firsts = (self._look(ply, _FIRST_LOOK) for ply in earlier)
        yield from (look for look in firsts if look not in self.answers.lines)
        # The answers above may make these needless, so they are only for a worker that is idle.
        ahead = self._best_lines()
        for ply in earlier:
            first = self.answers.lines.get(self._look(ply, _FIRST_LOOK))
            second = self._look(ply, _SECOND_LOOK)
            jumps = first and _jumps(first, ahead[ply + 1].after(self._moves[ply]))
            if jumps and second not in self.answers.lines:
                yield second

    def rated(self) -> list[Assessment]:
        """The final assessments so far, in the order of the game."""
        self._settle()
        found = (self.answers.assessments.get(each) for each in reversed(self._judgements))
        return [each for each in found if each]

    def graph(self, rough: Sequence[int] = ()) -> tuple[float, ...]:
        """White's expected result in each position. `rough` scores stand in for missing looks."""
        self._settle()
        pairs = zip(self._best_lines(rough), self._positions, strict=True)
        return tuple(for_white(line.expected, position.turn) for line, position in pairs)

    def _look(self, ply: int, share: float) -> OtherMoves:
        return OtherMoves(
            ply, max(round(share * self._nodes), 1), "".join(self._moves[ply : ply + 1])
        )

    def _settle(self) -> OtherMoves | None:
        """Work back as far as the answers allow. Returns the look that is needed to go on."""
        lines = self.answers.lines
        if not self._settled:
            if self._last_look not in lines:
                return self._last_look
            self._settled[self.game.ply] = lines[self._last_look]
        for ply in reversed(range(self.game.ply + 1 - len(self._settled))):
            played, other = self._settled[ply + 1].after(self._moves[ply]), None
            if self._choices[ply]:
                look = self._look(ply, _FIRST_LOOK)
                if look in lines and _jumps(lines[look], played):
                    look = self._look(ply, _SECOND_LOOK)
                if look not in lines:
                    return look
                other = lines[look]
                other = self._transposed(ply, other) if other.beats(played) else other
            self._settled[ply] = other if other and other.beats(played) else played
            self._judgements.append(Judgement(ply, self._nodes, played, other))
        return None

    def _transposed(self, ply: int, line: ScoredLine) -> ScoredLine:
        """A line that runs into the game is worth no more than the game showed."""
        position = self._positions[ply]
        # With kings a score may rest on the draw counts, which depend on the way to the position.
        for count, text in enumerate(line.moves[: min(_TRANSPOSING_PLIES, self.game.ply - ply)], 1):
            position = position.play(parse_move(text, position))
            if position == self._positions[ply + count] and not position.kings:
                joined = self._settled[ply + count]
                for move in reversed(line.moves[:count]):
                    joined = joined.after(move)
                return min(line, joined, key=lambda each: each.score)
        return line

    def _best_lines(self, rough: Sequence[int] = ()) -> list[ScoredLine]:
        """For each position, by what is known so far."""
        found: list[ScoredLine] = []
        for ply in reversed(range(self.game.ply + 1)):
            if not (best := self._settled.get(ply)):
                options = [found[-1].after(self._moves[ply])] if found else []
                if self._choices[ply] or not found:
                    options.append(self._best_known(ply, rough))
                best = max(options, key=lambda line: line.score)
            found.append(best)
        return found[::-1]

    def _best_known(self, ply: int, rough: Sequence[int]) -> ScoredLine:
        looks = (self._look(ply, share) for share in (_SECOND_LOOK, _FIRST_LOOK))
        known = (self.answers.lines[look] for look in looks if look in self.answers.lines)
        return next(known, ScoredLine((), rough[ply] if rough else 0))


def _jumps(other: ScoredLine, played: ScoredLine) -> bool:
    proven = line_of((), other.score).plies_to_end is not None
    return other.expected - played.expected >= _JUMP and not proven


def _as_played(game: Game) -> Game:
    """The game, under casual draws if it was played on past an official draw."""
    if game.outcome and game.outcome.ply < game.ply:
        return Game(game.start, game.moves, draws=Draws.CASUAL, play_on=True)
    return game.until(game.ply)


def for_white(expected: float, side: Color) -> float:
    return expected if side is Color.WHITE else 1 - expected
