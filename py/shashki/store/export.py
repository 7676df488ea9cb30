"""A saved game as PDN."""

from __future__ import annotations

import time

from shashki.notation import PdnGame
from shashki.store.game import SavedGame


def as_pdn(saved: SavedGame, white: str, black: str) -> PdnGame:
    tags = {
        "Event": "Shashki",
        "Date": time.strftime("%Y.%m.%d", time.localtime(saved.started / 1000)),
        "White": white,
        "Black": black,
        "Result": saved.result.text if saved.result else "*",
    }
    if saved.clock:
        tags["TimeControl"] = f"{saved.clock.base}+{saved.clock.increment}"
    return PdnGame.from_game(saved.game, tags)
