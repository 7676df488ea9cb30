"""Keeping what the coach says in games and reviews, so that a move is rated once."""

from __future__ import annotations

from dataclasses import replace

from shashki.coach import Assessment, Rating, Review
from shashki.notation import write_fen
from shashki.rules import Game, Variant
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES
from shashki.store.records.verdicts import VERDICTS, Verdicts

MOST_GAMES = 20
_MOST_A_GAME = 100
#: With a variant's name, the id of what the reviews that the player has opened say.
_REVIEWED = "reviewed-"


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


async def keep_reviewed(store: Store, variant: Variant, review: Review) -> None:
    """This review's verdicts, after those on the marked moves of earlier reviews."""
    name = _REVIEWED + variant.name
    new = [move for move in review.moves if move.rating is not Rating.FORCED][-_MOST_A_GAME:]
    again = {(move.best.fen, move.move) for move in new}
    old = await verdicts_in(store, name)
    marked = [m for m in old if m.rating.is_marked and (m.best.fen, m.move) not in again]
    if (said := [*marked[-_MOST_A_GAME:], *new]) != old:
        store[VERDICTS].update(name, Verdicts(tuple(each.to_dict() for each in said), now()))


async def earlier_verdict(store: Store, game: Game, move: str) -> Assessment | None:
    """What a review, or else a coached game, has said of this move in this position.

    A search of its own might rate the move otherwise, having seen less far or further.
    """
    if game.position.kings:
        # The draw counts, and so the verdict, depend on the way to the position.
        return None
    fen, reviewed = write_fen(game.position), _REVIEWED + game.variant.name
    for name in (reviewed, *await coached_games(store)):
        kept = store[VERDICTS].values.get(name, Verdicts())
        if not any(each.get("move") == move for each in kept.said):
            continue
        said = reversed(await verdicts_in(store, name))
        if found := next((m for m in said if (m.best.fen, m.move) == (fen, move)), None):
            saved = None if name == reviewed else await store[GAMES].get(name)
            if name == reviewed or (saved and saved.moves.variant is game.variant):
                return replace(found, ply=game.ply + 1)
    return None


async def coached_games(store: Store) -> list[str]:
    """The ids of the games that have verdicts, the latest first."""
    await (kept := store[VERDICTS]).load()
    games = (name for name in kept.values if not name.startswith(_REVIEWED))
    return sorted(games, key=lambda game_id: -kept.values[game_id].updated)


async def _make_room(store: Store) -> None:
    for place, game_id in enumerate(await coached_games(store), 1):
        if place >= MOST_GAMES or not await store[GAMES].get(game_id):
            store[VERDICTS].update(game_id, None)
