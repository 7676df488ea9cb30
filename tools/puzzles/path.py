"""The starter path: fifty puzzles, easy to hard, with the three main themes in turn."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

LENGTH = 50
_THEMES = ("win-piece", "shot", "breakthrough", "shot")
_EASIEST, _HARDEST = 480, 1_600
_EASIEST_WITHOUT_A_CAPTURE = 1_100
_RATING_OF_A_PIECE = 20


def starter_path(entries: Sequence[dict[str, Any]], kept: Sequence[str]) -> list[str]:
    """The ids in order. Those of `kept` that still exist stay, so a player's path is not moved."""
    by_id = {entry["id"]: entry for entry in entries}
    chosen = {step: by_id[name] for step, name in enumerate(kept) if name in by_id}
    for step in range(LENGTH):
        theme = _THEMES[step % len(_THEMES)]
        aim = _EASIEST + (_HARDEST - _EASIEST) * step / (LENGTH - 1)
        fit = [
            entry
            for entry in entries
            if entry["themes"][0] == theme and "K" not in entry["fen"]
            if entry not in chosen.values()
        ]
        if step not in chosen and fit:
            chosen[step] = min(fit, key=lambda entry: abs(entry["rating"] - aim))
    return [entry["id"] for entry in sorted(chosen.values(), key=_place)]


def _place(entry: dict[str, Any]) -> int:
    """A beginner is lost on a crowded board, and where nothing is taken, so those come later."""
    captures = any(":" in move for move in entry["line"])
    crowd = _RATING_OF_A_PIECE * len(re.findall("[a-h][1-8]", entry["fen"]))
    return max(int(entry["rating"]) + crowd, 0 if captures else _EASIEST_WITHOUT_A_CAPTURE)
