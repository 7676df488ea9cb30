"""Keeping what the coach says in a game, so that a move is rated once."""

from __future__ import annotations

from shashki.coach import Assessment
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.verdicts import VERDICTS, Verdicts

MOST_GAMES = 20
_MOST_A_GAME = 100


def _read(stored: Verdicts) -> list[Assessment]:
    return [Assessment.from_dict(each) for each in stored.said]


async def verdicts_in(store: Store, game_id: str) -> list[Assessment]:
    """The oldest first."""
    return _read(await store[VERDICTS].get(game_id, _read) or Verdicts())


async def keep_verdict(store: Store, game_id: str, verdict: Assessment) -> None:
    if game_id not in await coached_games(store):
        await _make_room(store)
    marked = [each for each in await verdicts_in(store, game_id) if each.rating.is_marked]
    said = tuple(each.to_dict() for each in (*marked, verdict)[-_MOST_A_GAME:])
    store[VERDICTS].update(game_id, Verdicts(said, now()))


async def coached_games(store: Store) -> list[str]:
    """The ids of the games that have verdicts, the latest first."""
    await (kept := store[VERDICTS]).load()
    return sorted(kept.values, key=lambda game_id: -kept.values[game_id].updated)


async def _make_room(store: Store) -> None:
    for place, game_id in enumerate(await coached_games(store), 1):
        if place >= MOST_GAMES or not await store[GAMES].get(game_id):
            store[VERDICTS].update(game_id, None)
