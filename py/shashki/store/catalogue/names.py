"""Matching people's names as they are written in games."""

from __future__ import annotations

import re
from functools import lru_cache


def folded(text: str) -> str:
    return text.casefold().replace("ё", "е")


@lru_cache(maxsize=4096)
def _words(name: str) -> list[str]:
    return re.findall(r"\w+", folded(name))


def is_named(name: str, wanted: str, *, partly: bool = False) -> bool:
    """Whether a name has the wanted words, whole unless `partly`, and the wanted initials in order.

    >>> [is_named(n, "Блиндер Б.") for n in ("Б. Блиндер", "БЛИНДЕР Борис", "Блиндер С. Б.")]
    [True, True, False]
    >>> is_named("Иванова", "Иванов"), is_named("Иванова", "Иванов", partly=True)
    (False, True)
    """
    left, initials = list(_words(name)), []
    for word in _words(wanted):
        if len(word) == 1:
            initials.append(word)
        elif found := [each for each in left if each == word or (partly and word in each)]:
            left.remove(found[0])
        else:
            return False
    begin_alike = all(map(str.startswith, left, initials))
    return bool(_words(wanted)) and len(left) >= len(initials) and begin_alike


def longest_word(name: str) -> str:
    """Folded. Every name that `is_named` so has it."""
    return max(_words(name), key=len, default="")
