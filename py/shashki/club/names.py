"""Telling people of one name apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence


def distinct_names(names: Sequence[str]) -> list[str]:
    """The first of a name keeps it. Each later one gets a number that gives nobody else's name.

    >>> distinct_names(["A", "a", "A (2)"])
    ['A', 'a (3)', 'A (2)']
    """
    taken, numbers, distinct = {name.casefold() for name in names}, Counter[str](), []
    for name in names:
        numbers[key := name.casefold()] += 1
        if numbers[key] > 1:
            while f"{key} ({numbers[key]})" in taken:
                numbers[key] += 1
            name = f"{name} ({numbers[key]})"
            taken.add(name.casefold())
        distinct.append(name)
    return distinct
