"""A list of players as people type it, or paste it from a chat or a spreadsheet."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from shashki.club.tournament import LONGEST_ENTRANT
from shashki.typed_text import clean_line

LONGEST_LIST = 50_000
_NUMBERING = r"^\s*(?:\d{1,3}\s*[.)]\s*|\d{1,3} +|[-–—•*]\s+)(?=[^\W\d])"
_NAME_HEADINGS = "name|player|players|фио|имя|фамилия|фамилия имя|участник|участники|игрок|аты-жөні"
_TEAM_HEADINGS = "team|school|club|команда|школа|клуб|мектеп"


class ListedName(NamedTuple):
    name: str
    team: str = ""


class LongListError(ValueError):
    """The text has more than `LONGEST_LIST` characters."""


def read_entry_list(text: str) -> list[ListedName]:
    r"""A player on each line, and after a tab or a semicolon the team. Raises `LongListError`.

    A single line lists players. Otherwise a comma stands before a team only if teams repeat, since
    it may also stand between a surname and a first name.

    >>> read_entry_list("1. Ким Алия; Школа 5\n2. Lee, Tom")
    [ListedName(name='Ким Алия', team='Школа 5'), ListedName(name='Lee, Tom', team='')]
    """
    if len(text) > LONGEST_LIST:
        raise LongListError
    lines = [line for line in text.replace("\ufeff", "").splitlines() if line.strip()]
    if len(lines) == 1 and "," in lines[0] and not re.search("[\t;]", lines[0]):
        lines = lines[0].split(",")
    rows = [_cells(line, "\t;") for line in lines]
    by_commas = [_cells(line, ",") for line in lines]
    teams = Counter(row[1].casefold() for row in by_commas if len(row) > 1)
    is_table = 2 * len(teams) <= teams.total() or all(re.match(r"\W*\d+,", e) for e in lines[1:])
    if all(len(row) < 2 for row in rows) and len(rows) > 1:
        rows = by_commas if is_table or _is_heading(by_commas[0]) else rows
    rows = [row for row in rows if row]
    return [ListedName(*row[:2]) for row in rows[bool(rows) and _is_heading(rows[0]) :]]


def _cells(line: str, separators: str) -> list[str]:
    """Without the row's number, and without empty cells."""
    cells = re.findall(f'\\s*"[^"]*"|[^{separators}]+', re.sub(_NUMBERING, "", line))
    cleaned = [clean_line(cell.strip().strip('",'), LONGEST_ENTRANT) for cell in cells]
    found = [cell for cell in cleaned if cell]
    return found[1:] if len(found) > 1 and re.fullmatch(r"\d+\.?|№|#|No\.?", found[0]) else found


def _is_heading(row: list[str]) -> bool:
    headings = f"(?:{_NAME_HEADINGS}|{_TEAM_HEADINGS}):?"
    return bool(row) and all(re.fullmatch(headings, cell.casefold()) for cell in row[:2])
