"""The choices for a game against the computer that an address can make."""

from __future__ import annotations

from collections.abc import Mapping

from shashki.store.records.games.record import LEVELS, LONGEST_TAG, MATCHED
from shashki.typed_text import clean_line

#: By its own name or, as in `shashki hub`, by its place on the ladder.
_LEVELS = {name: name for name in (*LEVELS, MATCHED)} | {
    f"rung-{number}": name for number, name in enumerate(LEVELS, 1)
}


def linked_choices(query: Mapping[str, str]) -> dict[str, str | None]:
    """Fields of a `Setup`. A link to an opponent is for an ordinary game, unless it says `spar`.

    >>> linked_choices({"level": "rung-8"}), linked_choices({"level": "?", "spar": " Ким "})
    ({'level': 'strong', 'sparring': None}, {'sparring': 'Ким'})
    """
    choices: dict[str, str | None] = {}
    if level := _LEVELS.get(query.get("level", "").lower()):
        choices = {"level": level, "sparring": None}
    if "spar" in query:
        choices["sparring"] = clean_line(query["spar"], LONGEST_TAG)
    return choices
