"""What the list of games shows of each, read without replaying its moves."""

from __future__ import annotations

import time
from typing import NamedTuple, get_args

from shashki.notation import Result
from shashki.rules import VARIANTS, Color
from shashki.store import game
from shashki.store.formats import DamagedError, decode, encode
from shashki.store.game import LEVELS, MATCHED, Mode

VERSION = 1
IMPORTED, ANALYSED = "imported", "analysed"
_RESULTS = get_args(Result)
_TEXTS = ("id", "white", "black", "event", "date", "beginning", "other_tags", "fingerprint")


class Entry(NamedTuple):
    id: str
    #: `IMPORTED`, `ANALYSED`, or the value of a played game's `Mode`.
    kind: str
    variant: str
    result: str
    plies: int
    white: str
    black: str
    #: As PDN writes it: `1950.06.??`.
    date: str
    event: str = ""
    #: The first moves or the FEN, by which a game without names is recognised.
    beginning: str = ""
    other_tags: str = ""
    #: Of the game as it was imported.
    fingerprint: str = ""
    #: The computer's level and the player's side, in a played game that has them.
    level: str = ""
    player: Color | None = None

    @property
    def played(self) -> bool:
        return self.kind not in (IMPORTED, ANALYSED)

    @property
    def points(self) -> int | None:
        """The player's own result: 2 for a win, 1 for a draw and 0 for a loss."""
        if not self.player or self.result == "*":
            return None
        for_white = {"1-0": 2, "0-1": 0}.get(self.result, 1)
        return for_white if self.player is Color.WHITE else 2 - for_white

    def encode(self) -> str:
        names = (*_TEXTS, "kind", "variant", "result", "plies")
        return encode(VERSION, {name: getattr(self, name) for name in names})

    @classmethod
    def decode(cls, text: str) -> Entry:
        fields = decode(text, VERSION)
        return cls(
            kind=fields.choice("kind", (IMPORTED, ANALYSED)),
            variant=fields.choice("variant", VARIANTS),
            result=fields.choice("result", _RESULTS),
            plies=fields.get("plies", int),
            player=None,
            **{name: fields.get(name, str) for name in _TEXTS},
        )

    @classmethod
    def of_played(cls, text: str) -> Entry:
        """The entry for the stored text of a `SavedGame`."""
        fields = decode(text, game.VERSION)
        if len(names := fields.each("names", str)) != 2:
            raise DamagedError("a game has two names")
        level = ""
        if fields.has("computer"):
            level = fields.part("computer").choice("level", (*LEVELS, MATCHED))
        return cls(
            id=fields.get("id", str),
            kind=fields.member("mode", Mode).value,
            variant=fields.choice("variant", VARIANTS),
            result=fields.choice("result", _RESULTS),
            plies=len(fields.get("moves", list)),
            white=names[0],
            black=names[1],
            date=pdn_date(fields.get("started", int)),
            level=level,
            player=fields.member("player", Color) if fields.has("player") else None,
        )


def pdn_date(milliseconds: int) -> str:
    try:
        return time.strftime("%Y.%m.%d", time.localtime(milliseconds / 1000))
    except (OverflowError, OSError, ValueError) as error:
        raise DamagedError("the date is out of range") from error
