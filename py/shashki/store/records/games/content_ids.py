"""Ids that follow from what a game is, so that the same game is never stored twice."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256

from shashki.serialise import Json, to_json
from shashki.store.records.games.record import GameRecord

#: Tags that only repeat another field, and that writing PDN adds or changes.
_DERIVED_TAGS = ("Result", "GameType", "FEN", "Draws")


def _digest(*parts: object) -> str:
    return sha256(to_json(parts, ascii_only=True).encode()).hexdigest()[:20]


def content_digest(moves: Json, result: str, tags: Mapping[str, str]) -> str:
    words = sorted((tag, text.split()) for tag, text in tags.items() if tag not in _DERIVED_TAGS)
    return _digest(*(moves[name] for name in ("variant", "draws", "fen", "texts")), result, words)


def content_id(saved: GameRecord, occurrence: int = 1) -> str:
    """From the tags, moves and result, but not the notes. One file may hold such a game twice."""
    game_id = saved.mode.value[0] + content_digest(vars(saved.moves), saved.result, saved.tags)
    return game_id if occurrence == 1 else f"{game_id}-{occurrence}"


def is_as_imported(saved: GameRecord) -> bool:
    """Whether its tags, moves and result are still those that gave it its id."""
    return not saved.mode.played and saved.id.partition("-")[0] == content_id(saved)


def round_id(room: str, number: int) -> str:
    return f"r{_digest(room, number)}"


def round_alias(saved: GameRecord) -> str:
    """Version 1 did not note a round's room, so its rounds are known by their moves."""
    return f"r{_digest(saved.moves.fen, saved.moves.texts, saved.result, saved.player)}"
