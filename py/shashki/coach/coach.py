"""The coach's searches: rating a move, a hint, the threat."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import TypeVar

from shashki.coach.assessment import Evidence, assess
from shashki.coach.combination import explain, plain_gain, state
from shashki.coach.facts import Assessment, Combination, Hint, Idea, Praise, Rating
from shashki.coach.plans import plan_of
from shashki.coach.played_line import PlayedLine
from shashki.coach.rating import rating_of
from shashki.engine import Engine, Limits, Line, Report
from shashki.engine.slices import finish, quietly, relay
from shashki.rules import Game, GameOverError, IllegalMoveError, Move

_T = TypeVar("_T")
#: Work that yields after each slice of search, and returns its answer. Drop it to cancel.
Sliced = Generator[None, None, _T]

#: Under 0.5 s in a browser that searches 70,000 nodes a second, and 28 s for 60 plies.
RATING_NODES = 32_000
STUDY_NODES = 600_000
#: A study shares its nodes among all the moves, so it needs more to see as far as a rating.
STUDY_FACTOR = 3
#: A study that stands for so many ratings has seen as far as a second look would.
_LONG_STUDY = 3
#: A threat that leaves more free replies than this is a plan, not a threat.
_THREAT_FREE_REPLIES = 1
#: A game is decided where the expected result is this near to a loss or a win.
_DECIDED = 0.35
#: The losses at which a move may be an inaccuracy or a mistake.
_DOUBTFUL = 0.07, 0.2
_GLANCE_PLIES = 2


class Coach:
    """Judges games of its engine's variant.

    >>> from shashki.engine import finish
    >>> from shashki.notation import parse_fen, parse_move
    >>> game = Game(parse_fen("W:Wa1,c3:Be5,h8"))
    >>> move = parse_move("c3-d4", game.position)
    >>> assessment = finish(Coach(Engine()).rate(game, move, nodes=2000))
    >>> assessment.refutation.moves, assessment.refutation.taken
    (('e5:c3',), Pieces(men=1, kings=0))
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._study: tuple[object, Report] | None = None

    def reset(self) -> None:
        """Forget all earlier thinking, so that the same question gets the same answer."""
        self._study = None
        self.engine.reset()

    def study(self, game: Game, *, nodes: int = STUDY_NODES) -> Sliced[None]:
        """Weigh every move while the player thinks. What is done is kept, even if cancelled."""
        self._check(game)
        key, count = _key(game), len(game.position.legal_moves)
        if count == 1 or self._studied(game, nodes // STUDY_FACTOR):
            return

        def keep(report: Report) -> None:
            if not self._studied(game, report.nodes // STUDY_FACTOR):
                self._study = key, report

        last = yield from relay(self.engine.search(game, Limits(nodes=nodes), lines=count), keep)
        # A search that ends early has proven every move, so no more nodes would help.
        self._study = key, replace(last, nodes=max(nodes, last.nodes))

    def rate(self, game: Game, move: Move, *, nodes: int = RATING_NODES) -> Sliced[Assessment]:
        """Judge a move that is about to be pushed onto `game`. A long study makes this instant."""
        self._check(game)
        game = game.until(game.ply)
        if move not in game.position.legal_moves:
            raise IllegalMoveError(f"{move} is not a legal move here")
        if len(game.position.legal_moves) == 1:
            lines = (yield from self._search(game, nodes // 8)).lines
        elif not (lines := self._studied(game, nodes * _LONG_STUDY)):
            # A short study sees no further than a rating's first search, and is checked as that is.
            lines = self._studied(game, nodes) or (yield from self._compare(game, move, nodes))
            lines = yield from self._look_again(game, move, lines, nodes * 2)
        best, played = lines[0], next(line for line in lines if line.moves[0] == move)
        return self.judge(game, best, played, lines[1] if lines[1:] else None)

    def judge(self, game: Game, best: Line, played: Line, runner_up: Line | None) -> Assessment:
        """The assessment that follows from lines that have been searched already."""
        results = (self._exact_result(game, line) for line in (best, played))
        evidence = Evidence(best, played, runner_up, *results)
        found = assess(game, evidence, self.engine.evaluate)
        if found.praise is Praise.ONLY_MOVE and self._is_obvious(game, played.moves[0]):
            return replace(found, praise=None, next_best=None)
        return found

    def hint(self, game: Game, *, nodes: int = RATING_NODES) -> Sliced[Hint]:
        self._check(game)
        game = game.until(game.ply)
        forced = len(game.position.legal_moves) == 1
        lines = self._studied(game, nodes)
        best = (lines or (yield from self._search(game, nodes // 8 if forced else nodes)).lines)[0]
        line, move, threat = explain(game.position, best.moves, best.score), best.moves[0], None
        result = self._exact_result(game, best)
        if forced:
            idea = Idea.FORCED
        elif move.captured:
            idea = Idea.CHOOSE_CAPTURE
        elif line.motifs:
            idea = Idea.TACTIC
        elif result in (0, 1):
            idea = Idea.WIN if result else Idea.HOLD
        else:
            if not _near_gain(PlayedLine.of(game.position, best.moves).after(1), -best.score):
                threat = yield from self.threat(game, nodes=nodes // 4)
            idea = Idea.DEFEND if threat else Idea.QUIET
        plan = plan_of(game.position, best.moves) if idea is Idea.QUIET else None
        return Hint(idea, move.start, str(move), line, threat, plan)

    def threat(self, game: Game, *, nodes: int = RATING_NODES // 2) -> Sliced[Combination | None]:
        """What the opponent would gain if it were its move again; None if nothing plain."""
        self._check(game)
        passed = Game(replace(game.position, turn=game.position.turn.other), draws=game.draws)
        if passed.outcome:
            return None
        line = (yield from self._search(passed, nodes)).lines[0]
        gain = _near_gain(PlayedLine.of(passed.position, line.moves), line.score)
        return state(gain, named=True) if gain else None

    def _compare(self, game: Game, move: Move, nodes: int) -> Sliced[tuple[Line, ...]]:
        """Lines for the best move and the played one, and for the runner-up where it matters."""
        first = yield from self._search(game, nodes * 2 // 5)
        favourite, left = first.lines[0].moves[0], nodes - first.nodes
        if favourite == move:
            second = yield from self._search(game, left * 2 // 3, lines=2)
            if any(line.moves[0] == move for line in second.lines):
                return second.lines
            favourite, left = second.lines[0].moves[0], left - second.nodes
        # Side by side, so that both are seen to the same depth.
        duel = yield from self._search(game, left * 3 // 4, lines=2, only=(favourite, move))
        best, other = duel.lines
        rest = [each for each in game.position.legal_moves if each not in (favourite, move)]
        if not rest:
            return duel.lines
        in_men = not game.variant.no_move_wins
        if other.moves[0] == move and rating_of(best, other, in_men=in_men) is Rating.GOOD:
            return duel.lines
        third = yield from self._search(game, left - duel.nodes, only=rest, depth=duel.depth)
        # The rest were seen less deeply, so they may deny a clear answer but not become it.
        return best, *sorted((other, *third.lines), key=lambda line: -line.score)

    def _look_again(
        self, game: Game, move: Move, lines: tuple[Line, ...], nodes: int
    ) -> Sliced[tuple[Line, ...]]:
        """Search again where a short search often errs: near the line between an inaccuracy and
        a mistake, and in a decided game, where every other move may lose as much."""
        best, played = lines[0], next(line for line in lines if line.moves[0] == move)
        rating = rating_of(best, played, in_men=not game.variant.no_move_wins)
        loss = best.expected - played.expected
        decided = best.expected < _DECIDED or played.expected > 1 - _DECIDED
        if not (_DOUBTFUL[0] <= loss < _DOUBTFUL[1] or (decided and rating.is_error)):
            return lines
        duel = yield from self._search(game, nodes, lines=2, only=(best.moves[0], move))
        return *duel.lines, *(line for line in lines if line not in (best, played))

    def _search(
        self,
        game: Game,
        nodes: int,
        *,
        lines: int = 1,
        only: Iterable[Move] | None = None,
        depth: int | None = None,
    ) -> Sliced[Report]:
        search = self.engine.search(game, Limits(depth, max(nodes, 1)), lines=lines, only=only)
        return quietly(search)

    def _is_obvious(self, game: Game, move: Move) -> bool:
        """Whether a player who looks one move ahead for each side would choose this move."""
        glance = finish(self.engine.fork().search(game, Limits(depth=_GLANCE_PLIES)))
        return glance.lines[0].moves[0] == move

    def _studied(self, game: Game, nodes: int) -> tuple[Line, ...]:
        """Every move's line from `study`, if that has searched enough to stand for `nodes`."""
        if self._study and self._study[0] == _key(game):
            report = self._study[1]
            return report.lines if report.nodes >= nodes * STUDY_FACTOR else ()
        return ()

    def _exact_result(self, game: Game, line: Line) -> int | None:
        """The mover's result after a line's first move, if the search or the tables prove it."""
        if line.plies_to_end is not None:
            return 1 if line.plies_to_end > 0 else -1
        after = game.until(game.ply)
        after.push(line.moves[0])
        if after.outcome:
            winner = after.outcome.winner
            return 0 if winner is None else 1 if winner is game.position.turn else -1
        verdict = self.engine.verdict(after)
        return None if verdict is None else -verdict.result

    def _check(self, game: Game) -> None:
        if game.variant is not self.engine.variant:
            raise ValueError(
                f"a coach of {self.engine.variant.name} got a {game.variant.name} game"
            )
        if game.outcome:
            raise GameOverError(f"the game is over ({game.outcome.reason.value})")


def _near_gain(play: PlayedLine, score: int) -> PlayedLine | None:
    gain = plain_gain(play, score)
    return gain if gain and gain.free_replies <= _THREAT_FREE_REPLIES else None


def _key(game: Game) -> object:
    """All that a search depends on: the positions that could repeat, and the draw counts."""
    return game.positions[-1 - game.counts[0] :], game.counts, game.draws
