"""The engine's public face."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from pathlib import Path
from random import Random

from shashki.engine.evaluation import plain_evaluation
from shashki.engine.levels import MASTER_SECONDS, Level, skill_at, time_for_move
from shashki.engine.memory import Memory
from shashki.engine.report import BookMove, Limits, Line, Report, Verdict
from shashki.engine.root import Candidate, Root
from shashki.engine.score import INFINITE, expected_result, plies_to_end
from shashki.engine.search import Searcher, build_searcher
from shashki.rules import RUSSIAN, Color, Game, Move, Position, Variant

DATA = Path(__file__).parent / "data"
_NO_LIMITS = Limits()


class Engine:
    """Thinks about games of one variant. Whatever takes time is a generator: drop it to cancel."""

    def __init__(self, variant: Variant = RUSSIAN, folder: Path = DATA) -> None:
        self.variant = variant
        self._folder = folder
        self._evaluate = plain_evaluation(variant)
        self._memory = Memory()

    def load_data(self) -> dict[str, str]:
        """Take up the data files that are there now. Returns what is wrong, by file name."""
        return {}

    def reset(self) -> None:
        """Forget earlier searches."""
        self._memory = Memory()

    def search(
        self,
        game: Game,
        limits: Limits = _NO_LIMITS,
        *,
        lines: int = 1,
        only: Iterable[Move] | None = None,
    ) -> Generator[Report, None, Report]:
        """Yield the best report so far after every slice, and return the last."""
        game = game.until(game.ply)
        allowed = None if only is None else set(only)
        moves = [m for m in game.position.legal_moves if allowed is None or m in allowed]
        if not moves:
            return Report((), 0, 0)
        searcher = build_searcher(game, self._evaluate, self._memory)
        root = Root(searcher, self._memory, moves, lines)

        def report() -> Report:
            nodes = searcher.nodes()
            return Report(tuple(_line(game, searcher, c) for c in root.best), root.depth, nodes)

        for _ in root.run(limits):
            yield report()
        return report()

    def verdict(self, game: Game) -> Verdict | None:  # noqa: ARG002
        """The exact result by the endgame tables, or None where they do not reach."""
        return None

    def book_moves(self, position: Position) -> tuple[BookMove, ...]:  # noqa: ARG002
        """The book's moves, the most played first."""
        return ()

    def choose(
        self, game: Game, strength: float, *, seed: int, clock: tuple[float, float] | None = None
    ) -> Generator[None, None, Move]:
        """The move of a player of this strength. `clock` is the seconds left and the increment."""
        moves = game.position.legal_moves
        if len(moves) == 1:
            return moves[0]
        skill, random = skill_at(strength), Random(f"{seed} {game.position.raw}")
        seconds = time_for_move(*clock) if clock else None
        if strength >= Level.MASTER.strength:
            memory = self._memory
            limits = Limits(seconds=MASTER_SECONDS if seconds is None else seconds)
        else:
            memory, limits = Memory(), Limits(nodes=skill.nodes, seconds=seconds)
        biases = {move: round(skill.misjudgement * (2 * random.random() - 1)) for move in moves}
        root = Root(build_searcher(game, self._evaluate, memory), memory, moves, 1, biases)
        yield from root.run(limits)
        return root.best[0].move

    def accepts_draw(self, game: Game, color: Color) -> Generator[None, None, bool]:
        """Whether the side of this colour does well to agree to a draw."""
        searcher = build_searcher(game, self._evaluate, self._memory)
        root = Root(searcher, self._memory, game.position.legal_moves)
        yield from root.run(Limits(nodes=30_000))
        return root.best[0].score * (1 if color is game.position.turn else -1) < 10


def _line(game: Game, searcher: Searcher, candidate: Candidate) -> Line:
    moves = [candidate.move]
    position = game.position.play(candidate.move)
    for raw in candidate.line:
        moves.append(next(m for m in position.legal_moves if m.raw[:3] == raw[:3]))
        position = position.play(moves[-1])
    while position.legal_moves and position.legal_moves[0].captured:
        moves.append(
            min(
                position.legal_moves,
                key=lambda m: searcher.quiesce(*position.play(m).raw, -INFINITE, INFINITE, 0),
            )
        )
        position = position.play(moves[-1])
    score = candidate.score
    return Line(tuple(moves), score, expected_result(score), plies_to_end(score))
