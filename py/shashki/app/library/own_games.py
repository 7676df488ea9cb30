"""Recognises one of the player's own games when its PDN or its link is opened."""

from __future__ import annotations

import itertools
from contextlib import suppress
from dataclasses import replace

from shashki.rules import Color
from shashki.store.core.backend import StorageError
from shashki.store.core.store import Store
from shashki.store.records.games.content_ids import content_id, is_as_imported
from shashki.store.records.games.kind import GAMES, game_rows
from shashki.store.records.games.marking import own_imported_keys
from shashki.store.records.games.notes import OWN_EVENT, as_pdn, tree_of, united, with_tree
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.games.replaced import outdated_among, pruned
from shashki.store.records.games.row import PLAYED, UNFINISHED
from shashki.store.records.settings import SETTINGS

#: What an export calls a player who has no name, in each language.
STAND_IN_NAMES = {"You", "White", "Black", "Вы", "Белые", "Чёрные", "Сіз", "Ақтар", "Қаралар"}


def _has_players(own: GameRecord, arrived: GameRecord, own_name: str) -> bool:
    def fits(side: Color) -> bool:
        if name := own.name(side):
            return arrived.name(side) == name
        is_computer = bool(own.play.computer) and side is not own.player
        return is_computer or arrived.name(side) in (*STAND_IN_NAMES, own_name)

    return all(map(fits, Color))


def _nameless_id(saved: GameRecord) -> str:
    """A played game's PDN names its players in the language of the moment."""
    tags = as_pdn(saved, ("", "")).tags if saved.mode.played else saved.tags
    nameless = {name: text for name, text in tags.items() if name not in ("White", "Black")}
    return content_id(replace(saved, mode=Mode.IMPORTED, tags=nameless))


class OwnGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: The played games by `_nameless_id`. Each date is read once.
        self._played: dict[str, list[GameRecord]] = {}
        self._unread: dict[str, list[str]] | None = None
        self._described: dict[str, list[str]] | None = None

    async def may_have(self, game_id: str, event: str) -> bool:
        """Whether `take` is worth calling for a game with this id and this Event tag."""
        return event == OWN_EVENT or game_id in await self._described_games()

    async def take(self, arrived: GameRecord) -> tuple[GameRecord, GameRecord] | None:
        """The own game with the arrival's notes added, and as it was. Each is given once."""
        twins = (await self._described_games()).get(content_id(arrived))
        game_id = twins.pop(0) if twins else await self._take_played(arrived)
        if not (game_id and (own := await self._store[GAMES].get(game_id))):
            return None
        if arrived.notes in ("", own.notes):
            return own, own
        notes = pruned(tree_of(arrived), outdated_among([own]))
        return with_tree(own, united(tree_of(own), notes)), own

    async def _described_games(self) -> dict[str, list[str]]:
        """The recorded and the corrected games, under the ids that their PDN would get."""
        if self._described is None:
            self._described, store = {}, self._store
            await store.settled()
            ids = [row.id async for row in game_rows(store, Mode.ANALYSED.value) if row.plies]
            with suppress(StorageError):
                ids += [key.removeprefix(GAMES.prefix) for key in await own_imported_keys(store)]
                for own in (await store[GAMES].read_many(ids)).values():
                    if own.mode is Mode.ANALYSED or not is_as_imported(own):
                        exported = content_id(replace(own, mode=Mode.IMPORTED))
                        self._described.setdefault(exported, []).append(own.id)
        return self._described

    async def _take_played(self, arrived: GameRecord) -> str:
        if arrived.tags.get("Event") == OWN_EVENT:
            await self._read_played(arrived.tags.get("Date", ""))
            for own in (twins := self._played.get(_nameless_id(arrived), [])):
                settings = await self._store[SETTINGS].get("")
                if _has_players(own, arrived, settings.name if settings else ""):
                    twins.remove(own)
                    return own.id
        return ""

    async def _read_played(self, date: str) -> None:
        if self._unread is None:
            self._unread = {}
            for group in (UNFINISHED, PLAYED):
                async for row in game_rows(self._store, group):
                    self._unread.setdefault(row.date, []).append(row.id)
        for game_id in self._unread.pop(date, ()):
            if own := await self._store[GAMES].get(game_id):
                self._played.setdefault(_nameless_id(own), []).append(own)


async def add_analysis(store: Store, saved: GameRecord) -> GameRecord:
    """A new analysis, unless one that began alike is still untouched."""
    for occurrence in itertools.count(1):
        game_id = content_id(saved, occurrence)
        if not (here := await store[GAMES].get(game_id)):
            break
        if (here.moves, here.notes, here.tags) == (saved.moves, saved.notes, saved.tags):
            return here
    saved = replace(saved, id=game_id)
    store[GAMES].put(game_id, saved)
    return saved
