"""Drawing an opening by lot: at random with the engine, or from a collection."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from shashki.app.jobs.ballots import draw_ballot
from shashki.app.jobs.client import WorkerClient
from shashki.app.library.ballot_table import draw_from
from shashki.rules import VARIANTS, Game, Position
from shashki.store.core.store import Store
from shashki.store.records.games.moves import GameMoves


@dataclass(frozen=True)
class Ballot:
    #: A variant's name, or a collection's id.
    source: str = "russian"
    #: None while it is being drawn, or if the source has nothing to give.
    moves: GameMoves | None = None


async def drawn_ballot(source: str, store: Store, worker: WorkerClient, random: Random) -> Ballot:
    """Raises `WorkerError`."""
    if source in VARIANTS:
        game = Game(Position.start(VARIANTS[source]))
        texts = await worker.ask(draw_ballot(game, random.getrandbits(32)))
        return Ballot(source, replace(GameMoves.of(game), texts=texts))
    drawn = await draw_from(store, source, random)
    return Ballot(source, GameMoves.of(drawn) if drawn else None)
