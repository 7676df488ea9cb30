"""Squares and moves as players say them, in the language in use."""

from __future__ import annotations

import re
from collections.abc import Iterable

from shashki.web.ui.i18n import pgettext

#: A trainer's note may have the Cyrillic letters that look like a, c and e.
_FILES = {letter: index for index, letter in enumerate("abcdefgh")} | {
    "\N{CYRILLIC SMALL LETTER A}": 0,
    "\N{CYRILLIC SMALL LETTER ES}": 2,
    "\N{CYRILLIC SMALL LETTER IE}": 4,
}
_FILE = f"[{''.join(_FILES)}]"
_SQUARE, _NUMBER, _SIGN = f"{_FILE}[1-8]", "(?:50|[1-4][0-9]|[1-9])", "[-–:x]"
_NOTATION = re.compile(
    rf"\b(?:{_SQUARE}(?:{_SIGN}{_SQUARE})*|[a-h]{{2}}[1-8]|{_NUMBER}(?:{_SIGN}{_NUMBER})+)\b"
)
_BOARD_SIZE = re.compile(r"\b(8|10)×\1\b")


def pronounced(lines: Iterable[str]) -> str:
    """The lines as sentences for a voice, which would read `c3:e5` in English or as a time."""
    sentences = [line + "." * (line[-1] not in ".!?:…") for line in lines if line]
    text = " ".join(sentences).replace("\N{WORD JOINER}", "")
    text = _BOARD_SIZE.sub(lambda size: _size(size[1]), text)
    return _NOTATION.sub(lambda found: _move(found[0]), text)


def _size(side: str) -> str:
    return pgettext("spoken", "{side} by {side}").format(side=side)


def _move(written: str) -> str:
    start, *landings = map(_square, re.split(_SIGN, written))
    if not landings:
        return start
    if re.search("[:x]", written):
        text = pgettext("spoken", "{start} jumps to {end}")
    else:
        text = pgettext("spoken", "{start} to {end}")
    return text.format(start=start, end=", ".join(landings))


def _square(name: str) -> str:
    """Also a move in short, such as `cd4`."""
    if name.isdecimal():
        return name
    files = pgettext("spoken", "A B C D E F G H").split()
    ranks = pgettext("spoken", "1 2 3 4 5 6 7 8").split()
    # An English voice takes an A that stands alone for the article.
    return pgettext("spoken", "{file}{rank}").format(
        file=" ".join(files[_FILES[letter]] for letter in name[:-1]), rank=ranks[int(name[-1]) - 1]
    )
