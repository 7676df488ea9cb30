"""The answers to a printed set, divided into pages."""

from __future__ import annotations

from collections.abc import Iterable

from shashki.store.records.task_sets import SetTask

#: A page holds so many lines, each of so many characters.
_LINES, _WIDTH = 46, 85


def key_pages(tasks: Iterable[tuple[int, SetTask]]) -> list[list[tuple[int, SetTask]]]:
    pages: list[list[tuple[int, SetTask]]] = []
    room = 0
    for number, task in tasks:
        length = sum(len(move) + 3 for move in task.line) + 25 * len(task.also)
        if room < (lines := length // _WIDTH + 1):
            pages.append([])
            room = _LINES
        pages[-1].append((number, task))
        room -= lines
    return pages
