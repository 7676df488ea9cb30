"""The `Kind` of games, with its index and migrations, and looking a game up."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass

from shashki.serialise import Json, from_data
from shashki.store.core import indexing
from shashki.store.core.backend import StorageError
from shashki.store.core.ids import is_ahead
from shashki.store.core.kind import Format, Index, Kind
from shashki.store.core.store import Store
from shashki.store.records.games.content_ids import content_digest
from shashki.store.records.games.merge import merge_games
from shashki.store.records.games.notes import tree_of
from shashki.store.records.games.record import GameRecord, Mode, name_tags
from shashki.store.records.games.row import UNFINISHED, GameRow, row_of


def _from_version_1(old: Json) -> Json:
    """Whether it is resumable was kept under a key of its own, which its migration reads."""
    play = {name: old.get(name) for name in ("computer", "clock", "stopped", "ratings")}
    return old | {
        "moves": old | {"texts": old["moves"]},
        "tags": name_tags(*old["names"]),
        "play": play | {"resumable": False},
        "notes": "",
        "first_move": 1,
        "created": old["started"],
        "number": 0,
    }


def _from_version_3(old: Json) -> Json:
    """An imported game is own if it was pasted first, corrected, claimed or reviewed."""
    if old["mode"] != Mode.IMPORTED.value or old.get("player") or old.get("review"):
        return old | {"own": True}
    # Imports of version 1 made no collection, but numbered their games. A file's games are dated
    # from the start of its import, and a pasted game from the moment at which it was made.
    is_pasted = not old["number"] and (
        not old["collections"] or old["updated"] - old["created"] < 2
    )
    digest = content_digest(old["moves"], old["result"], from_data(dict[str, str], old["tags"]))
    return old | {"own": is_pasted or digest not in old["id"]}


def _check(saved: GameRecord) -> None:
    play, plies = saved.play, saved.game.ply
    if not re.fullmatch(r"[\w~-]{1,80}", saved.id, re.ASCII):
        raise ValueError("not an id")
    if not all(re.fullmatch(r"\w+", name) for name in saved.tags):
        raise ValueError("not a tag")
    if (play.clock and len(play.clock.marks) != plies) or len(play.ratings) > plies:
        raise ValueError("the clock or the ratings do not match the moves")
    if saved.mode in (Mode.COMPUTER, Mode.COACH) and not (play.computer and saved.player):
        raise ValueError("the players are not known")
    if play.stopped and saved.result == "*":
        raise ValueError("the game was stopped without a result")
    if play.conceded is not None and not (play.computer and 0 <= play.conceded <= plies):
        raise ValueError("the computer cannot have resigned there")
    if saved.notes:
        tree_of(saved)


@dataclass(frozen=True)
class Alias:
    """Another id by which a game is known, such as the one that version 1 gave it."""

    game: str


GAME_ROWS = Index("games/", Format[GameRow](GameRow), bulk=("i", "imported/"))
GAMES = Kind[GameRecord](
    "games/",
    Format(
        GameRecord,
        {1: _from_version_1, 2: lambda old: old | {"collections": []}, 3: _from_version_3},
    ),
    merge_games,
    _check,
    row_of,
    GAME_ROWS,
    catalogued=lambda game: (game.moves, game.result, game.tags, game.player, game.collections),
    marked=lambda game: game.own and game.mode is Mode.IMPORTED,
)
#: What the keys of imported games begin with.
IMPORTED = f"{GAMES.prefix}i"
ALIASES = Kind[Alias]("aliases/", Format(Alias))


async def game_rows(store: Store, group: str) -> AsyncIterator[GameRow]:
    """One group of the index, newest first. A fault of storage is reported, and ends it."""
    try:
        async for row in indexing.rows(store[GAMES], GAME_ROWS, f"{group}/"):
            yield row
    except StorageError as error:
        store.failed(error)


async def find_game(store: Store, game_id: str) -> GameRecord | None:
    if not game_id:
        return None
    if saved := await store[GAMES].get(game_id):
        return saved
    alias = await store[ALIASES].get(game_id)
    return await store[GAMES].get(alias.game) if alias else None


async def unfinished_games(store: Store) -> list[GameRecord]:
    """The games to continue, the one last played first."""
    games = [await store[GAMES].get(row.id) async for row in game_rows(store, UNFINISHED)]
    return sorted(filter(None, games), key=_recency, reverse=True)


def _recency(saved: GameRecord) -> tuple[bool, int, str]:
    """A game that is dated ahead was played before the clock was set back."""
    return not is_ahead(saved.updated), saved.updated, saved.id
