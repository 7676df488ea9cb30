"""Which game a visit to analysis opens, and where in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from shashki.app.analysis.analysis import is_blank
from shashki.app.analysis.link import linked_game
from shashki.app.analysis.paths import node_after, node_at, path_to
from shashki.app.library.own_games import OwnGames, add_analysis
from shashki.app.play.opening import linked_position
from shashki.app.routes import AppRoute
from shashki.notation import PdnGame, write_fen
from shashki.rules import Node, Position
from shashki.store.core.store import Store
from shashki.store.records.analysis import LAST, PLACE, Place
from shashki.store.records.games.content_ids import content_id
from shashki.store.records.games.kind import ALIASES, GAMES, Alias, find_game, game_rows
from shashki.store.records.games.merge import merge_games
from shashki.store.records.games.notes import from_pdn, tree_of
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.games.row import PLAYED

_MOST_DIGITS = 5


class MissingGameError(ValueError):
    """The address names a game that is not in this browser."""


async def asked_for(store: Store, query: Mapping[str, str]) -> tuple[GameRecord, Place] | None:
    """What the address asks for, if anything. Raises `ValueError` where it cannot be had."""
    if "game" in query or "round" in query:
        saved = await find_game(store, query.get("game", ""))
        if not (saved := saved or await _round(store, query.get("round", ""))):
            raise MissingGameError
        if saved.result == "*" and (helped := saved.with_help()) != saved:
            store[GAMES].put(saved.id, helped, saved)
            saved = helped
    elif "pdn" in query:
        saved = await keep_game(store, linked_game(query["pdn"]))
    elif position := linked_position(query):
        saved = await keep_analysis(store, PdnGame(Node(position)))
    else:
        return None
    place, ply = await _place_in(store, saved), query.get("ply", "")
    if ply.isascii() and ply.isdigit() and len(ply) <= _MOST_DIGITS:
        branch = node_at(tree_of(saved), (0,) * int(ply))
        place = replace(place, path=path_to(node_after(branch, query.get("then", "").split(","))))
    elif "at" in query:
        fens = [write_fen(position) for position in saved.game.positions]
        place = replace(place, path=(0,) * (fens.index(query["at"]) if query["at"] in fens else 0))
    elif "fen" in query:
        place = replace(place, path=())
    return saved, place


def address_of(saved: GameRecord, ply: int) -> str:
    """An empty board is not stored, so its address names only the variant."""
    if is_blank(saved):
        return AppRoute.ANALYSIS.address(variant=saved.moves.variant.name)
    return AppRoute.ANALYSIS.address(game=saved.id, ply=ply)


async def resumed(store: Store, game_id: str) -> tuple[GameRecord, Place]:
    """That game, or else the one last open, or else an empty board."""
    saved = await find_game(store, game_id)
    saved = saved or await find_game(store, (await store[PLACE].get(LAST) or Place()).game)
    saved = saved or from_pdn(PdnGame(Node(Position.start())), Mode.ANALYSED)
    return saved, await _place_in(store, saved)


async def keep_game(store: Store, game: PdnGame) -> GameRecord:
    """A pasted or linked game is imported. A bare position starts an analysis."""
    if not game.root.children:
        return await keep_analysis(store, game)
    saved = from_pdn(game, Mode.IMPORTED)
    if own := await OwnGames(store).take(saved):
        store[GAMES].put(own[0].id, *own)
        return own[0]
    saved = replace(saved, id=content_id(saved))
    if here := await store[GAMES].get(saved.id):
        saved = merge_games(None, saved, here) or here
    store[GAMES].put(saved.id, saved, here)
    return saved


async def keep_analysis(store: Store, game: PdnGame) -> GameRecord:
    """An empty board is not stored."""
    saved = from_pdn(game, Mode.ANALYSED)
    return saved if is_blank(saved) else await add_analysis(store, saved)


async def _round(store: Store, fen: str) -> GameRecord | None:
    """The latest game with a friend that ended in a position."""
    async for row in game_rows(store, PLAYED):
        saved = await store[GAMES].get(row.id) if fen and row.mode is Mode.FRIEND else None
        if saved and write_fen(saved.game.position) == fen:
            return saved
    return None


async def _place_in(store: Store, saved: GameRecord) -> Place:
    last = await store[PLACE].get(LAST) or Place()
    if last.game != saved.id and await store[ALIASES].get(last.game) != Alias(saved.id):
        last = replace(last, path=())
    return replace(last, game=saved.id)
