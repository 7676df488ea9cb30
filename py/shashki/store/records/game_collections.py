"""Collections: each is the games of one imported file. A game names those that it is in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from shashki.serialise import Count, between
from shashki.store.core.ids import Time
from shashki.store.core.kind import Format, Kind, merge_field
from shashki.typed_text import clean_line

LONGEST_TITLE = 80


@dataclass(frozen=True)
class GameCollection:
    #: Empty for pasted text.
    title: Annotated[str, partial(clean_line, longest=LONGEST_TITLE)]
    created: Time
    #: How many of the file's games have been read, and what share of it. 1 once it is all read.
    read: Count = 0
    progress: Annotated[float, between(0, 1)] = 0.0


def _merge(
    base: GameCollection | None, new: GameCollection, stored: GameCollection
) -> GameCollection:
    title = merge_field(base and base.title, new.title, stored.title, stored.title)
    return replace(max(stored, new, key=lambda each: each.progress), title=title)


COLLECTIONS = Kind[GameCollection]("collections/", Format(GameCollection), _merge)
