"""Dates as the reader writes them."""

from __future__ import annotations

import time

from shashki.web.ui.i18n import language


def day_text(day: int, *, year: bool = False) -> str:
    """Of a day that is counted from 1970, in the reader's order."""
    date = time.gmtime(day * 86_400)
    if language() == "en":
        return time.strftime("%d %b %Y" if year else "%d %b", date).lstrip("0")
    return time.strftime("%d.%m.%Y" if year else "%d.%m", date)
