"""Telling a pasted link from a pasted game."""

from __future__ import annotations

import re

_LINK = re.compile(rb"#/(?:analysis|play/\w+)(\?(?:\S*&)?(?:fen|pdn)=[!-~]*)\s*")
LONGEST_LINK = 40_000


def linked_query(data: bytes) -> str | None:
    """The query of one of the app's own links, whichever site it came from.

    >>> linked_query(b"https://example.org/#/analysis?fen=W:Wa1:Bh8 ")
    '?fen=W:Wa1:Bh8'
    """
    if len(data) > LONGEST_LINK or b"#/" not in data[:2000]:
        return None
    match = _LINK.fullmatch(data[data.index(b"#/") :])
    return match[1].decode(errors="replace") if match else None
