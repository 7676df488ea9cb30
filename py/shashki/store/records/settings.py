"""The player's preferences."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Literal

from shashki.serialise import Json, members
from shashki.store.core.kind import Format, Kind, merge_field
from shashki.store.core.store import Store
from shashki.store.records.games.record import Mode
from shashki.store.records.setup import Setup
from shashki.typed_text import clean_line

AUTO: Literal["auto"] = "auto"
#: Each language under its own name.
LANGUAGES = {"ru": "Русский", "kk": "Қазақша", "en": "English"}
LONGEST_NAME = 24
BoardStyle = Literal["walnut", "steppe", "sky", "contrast"]
PieceStyle = Literal["wood", "red", "contrast"]
#: Empty until the player has said.
Experience = Literal["", "new", "rules", "club"]
Difficulty = Literal["easier", "normal", "harder", "hardest"]


def _language(code: str) -> str:
    if code not in (AUTO, *LANGUAGES):
        raise ValueError("an unknown language")
    return code


@dataclass(frozen=True)
class Settings:
    language: Annotated[str, _language] = AUTO
    theme: Literal["auto", "light", "dark"] = AUTO
    sound: bool = True
    name: Annotated[str, partial(clean_line, longest=LONGEST_NAME)] = ""
    #: The strength of the matched level.
    matched: float = 0.5
    #: The last choices for a new game, by mode.
    setups: dict[str, Setup] = field(default_factory=dict)
    premoves: bool = True
    #: Whether a capture that is the only legal move is played for the player.
    auto_capture: bool = False
    board: BoardStyle = "walnut"
    pieces: PieceStyle = "wood"
    large_coordinates: bool = False
    experience: Experience = ""
    puzzle_difficulty: Difficulty = "normal"
    #: Whether lists show `cd4` for `c3-d4`.
    short_moves: bool = False
    #: Whether the ladder's opponents say anything.
    remarks: bool = True
    #: Whether lessons, tasks and the coach are read aloud without being asked.
    read_aloud: bool = False

    def setup(self, mode: Mode) -> Setup:
        return self.setups.get(mode.value, Setup())

    def language_among(self, wishes: list[str]) -> str:
        """The chosen language, or else the first of the browser's that the app speaks."""
        codes = (self.language, *(tag.split("-")[0] for tag in wishes))
        return next((code for code in codes if code in LANGUAGES), "en")


def _merge(base: Settings | None, new: Settings, stored: Settings) -> Settings:
    """Setting by setting. A backup fills in only what has not been chosen on this device."""
    winner, loser = (new, stored) if base else (stored, new)
    both = members(winner) | {"setups": loser.setups | winner.setups}
    return Settings(
        **{
            name: merge_field(before, getattr(new, name), getattr(stored, name), both[name])
            for name, before in members(base or Settings()).items()
        }
    )


def _adding(*names: str) -> Callable[[Json], Json]:
    return lambda old: old | {name: getattr(Settings, name) for name in names}


_MIGRATIONS = {
    1: _adding("premoves", "auto_capture"),
    2: _adding("board", "pieces", "large_coordinates", "experience", "puzzle_difficulty"),
    3: _adding("short_moves"),
    4: _adding("remarks", "read_aloud"),
}
SETTINGS = Kind[Settings]("settings", Format(Settings, _MIGRATIONS), _merge, local=True)


class LiveSettings:
    """`changed` is called when another tab or a restored backup has changed them."""

    def __init__(self, store: Store, changed: Callable[[], None]) -> None:
        self._collection = store[SETTINGS]
        self._record = self._collection.open("", Settings(), changed)

    @property
    def current(self) -> Settings:
        return self._record.value

    async def load(self) -> None:
        self._record.value = await self._collection.get("") or self.current

    def update(self, **changes: Any) -> None:
        self._record.change(replace(self.current, **changes))

    def keep_setup(self, mode: Mode, setup: Setup) -> None:
        self.update(setups=self.current.setups | {mode.value: setup})
