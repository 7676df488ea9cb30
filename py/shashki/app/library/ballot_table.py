"""Drawing an opening from a collection."""

from __future__ import annotations

from random import Random

from shashki.rules import Game
from shashki.store.catalogue.catalogue import catalogue_of
from shashki.store.catalogue.queries import search
from shashki.store.catalogue.selection import GameFilter
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES

#: A longer entry is a whole game, of which only the first moves are taken.
_LONGEST_BALLOT, _PLIES_OF_A_GAME = 16, 6
_TRIES = 20


async def draw_from(store: Store, collection: str, random: Random) -> Game | None:
    """None if no entry that was tried can be played on."""
    await (catalogue := catalogue_of(store)).catch_up()
    ids = (await search(catalogue, GameFilter(collection=collection))).ids
    for name in random.sample(ids, min(len(ids), _TRIES)):
        if saved := await store[GAMES].get(name):
            game = saved.game
            game = game.until(_PLIES_OF_A_GAME) if game.ply > _LONGEST_BALLOT else game
            if not game.outcome:
                return game
    return None
