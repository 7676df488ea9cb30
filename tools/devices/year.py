"""A player's made-up use of the app, for measuring what it costs to sync."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from shashki.learn.standing import RatedTry
from shashki.notation import write_fen
from shashki.rules import RUSSIAN, Color, Game
from shashki.store.core.commit import Change
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import tree_of, with_tree
from shashki.store.records.games.record import Computer, GameRecord, Mode, PlayState
from shashki.store.records.progress import MISTAKES, PUZZLES, Mistake, Tried

_YEAR = 365 * 24 * 3_600_000
_RATINGS = ("best", "good", "", "", "inaccuracy", "", "", "forced")
_WORDS = "здесь лучше было сыграть размен центр фланг угроза дамка темп связка удар".split()  # noqa: SIM905


def _random_game(random: Random, plies: int) -> Game:
    game = Game()
    while not game.outcome and game.ply < plies:
        game.push(random.choice(game.position.legal_moves))
    return game


def played_game(random: Random, time: int) -> GameRecord:
    """Random moves pack worse than real ones. A third are rated, and a tenth have notes."""
    game = _random_game(random, 70)
    ratings: Any = random.choices(_RATINGS, k=game.ply) if random.random() < 0.3 else ()
    play = PlayState(Computer("amateur", 1.0), ratings=tuple(ratings))
    name = f"{time:012x}{random.randbytes(4).hex()}"
    saved = GameRecord(Mode.COMPUTER, GameMoves.of(game), player=Color.WHITE, play=play, id=name)
    saved = replace(saved.with_game(game), created=time, updated=time + random.randrange(10**6))
    if random.random() < 0.1:
        root = tree_of(saved)
        for node in random.sample(list(root.main_line()), 3):
            node.comment = " ".join(random.choices(_WORDS, k=6))
        return with_tree(saved, root)
    return saved


def use(random: Random, games: int, mistakes: int, puzzles: int) -> Iterator[Change[Any]]:
    def when() -> int:
        return 1_760_000_000_000 + random.randrange(_YEAR)

    for _ in range(games):
        saved = played_game(random, when())
        yield Change(GAMES, saved.id, saved)
    for _ in range(mistakes):
        game = _random_game(random, 24)
        start, line = game.positions[-6], tuple(map(str, game.moves[-5:]))
        mistake = Mistake(RUSSIAN, write_fen(start), line, line[0], due=when(), updated=when())
        yield Change(MISTAKES, random.randbytes(6).hex(), mistake)
    for _ in range(puzzles):
        solved, time = random.random() < 0.7, when()
        rated = RatedTry.next((), time, random.randrange(600, 2_200), solved)
        tried = Tried(solved, rated, due=0 if solved else when(), updated=time)
        yield Change(PUZZLES, random.randbytes(4).hex(), tried)
