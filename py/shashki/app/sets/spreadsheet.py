"""Rows as a CSV file that a spreadsheet opens as it is."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable


def as_csv(rows: Iterable[Iterable[str | float]], separator: str) -> str:
    """Text that does not begin with a letter gets an apostrophe, so it is never a formula.

    >>> as_csv([["=1+1", "Ким", 3, 2.5]], ";")
    "\\ufeff'=1+1;Ким;3;2,5\\r\\n"
    """
    output = io.StringIO()
    # The mark tells a spreadsheet that the file is UTF-8.
    output.write("\ufeff")
    cells = ((_cell(value, separator) for value in row) for row in rows)
    csv.writer(output, delimiter=separator).writerows(cells)
    return output.getvalue()


def _cell(value: str | float, separator: str) -> str:
    if not isinstance(value, str):
        return f"{value:g}".replace(".", "," if separator == ";" else ".")
    if not value:
        return value
    # A spreadsheet that is set to the other separator would begin a new cell there.
    text = re.sub(r"([,;]\s*)(?=[\"=+@-])", r"\1'", value)
    return text if text[0].isalpha() else f"'{text}"
