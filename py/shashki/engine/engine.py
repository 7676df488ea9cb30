"""The engine's API: search, verdicts of the tables, the book, and the choice of a move."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from copy import copy
from pathlib import Path
from random import Random

from shashki.characters import Style
from shashki.engine.book import Book
from shashki.engine.cache import SearchCache
from shashki.engine.datafile import DamagedDataError, unseal
from shashki.engine.endgame import AnyTables, Endgame
from shashki.engine.evaluation import learned_evaluation, plain_evaluation, weakened
from shashki.engine.five import FivePieceFiles, FivePieceTables, materials_near
from shashki.engine.levels import Level, careless_move, master_limits, skill_at
from shashki.engine.lines import full_line, table_reports
from shashki.engine.materials import PIECES
from shashki.engine.policy import even_policy, learned_policy
from shashki.engine.report import BookMove, Limits, Line, Report, Verdict
from shashki.engine.resigning import is_hopeless
from shashki.engine.root import Root
from shashki.engine.search import build_searcher
from shashki.engine.slices import quietly
from shashki.engine.styles import likings
from shashki.engine.tables import DRAWN, Tables
from shashki.rules import RUSSIAN, Color, Draws, Game, Move, Position, Variant

DATA = Path(__file__).parent / "data"

_NO_LIMITS = Limits()
#: About what the hash table holds, and some seconds of a phone's battery.
_PONDER_LIMITS = Limits(nodes=400_000)
_DRAW_OFFER_LIMITS = Limits(nodes=40_000)
#: A side that expects more than this plays on.
_CONTENT_WITH_A_DRAW = 0.55
#: With more than this share of the men still on the board, a level game is worth playing on.
_STILL_OPEN, _WORRIED = 0.6, 0.35


def _verdict(tables: AnyTables, distance: int | None) -> Verdict | None:
    if distance is None:
        return None
    if distance == DRAWN:
        return Verdict(0, None)
    return Verdict(1 if tables.wins(distance) else -1, distance)


class Engine:
    """Thinks about games of one variant. Whatever takes time is a generator: drop it to cancel.

    It reads `<variant>.weights`, `.policy`, `.book` and `.tables` from `folder`, and plays without
    any that is missing or damaged. A five-piece table is read when a position first needs it.
    """

    def __init__(self, variant: Variant = RUSSIAN, folder: Path = DATA) -> None:
        self.variant = variant
        #: The names of the data files in use.
        self.loaded: set[str] = set()
        #: The five-piece tables that a position has needed, and that were missing or damaged.
        self.wanted: set[str] = set()
        self._folder = folder
        self._faults: dict[str, str] = {}
        self._five = FivePieceFiles(variant, self._read_wanted) if variant is RUSSIAN else None
        self._evaluate = plain_evaluation(variant)
        self._policy = even_policy(variant)
        self._book: Book | None = None
        self._tables: Tables | None = None
        self._cache = SearchCache()
        self._draws = Draws.OFFICIAL
        self.load_data()

    def load_data(self) -> dict[str, str]:
        """Take up the data files that are there now. Returns any faults, by file name."""
        for kind in ("weights", "policy", "book", "tables"):
            name = f"{self.variant.name}.{kind}"
            if name in self.loaded or (content := self._read(name)) is None:
                continue
            try:
                self._take(kind, content)
            except DamagedDataError as error:
                self.loaded.remove(name)
                self._faults[name] = str(error)
            self.reset()
        return dict(self._faults)

    def _take(self, kind: str, content: bytes) -> None:
        if kind == "weights":
            self._evaluate = learned_evaluation(self.variant, content)
        elif kind == "policy":
            self._policy = learned_policy(self.variant, content)
        elif kind == "book":
            self._book = Book(content)
        else:
            self._tables = Tables(self.variant, content)

    def reset(self) -> None:
        """Forget earlier searches."""
        self._cache = SearchCache()

    def fork(self) -> Engine:
        """An engine with the same data and an empty hash table. This one keeps its own table."""
        twin = copy(self)
        twin._cache = SearchCache(self._cache.evaluations)
        return twin

    def evaluate(self, position: Position) -> int:
        """The mover's score without any search. It means little where a capture is due."""
        return self._evaluate(*position.raw)

    def search(
        self,
        game: Game,
        limits: Limits = _NO_LIMITS,
        *,
        lines: int = 1,
        only: Iterable[Move] | None = None,
        known: Mapping[Position, int] | None = None,
    ) -> Generator[Report, None, Report]:
        """Yield the best report so far after every slice, and return the last.

        It ends before its limits once the result is proven. Where the tables cover the position,
        the report's depth is the length of its first line. `known` gives the mover's score in
        positions that have been seen more deeply.
        """
        if lines < 1:
            raise ValueError(f"lines must be 1 or more, not {lines}")
        game = self._own_copy(game)
        allowed = None if only is None else set(only)
        moves = [m for m in game.position.legal_moves if allowed is None or m in allowed]
        if not moves:
            return Report((), 0, 0)
        if covering := self._covering(game.position):
            searcher = build_searcher(game, self._evaluate, self._policy, SearchCache(), None)
            return (yield from table_reports(game, moves, lines, searcher, covering))
        tables = self._tables
        if game.draws is not self._draws:
            # What was proven under one set of draw rules may not hold under the other.
            self._draws = game.draws
            self.reset()
        searcher = build_searcher(game, self._evaluate, self._policy, self._cache, tables, known)
        root = Root(searcher, self._cache, moves, lines)
        shown: dict[object, Line] = {}

        def report() -> Report:
            nonlocal shown
            shown = {
                key: shown.get(key) or full_line(game, *key, searcher, tables)
                for key in [(each.move, each.line, each.score) for each in root.best]
            }
            return Report(tuple(shown.values()), root.depth, searcher.nodes())

        for _ in root.run(limits):
            yield report()
        return report()

    def verdict(self, game: Game) -> Verdict | None:
        """The exact result by the endgame tables, or None where they do not settle it."""
        game = self._own_copy(game)
        if not (tables := self._covering(game.position)):
            return None
        outcome = game.outcome
        if outcome and not outcome.winner and outcome.ply == game.ply:
            return Verdict(0, None)
        return _verdict(tables, Endgame(game, tables).distance())

    def move_verdicts(self, game: Game) -> Generator[None, None, dict[Move, Verdict | None]]:
        """The same for each legal move, counted from before it. Empty outside the tables."""
        game, verdicts = self._own_copy(game), {}
        if tables := self._covering(game.position):
            endgame = Endgame(game, tables)
            for move in game.position.legal_moves:
                distance = endgame.distance_after(move)
                onward = None if distance is None else min(distance + 1, DRAWN)
                verdicts[move] = _verdict(tables, onward)
                if endgame.slice_ended():
                    yield
        return verdicts

    def has_tables_for(self, position: Position) -> bool:
        """Whether the tables hold the position. Files that it lacks are added to `wanted`."""
        return self._covering(position) is not None

    def book_moves(self, position: Position) -> tuple[BookMove, ...]:
        """The book's moves, the best first."""
        return self._book.moves(position) if self._book and position.variant is self.variant else ()

    def plays_from_book(self, position: Position) -> bool:
        """Whether Master takes its move from the book. In the rarer lines it searches instead."""
        book = self._book
        return bool(book and position.variant is self.variant and book.is_trusted(position))

    def choose(
        self,
        game: Game,
        strength: float,
        *,
        seed: int,
        clock: tuple[float, float] | None = None,
        seconds: float | None = None,
        book: bool = True,
        style: Style | None = None,
    ) -> Generator[None, None, Move]:
        """The move of a player of this strength, from -2 to 3 (see `Level`).

        `clock` is the seconds left and the increment; `seconds` instead sets this move's time.
        Below Master the move depends only on the game, the strength, the `style` and the seed, if
        time allows. Master has no style here.
        """
        game = self._own_copy(game)
        moves = game.position.legal_moves
        if not moves:
            raise ValueError("there is no legal move to choose")
        if len(moves) == 1:
            return moves[0]
        random = Random(f"{seed} {game.position.raw}")
        if strength >= Level.MASTER.strength:
            if book and self.plays_from_book(game.position):
                known = self.book_moves(game.position)
                return random.choices(known, [each.share for each in known])[0].move
            limits = master_limits(clock) if seconds is None else Limits(seconds=seconds)
            return (yield from self._best_line(game, limits)).moves[0]
        if seconds is None and clock:
            seconds = master_limits(clock).aim
        # No book, tables or memory of earlier searches: those differ from device to device.
        skill, cache = skill_at(strength), SearchCache()
        liked = likings(style, game, moves) if style else {}
        if skill.carelessness and random.random() < skill.carelessness:
            return careless_move(moves, liked, random)
        biases = {move: skill.bias(random, liked.get(move)) for move in moves}
        searcher = build_searcher(
            game, weakened(self.variant, self._evaluate, skill.insight), self._policy, cache, None
        )
        root = Root(searcher, cache, moves, 1, biases)
        yield from root.run(Limits(nodes=skill.nodes, seconds=seconds))
        return root.best[0].move

    def ponder(self, game: Game) -> Generator[None, None, None]:
        """Think on the opponent's time. Master's next move starts from what this has found."""
        if not (self.plays_from_book(game.position) or self.has_tables_for(game.position)):
            yield from quietly(self.search(game, _PONDER_LIMITS))

    def resigns(self, game: Game, strength: float) -> Generator[None, None, bool]:
        """Whether a player of this strength, who is to move, gives the game up."""
        return (
            yield from is_hopeless(self._own_copy(game), self._evaluate, self._policy, strength)
        )

    def accepts_draw(self, game: Game, color: Color) -> Generator[None, None, bool]:
        """Whether this side agrees to a draw: when it stands worse, or level late in the game."""
        position, expected = game.position, float(self.variant.no_move_wins)
        if position.legal_moves:
            expected = (yield from self._best_line(game, _DRAW_OFFER_LIMITS)).expected
        if color is not position.turn:
            expected = 1 - expected
        pieces = (position.white | position.black).bit_count()
        still_open = pieces > _STILL_OPEN * 2 * self.variant.men
        return expected < (_WORRIED if still_open else _CONTENT_WITH_A_DRAW)

    def _read(self, name: str) -> bytes | None:
        self._faults.pop(name, None)
        try:
            content = unseal(name, (self._folder / name).read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, DamagedDataError) as error:
            self._faults[name] = str(error)
            return None
        self.loaded.add(name)
        return content

    def _read_wanted(self, name: str) -> bytes | None:
        content = self._read(name)
        if content is None:
            self.wanted.add(name)
        else:
            self.wanted.discard(name)
        return content

    def _covering(self, position: Position) -> AnyTables | None:
        """The tables that hold the position."""
        pieces = (position.white | position.black).bit_count()
        if self._five and pieces == PIECES and position.white and position.black:
            materials = materials_near(position)
            if self._five.open(materials) and self._tables:
                return FivePieceTables(self._five, materials, self._tables)
        return self._tables if self._tables and self._tables.covers(position) else None

    def _own_copy(self, game: Game) -> Game:
        """A copy of the game, since the caller may play on while a search is paused."""
        if game.variant is not self.variant:
            raise ValueError(
                f"a {self.variant.name} engine cannot play {game.variant.name} draughts"
            )
        return game.until(game.ply)

    def _best_line(self, game: Game, limits: Limits) -> Generator[None, None, Line]:
        return (yield from quietly(self.search(game, limits))).lines[0]
