"""The coach's results, as data without words. Every move is its route as text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from shashki.rules import Color
from shashki.serialise import Serialisable


class Rating(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        """A mistake or a blunder."""
        return self in (Rating.MISTAKE, Rating.BLUNDER)

    @property
    def is_marked(self) -> bool:
        """An inaccuracy or worse."""
        return self is Rating.INACCURACY or self.is_error


class Motif(StrEnum):
    # What a line does to the side that suffers it, the most telling first.
    TURKISH_STRIKE = "turkish-strike"
    SHUT_IN = "shut-in"
    KING_TRAP = "king-trap"
    SHOT = "shot"
    HANGING_PIECE = "hanging-piece"
    WIN_PIECE = "win-piece"
    BREAKTHROUGH = "breakthrough"
    # The only ones of giveaway: the side that plays the line wins with no piece, or no move, left.
    GIVE_ALL = "give-all"
    SELF_BLOCK = "self-block"
    # What a move failed to do.
    WRONG_CAPTURE = "wrong-capture"
    MISSED_SHOT = "missed-shot"
    MISSED_GAIN = "missed-gain"
    MISSED_WIN = "missed-win"
    THROWN_WIN = "thrown-win"
    THROWN_DRAW = "thrown-draw"


class Flaw(StrEnum):
    """Why a move that has no motif is worse than the best. See docs/dev/coach.md."""

    # What its line leads to.
    FORCED_LOSS = "forced-loss"
    WIN_LET_GO = "win-let-go"
    SLOW_LOSS = "slow-loss"
    NOT_WON_BACK = "not-won-back"
    LOSES_MORE = "loses-more"
    TEMPO = "tempo"
    BIND = "bind"
    # Where the mover's men stand.
    OPPOSITION = "opposition"
    BACK_ROW = "back-row"
    EDGE = "edge"
    CENTRE = "centre"
    CENTRE_MISSED = "centre-missed"
    DEVELOPMENT = "development"
    UNSUPPORTED = "unsupported"
    FLANK = "flank"
    # Where the opponent's men get to.
    OUTPOST = "outpost"
    STAKE = "stake"
    CENTRE_TAKEN = "centre-taken"
    # Exchanges.
    EXCHANGE_MISSED = "exchange-missed"
    BAD_EXCHANGE = "bad-exchange"
    # In giveaway.
    MADE_TO_TAKE = "made-to-take"
    GIVEN_TOO_SOON = "given-too-soon"
    KEPT = "kept"
    WRONG_GIFT = "wrong-gift"


class Aim(StrEnum):
    """What a good move's line does. See docs/dev/coach.md."""

    WINS_BACK = "wins-back"
    OPPOSITION = "opposition"
    CROWNS = "crowns"
    SAVES = "saves"
    ATTACKS = "attacks"
    EXCHANGES = "exchanges"
    TRADES = "trades"
    STAKE = "stake"
    CENTRE = "centre"
    DEVELOPS = "develops"
    SUPPORTS = "supports"
    KEEPS = "keeps"
    BRINGS = "brings"
    DENIES = "denies"
    GIVES = "gives"
    DRAWS = "draws"
    AVOIDS_TAKING = "avoids-taking"
    #: Nothing more can be said than how the line goes on.
    MOVES = "moves"


class Merit(StrEnum):
    """What a sound move achieves. Only a beginner is told."""

    WINS_MATERIAL = "wins-material"
    CROWNS = "crowns"
    SAVES = "saves"
    CENTRE = "centre"


class Praise(StrEnum):
    FOUND_SHOT = "found-shot"
    ONLY_MOVE = "only-move"


class Idea(StrEnum):
    """The first step of a hint."""

    #: There is one legal move.
    FORCED = "forced"
    #: The hint's line has a motif, which names the idea.
    TACTIC = "tactic"
    CHOOSE_CAPTURE = "choose-capture"
    #: The opponent has a threat, and the move meets it.
    DEFEND = "defend"
    #: The move wins by force.
    WIN = "win"
    #: The ending is a proven draw, and the move keeps it so.
    HOLD = "hold"
    #: There is no tactic. The hint has a plan.
    QUIET = "quiet"


@dataclass(frozen=True)
class Pieces(Serialisable):
    """Captured pieces, each counted as what it was when it was taken."""

    men: int = 0
    kings: int = 0

    @property
    def total(self) -> int:
        return self.men + self.kings


@dataclass(frozen=True)
class Combination(Serialisable):
    """A line to show on the board, seen by `side`, which plays its first move."""

    fen: str
    side: Color
    moves: tuple[str, ...]
    #: The most telling first. Empty where the line gains nothing that can be named.
    motifs: tuple[Motif, ...]
    #: Exactly what these moves capture: from `side`, and from its opponent.
    given: Pieces
    taken: Pieces
    taken_squares: tuple[str, ...]
    #: Whether `side` crowns a man, and whether it has won at the end.
    crowns: bool
    wins: bool


@dataclass(frozen=True)
class Explanation(Serialisable):
    """A fact that holds for the played move, and not for the best."""

    flaw: Flaw
    #: The line from before the move to where the fact stands. It begins with the best move if
    #: the fact is about that.
    moves: tuple[str, ...]
    #: The squares that it is about at the end of that line, and its number, if it has one.
    squares: tuple[str, ...] = ()
    count: int = 0


@dataclass(frozen=True)
class Plan(Serialisable):
    """What the best move does: its line as far as that shows, and the squares it is about."""

    aim: Aim
    moves: tuple[str, ...]
    squares: tuple[str, ...] = ()


@dataclass(frozen=True)
class NextBest(Serialisable):
    """The best of the moves other than an only move, and what it loses, where that was found."""

    #: Its line as far as the loss shows, or else its first few moves.
    moves: tuple[str, ...]
    #: The opponent's answer, if that plainly gains.
    refutation: Combination | None = None
    explanation: Explanation | None = None
    #: Whether its fault is to miss what the only move's line gains.
    misses: bool = False


@dataclass(frozen=True)
class ShownLine:
    """Moves to play on the board from before the assessed move, and squares to ring after them."""

    moves: tuple[str, ...]
    squares: tuple[str, ...] = ()


#: The motifs that tell of the best line.
MISSED = (Motif.MISSED_SHOT, Motif.MISSED_GAIN, Motif.MISSED_WIN)


@dataclass(frozen=True)
class Assessment(Serialisable):
    """One move, judged. Expected results run from 0 to 1, for the side that made it."""

    #: Counted from 1.
    ply: int
    side: Color
    move: str
    rating: Rating
    #: The expected result after the best move, and after this one.
    before: float
    after: float
    #: The line of the best move. Where this move is the best, that is its own.
    best: Combination
    #: The opponent's answer to an inaccuracy or worse; None if the move ended the game.
    refutation: Combination | None = None
    #: The first is the one to put into words. Its counts are the refutation's, or for
    #: `MISSED_SHOT`, `MISSED_GAIN` and `MISSED_WIN` the best line's.
    motifs: tuple[Motif, ...] = ()
    #: The counts of a found shot are the best line's.
    praise: Praise | None = None
    #: Whether every move but the best would be an error. Known for errors and best moves.
    clear: bool = False
    #: Plies to a proven end after this move, itself included: negative if the mover loses.
    plies_to_end: int | None = None
    #: For an inaccuracy or worse that has no motif, where a true one was found.
    explanation: Explanation | None = None
    merit: Merit | None = None
    #: For a marked move: what the best move does, unless its line has a motif.
    plan: Plan | None = None
    #: For an inaccuracy or worse: the first few moves of its line, itself included.
    line: tuple[str, ...] | None = None
    #: For `Praise.ONLY_MOVE`.
    next_best: NextBest | None = None

    @property
    def reason(self) -> Motif | Flaw | None:
        """The one thing to say of why the move is marked."""
        if self.motifs:
            return self.motifs[0]
        return self.explanation.flaw if self.explanation else None

    @property
    def why(self) -> ShownLine:
        """The line that the reason, or the praise, tells of."""
        if (other := self.next_best) and not other.misses:
            return ShownLine(other.moves, other.explanation.squares if other.explanation else ())
        if self.praise or self.reason in MISSED:
            return self.instead
        if self.explanation:
            return ShownLine(self.explanation.moves, self.explanation.squares)
        answered = (self.move, *(self.refutation.moves if self.refutation else ()))
        named = self.refutation and self.refutation.motifs
        return ShownLine(answered if named else self.line or answered)

    @property
    def instead(self) -> ShownLine:
        """The line that shows what the best move does."""
        plan = self.plan
        return ShownLine(plan.moves, plan.squares) if plan else ShownLine(self.best.moves)

    @property
    def best_move(self) -> str:
        return self.best.moves[0]

    @property
    def loss(self) -> float:
        """The expected result that the move gives up."""
        return self.before - self.after

    def is_of_same_move(self, other: Assessment) -> bool:
        return (self.ply, self.best.fen, self.move) == (other.ply, other.best.fen, other.move)


@dataclass(frozen=True)
class Hint(Serialisable):
    """Three steps, to be shown one at a time: `idea`, `piece`, `move`."""

    idea: Idea
    #: The square of the piece to move.
    piece: str
    move: str
    line: Combination
    #: What `Idea.DEFEND` defends against.
    threat: Combination | None = None
    #: What the move of `Idea.QUIET` does.
    plan: Plan | None = None


@dataclass(frozen=True)
class Progress(Serialisable):
    done: int
    total: int
    #: The move that was rated last. The review runs from the end of the game to its start.
    latest: Assessment | None = None


@dataclass(frozen=True)
class Review(Serialisable):
    moves: tuple[Assessment, ...]
    #: White's expected result at the start and after each ply.
    graph: tuple[float, ...]
    #: From 0 to 100. None for a side that never had a choice.
    white_accuracy: float | None
    black_accuracy: float | None
    #: The plies of the errors that changed who stood to win, in order.
    turning_points: tuple[int, ...]

    def mistakes(self, side: Color | None = None) -> tuple[Assessment, ...]:
        """The errors to retry. Each starts from `best.fen`, and has one answer if it is `clear`."""
        return tuple(m for m in self.moves if m.rating.is_error and side in (None, m.side))
