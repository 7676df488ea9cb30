"""The player's preferences. They are kept where the page can read them before Python is up."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from shashki.store.backend import Report, Slots, StorageError, Trouble
from shashki.store.formats import DamagedError, TooNewError, decode, encode
from shashki.store.game import Mode
from shashki.store.setup import Setup

VERSION = 1
KEY = "shashki.settings"
SETTINGS_SET_ASIDE = f"{KEY}.damaged."
AUTO = "auto"
#: Each language under its own name.
LANGUAGES = {"ru": "Русский", "kk": "Қазақша", "en": "English"}
THEMES = (AUTO, "light", "dark")
LONGEST_NAME = 24


@dataclass(frozen=True)
class Settings:
    language: str = AUTO
    theme: str = AUTO
    sound: bool = True
    name: str = ""
    #: The strength of the matched level.
    matched: float = 0.5
    #: The last choices for a new game, by mode.
    setups: Mapping[str, Setup] = field(default_factory=dict)

    def setup(self, mode: Mode) -> Setup:
        return self.setups.get(mode.value, Setup())

    def language_among(self, wishes: list[str]) -> str:
        """The chosen language, or else the first of the browser's that the app speaks."""
        codes = (self.language, *(tag.split("-")[0] for tag in wishes))
        return next((code for code in codes if code in LANGUAGES), "en")

    def encode(self) -> str:
        setups = {mode: setup.fields() for mode, setup in self.setups.items()}
        return encode(VERSION, {**vars(self), "setups": setups})

    @classmethod
    def decode(cls, text: str) -> Settings:
        fields = decode(text, VERSION)
        setups = fields.part("setups")
        return cls(
            language=fields.choice("language", (AUTO, *LANGUAGES)),
            theme=fields.choice("theme", THEMES),
            sound=fields.get("sound", bool),
            name=fields.get("name", str)[:LONGEST_NAME],
            matched=fields.get("matched", float),
            setups={mode: Setup.read(setups.part(mode)) for mode in setups.data},
        )


class SettingsStore:
    def __init__(self, slots: Slots, report: Report) -> None:
        self._slots, self._report = slots, report
        self._seen: str | None = None
        self._writable = True
        self.current = Settings()
        self.reload()

    def reload(self) -> None:
        """Take in what another tab has changed."""
        try:
            text = self._slots.get(KEY)
            if text is not None and text != self._seen:
                self._seen, self._writable = text, False
                self._take(text)
        except StorageError as error:
            self._report(error.trouble)

    def update(self, **changes: Any) -> None:
        self.reload()
        self.current = replace(self.current, **changes)
        try:
            if self._writable:
                self._write()
        except StorageError as error:
            self._report(error.trouble)

    def _take(self, text: str) -> None:
        try:
            self.current = Settings.decode(text)
        except TooNewError:
            self._report(Trouble.TOO_NEW)
            return
        except DamagedError:
            self._report(Trouble.DAMAGED)
            self._slots.set(f"{SETTINGS_SET_ASIDE}{time.time_ns()}", text)
            self._write()
        self._writable = True

    def _write(self) -> None:
        text = self.current.encode()
        self._slots.set(KEY, text)
        self._seen = text
