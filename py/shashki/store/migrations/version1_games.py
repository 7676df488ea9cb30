"""Games as version 1 kept them, in storage and in backups, turned into changes to today's records.

A played game was at `games/<id>`. Any other, and the notes on a played one, was at `studies/<id>`.
"""

from __future__ import annotations

import itertools
import re
import zlib
from dataclasses import dataclass, replace
from typing import Any, Literal

from shashki.notation import PdnGame, write_pdn
from shashki.notation.pdn_reading import read_pdn
from shashki.rules import Color
from shashki.serialise import DamagedError, parse_object
from shashki.store.core.commit import Change
from shashki.store.core.ids import Time
from shashki.store.core.indexing import id_in
from shashki.store.core.kind import INDEX, Format
from shashki.store.core.store import Store
from shashki.store.migrations.version1_keys import STUDIES
from shashki.store.records.games.content_ids import content_id, round_alias
from shashki.store.records.games.kind import ALIASES, GAMES, Alias
from shashki.store.records.games.notes import from_pdn, tree_of, united, with_tree
from shashki.store.records.games.record import LAST_NUMBER, GameRecord, Mode

_LONGEST_RECOVERED = 300


@dataclass(frozen=True)
class _Study:
    id: str
    kind: Literal["imported", "analysed", "notes"]
    side: Color | None
    #: Of an imported game's PDN as it arrived.
    fingerprint: str
    started: Time
    updated: Time
    pdn: str


_STUDY = Format[_Study](_Study)


def is_legacy(key: str, text: str) -> bool:
    """Raises `DamagedError`."""
    is_game = key.startswith(GAMES.prefix)
    return key.startswith(STUDIES) or (is_game and parse_object(text).get("version") == 1)


class Converter:
    """Commit each batch of games before converting the studies that follow it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._orders: dict[str, str] | None = None

    async def changes(self, key: str, text: str, *, unfinished: bool) -> list[Change[Any]]:
        """The game's change, then its aliases. Raises `DamagedError` or `TooNewError`."""
        old_id = key.partition("/")[2]
        if key.startswith(STUDIES):
            change = await self._study(old_id, text)
        else:
            saved = GAMES.read(old_id, text).with_play(resumable=unfinished)
            change = Change(GAMES, saved.id, saved)
        aliases = [old_id] if change.id != old_id else []
        if change.value and change.value.mode is Mode.FRIEND:
            aliases.append(round_alias(change.value))
        return [change, *(Change(ALIASES, alias, Alias(change.id)) for alias in aliases)]

    async def _study(self, old_id: str, text: str) -> Change[GameRecord]:
        study = _STUDY.decode(text)
        try:
            game = next(read_pdn(study.pdn))
        except ValueError as error:
            raise DamagedError(str(error)) from error
        if game.error or study.id != old_id or not re.fullmatch(r"[\w-]{1,70}", old_id, re.ASCII):
            raise DamagedError(str(game.error or "the record is not under its own id"))
        saved = replace(from_pdn(game, Mode.ANALYSED), player=study.side, updated=study.updated)
        saved = replace(saved, id=old_id, created=study.started)
        if study.kind == "imported":
            saved = await self._imported(study, game, saved)
        elif study.kind == "notes" and (played := await self._store[GAMES].get(old_id)):
            return _with_notes(played, saved, game)
        return Change(GAMES, saved.id, saved)

    async def _imported(self, study: _Study, game: PdnGame, saved: GameRecord) -> GameRecord:
        saved = replace(saved, mode=Mode.IMPORTED)
        if re.fullmatch("0[0-9a-f]{25}", study.id):
            # The id was the import's time, eight random digits, and a falling number.
            number = LAST_NUMBER - int(study.id[20:], 16)
            saved = replace(saved, created=int(study.id[:12], 16), number=number)
            saved = replace(saved, own=study.updated != study.started or bool(study.side))
        if study.updated != study.started:
            saved = _as_imported(saved, game, study.fingerprint)
        if self._orders is None:
            keys = await self._store.backend.keys(f"{INDEX}games/{Mode.IMPORTED.value}/")
            self._orders = {id_in(key): key.split("/")[-2] for key in keys}
        for occurrence in itertools.count(1):
            game_id = content_id(saved, occurrence)
            order = self._orders.setdefault(game_id, saved.order)
            # Alike games of one file stay apart. Those of two imports are one game.
            if order == saved.order or order[:12] != saved.order[:12]:
                break
        return replace(saved, id=game_id)


def _with_notes(played: GameRecord, notes: GameRecord, game: PdnGame) -> Change[GameRecord]:
    if played.game.start != game.root.position:
        return Change(GAMES, notes.id, notes)
    if not notes.notes and played.moves.continues(notes.moves):
        return Change(GAMES, played.id, played, played)
    # The notes' main line may have been cut or replaced, so they are added to the game's own.
    return Change(GAMES, played.id, with_tree(played, united(tree_of(played), game.root)), played)


def _as_imported(saved: GameRecord, game: PdnGame, fingerprint: str) -> GameRecord:
    """Moves tried at a game's end joined it. The fingerprint shows where a bare one ended."""
    line = game.game()
    for plies in reversed(range(min(line.ply, _LONGEST_RECOVERED))):
        bare = replace(game, root=PdnGame.from_game(line.until(plies)).root)
        data = write_pdn(bare).encode(errors="replace")
        if f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}" == fingerprint:
            moves = replace(saved.moves, texts=saved.moves.texts[:plies])
            return with_tree(replace(saved, moves=moves), game.root)
    return saved
