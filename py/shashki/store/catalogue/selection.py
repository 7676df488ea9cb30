"""Which games of a shard a search asks for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from operator import or_
from typing import Literal

from shashki.store.catalogue.facts import GameKind
from shashki.store.catalogue.names import folded, is_named, longest_word
from shashki.store.catalogue.shard import Shard
from shashki.store.records.games.record import Mode

Category = Literal["all", "played", "imported", "analysed"]
#: The words that the list shows for a value of the column "kind" or "opening".
Describe = Callable[[str, str], str]

_RESULTS = {"1-0": "1-0", "2-0": "1-0", "0-1": "0-1", "0-2": "0-1"}
_RESULTS |= dict.fromkeys(("½-½", "1/2-1/2", "1-1", "0.5-0.5", "0,5-0,5"), "1/2-1/2")
_TEXT_COLUMNS = ("event", "date", "other")


@dataclass(frozen=True)
class GameFilter:
    """Whatever is empty or 0 lets every game through."""

    category: Category = "all"
    #: Words, each of which may be in any field.
    text: str = ""
    player: str = ""
    #: Whether the player is the user.
    mine: bool = False
    #: The player's colour.
    side: Literal["", "white", "black"] = ""
    event: str = ""
    first_year: int = 0
    last_year: int = 0
    result: Literal["", "1-0", "1/2-1/2", "0-1"] = ""
    opening: str = ""
    collection: str = ""

    @property
    def has_fields(self) -> bool:
        return replace(self, category="all", text="", side="") != GameFilter()

    @cached_property
    def terms(self) -> list[str]:
        """The text's words. Initials stay with their surname.

        >>> GameFilter(text="Блиндер Б.М. — С. Миротин, 1–0").terms
        ['блиндер б м', 'с миротин', '1-0']
        """
        text = re.sub(r"[‐-―−]", "-", folded(self.text))
        terms: list[str] = []
        for part in re.split(r"\s-\s|;|,(?!\d)", text):
            words = re.sub(r"(?<=[^\W\d])\.", " ", part).split()
            # Initials stand either before every surname of a part, or after.
            shape = "".join("i" if len(w) == 1 and w.isalpha() else "w" for w in words)
            for group in re.finditer("i*w|i+" if shape[:1] == "i" else "wi*", shape):
                terms.append(" ".join(words[group.start() : group.end()]))
        return terms


def no_words(_column: str, _value: str) -> str:
    return ""


def select(shard: Shard, wanted: GameFilter, describe: Describe = no_words) -> int:
    """The mask of the games that pass."""
    tests = [partial(_of_kind, shard, wanted)]
    tests += [partial(_with_term, shard, term, describe) for term in wanted.terms]
    if wanted.player.strip() and not wanted.mine:
        tests.append(partial(_with_player, shard, wanted.player, wanted.side))
    if event := folded(wanted.event).strip():
        tests.append(partial(shard.containing, "event", event))
    if wanted.first_year or wanted.last_year:
        years = range(wanted.first_year, (wanted.last_year or 9999) + 1)
        tests.append(partial(shard.where, "date", lambda date: _year(date) in years))
    if wanted.opening:
        tests.append(partial(shard.where, "opening", wanted.opening.__eq__))
    if wanted.collection:
        tests.append(partial(shard.where, "collections", lambda c: wanted.collection in c.split()))
    mask = -1
    # The kind is the test that most games pass.
    for test in reversed(tests):
        if not (mask := mask & test()):
            break
    return mask


def _year(date: str) -> int:
    return int(found[0]) if (found := re.search(r"[0-9]{4}", date)) else -1


def _of_kind(shard: Shard, wanted: GameFilter) -> int:
    def holds(column: str) -> bool:
        kind = GameKind.of(column)
        return bool(
            column
            and wanted.category in ("all", "played" if Mode(kind.mode).played else kind.mode)
            and wanted.result in ("", kind.result)
            and (not wanted.mine or (kind.player and wanted.side in ("", kind.player)))
        )

    return shard.where("kind", holds)


def _with_player(shard: Shard, name: str, side: str = "", *, partly: bool = False) -> int:
    holds, word = partial(is_named, wanted=name, partly=partly), longest_word(name)
    sides = [side] if side else ["white", "black"]
    return reduce(or_, (shard.containing(column, word, holds) for column in sides))


def _with_term(shard: Shard, term: str, describe: Describe) -> int:
    if result := _RESULTS.get(term.replace(":", "-")):
        return shard.where("kind", lambda column: GameKind.of(column).result == result)
    masks = [shard.containing(column, term) for column in _TEXT_COLUMNS]
    if " " in term:
        masks.append(_with_player(shard, term, partly=True))
    else:
        masks += [shard.containing(column, term) for column in ("white", "black")]
    if re.fullmatch(r"(\d\d\.){1,2}\d{4}|\d{4}(-\d\d){1,2}", term):
        parts = re.split(r"[.-]", term)
        masks.append(shard.containing("date", ".".join(parts if "-" in term else parts[::-1])))
    for column in ("kind", "opening"):
        masks.append(shard.where(column, partial(_is_described, describe, column, term)))
    return reduce(or_, masks)


def _is_described(describe: Describe, column: str, term: str, value: str) -> bool:
    return bool(value) and term in folded(describe(column, value))
