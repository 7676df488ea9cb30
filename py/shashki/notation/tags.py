"""The tags that change how a game is read: its variant, its draws and its result."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from shashki.notation.errors import UnknownGameTypeError, quoted
from shashki.notation.squares import plain
from shashki.rules import GIVEAWAY, RUSSIAN, VARIANTS, Draws, Variant

#: White won, Black won, a draw, or not known.
Result = Literal["1-0", "0-1", "1/2-1/2", "*"]

_RESULTS: dict[str, Result] = {
    "1-0": "1-0",
    "2-0": "1-0",
    "0-1": "0-1",
    "0-2": "0-1",
    "1/2-1/2": "1/2-1/2",
    "½-½": "1/2-1/2",
    "0.5-0.5": "1/2-1/2",
    "0,5-0,5": "1/2-1/2",
    "1-1": "1/2-1/2",
}
_TWO_POINT_RESULTS = {"1-0": "2-0", "0-1": "0-2", "1/2-1/2": "1-1"}

_KNOWN_TAGS = (
    "Event Site Date Round White Black Result GameType FEN SetUp Variant Draws PlyCount "
    "Termination TimeControl Annotator Opening WhiteElo BlackElo WhiteRating BlackRating"
)
_TAG_NAMES = {name.lower(): name for name in _KNOWN_TAGS.split()}

#: PDN has no GameType for giveaway. "Antidraughts" is left out: it is played on 10×10.
_GIVEAWAY_NAMES = re.compile(
    r"(russian|русские)?"
    r"(giveaway|poddavki|losing|losers|suicide|reverse|поддавки|обратные(русские)?)"
    r"(draughts|checkers|шашки)?"
)

_OTHER_GAMES = {
    "0": "chess",
    "1": "Chinese chess",
    "21": "English draughts",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
    "50": "Othello",
}


@lru_cache(maxsize=64)
def tag_name(written: str) -> str:
    """
    >>> tag_name("gametype"), tag_name("myTag")
    ('GameType', 'MyTag')
    """
    # The capital of a few letters is a letter and a mark, which no tag's name may hold.
    name = written[:1].upper() + written[1:]
    return _TAG_NAMES.get(written.lower(), name if len(name) == len(written) else written)


def read_result(text: str) -> Result:
    """A score in any usual form. Any other, such as `4-6`, names no winner."""
    return _RESULTS.get(plain(text).replace(":", "-"), "*")


def write_result(result: Result, variant: Variant) -> str:
    """PDN scores a win as two points on the hundred-square board."""
    return _TWO_POINT_RESULTS.get(result, result) if variant.board.numeric else result


def read_draws(tags: Mapping[str, str]) -> Draws:
    return Draws.CASUAL if tags.get("Draws", "").lower() == Draws.CASUAL.value else Draws.OFFICIAL


def names_giveaway(tags: Mapping[str, str]) -> bool:
    """
    >>> names_giveaway({"Variant": "Give-away"}), names_giveaway({"Variant": "Обратные шашки"})
    (True, True)
    """
    return bool(_GIVEAWAY_NAMES.fullmatch(re.sub(r"[\W_]", "", tags.get("Variant", "").lower())))


def stated_corner(tags: Mapping[str, str]) -> int | None:
    """Where a GameType puts square 1, as White sees the board, if that is not the top left.

    >>> stated_corner({"GameType": "26,W,8,8,N0,0"}), stated_corner({"GameType": "20,B,10,10,N1,0"})
    (0, None)
    """
    match = re.search(
        r"(?i),\s*([WB])\s*,\s*\d+\s*,\s*\d+\s*,\s*[NS]([0-3])", tags.get("GameType", "")[:60]
    )
    corner = match and (int(match[2]) if match[1] in "Ww" else 3 - int(match[2]))
    return None if corner == 2 else corner


def stated_variant(tags: Mapping[str, str]) -> Variant | None:
    """The variant that the tags name, if they name any; or `UnknownGameTypeError`."""
    game_type = tags.get("GameType", "")
    if game_type in ("", "?"):
        return GIVEAWAY if names_giveaway(tags) else VARIANTS.get(tags.get("Variant", "").lower())
    number, *details = re.split(r"\s*[,;]\s*", game_type)
    for variant in VARIANTS.values():
        own_number, _, *size = variant.game_type.split(",")[:4]
        if number.lower() in (own_number, variant.name) and details[1:3] in ([], size):
            return GIVEAWAY if variant is RUSSIAN and names_giveaway(tags) else variant
    name = _OTHER_GAMES.get(number)
    what = f"{number} ({name})" if name else quoted(game_type)
    message = f"GameType {what} is not played here: only Russian, International and Brazilian are"
    raise UnknownGameTypeError("unknown-game-type", message, what)
