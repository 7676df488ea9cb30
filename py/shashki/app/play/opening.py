"""Which game a visit to a play route opens."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from shashki.notation import parse_fen
from shashki.rules import VARIANTS, Position
from shashki.store.core.store import Store
from shashki.store.records.games.kind import GAMES, find_game, unfinished_games
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.settings import Settings


class UnknownVariantError(ValueError):
    """A link names a variant that is not played here."""


def linked_position(query: Mapping[str, str]) -> Position | None:
    """The position of `?fen=…&variant=…`. Raises `NotationError` or `UnknownVariantError`."""
    name = query.get("variant") or "russian"
    if name.lower() not in VARIANTS:
        raise UnknownVariantError(name[:40])
    variant = VARIANTS[name.lower()]
    if "fen" in query:
        return parse_fen(query["fen"], variant)
    return Position.start(variant) if "variant" in query else None


async def game_to_open(
    store: Store,
    settings: Settings,
    mode: Mode,
    position: Position | None,
    wanted: str,
    choices: Mapping[str, Any] | None = None,
) -> GameRecord:
    """A game from the linked position, the wanted game, the unfinished one or a new one.

    A link's `choices`, which are fields of `Setup`, start a game unless one is wanted.
    """
    setup = replace(settings.setup(mode), **choices or {})
    if position:
        # It has no clock. Against the computer the player moves first.
        setup = replace(setup.playing(position.turn), clock=None)
    elif wanted or not choices:
        resumed = await game_to_resume(store, mode, wanted)
        return resumed or setup.new_game(mode, settings.matched)
    saved = setup.new_game(mode, settings.matched, position)
    store[GAMES].put(saved.id, saved)
    return saved


async def game_to_resume(store: Store, mode: Mode, wanted: str) -> GameRecord | None:
    """The game with the id `wanted`, or else the latest unfinished one."""
    saved = await find_game(store, wanted)
    if saved and saved.mode is mode:
        return saved
    return next((saved for saved in await unfinished_games(store) if saved.mode is mode), None)
