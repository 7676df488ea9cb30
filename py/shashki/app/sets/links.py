"""The two links: homework, which holds a set, and a pupil's result.

The data of each is a JSON list; docs/dev/links.md gives its items.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from shashki.app.routes import AppRoute
from shashki.links.codec import DamagedLinkError, LinkFormat
from shashki.links.packing import (
    NUMBERED_VARIANTS,
    pack_moves,
    pack_position,
    unpack_moves,
    unpack_position,
)
from shashki.notation import write_fen
from shashki.notation.commands import drawings_of, with_drawings
from shashki.rules import Draws, Game, Position
from shashki.serialise import between, from_data, parse_object, to_json
from shashki.store.records.homework import MOST_WRONG_MOVES, PLY_FACTOR, PupilWork, TaskTry
from shashki.store.records.task_sets import (
    LONGEST_LINE,
    MOST_ANSWERS,
    MOST_TASKS,
    SetTask,
    TaskSet,
    check_set,
)
from shashki.typed_text import clean_line

HOMEWORK_ROUTE, RESULT_ROUTE = AppRoute.HOMEWORK.address(), AppRoute.RESULT.address()
HOMEWORK_LINK = LinkFormat("homework", version=2, longest_code=30_000, longest_data=64_000)
RESULT_LINK = LinkFormat("result", version=2, longest_code=30_000, longest_data=64_000)
#: Two copies of a set that are merged may hold more tasks than one can be given.
_MOST_ROWS = 4 * MOST_TASKS
_RESULT_IN_TEXT = r"(?a)(?:#|%23)(?:/|%2F)result(?:/|%2F)([\w.-]*)(?=((?:\s++[\w-]++){0,12}))"
_ENDS = ("", "solved", "shown")


def _pack(data: list[Any], link: LinkFormat) -> str:
    return link.write(to_json(data).encode())


@contextmanager
def _unpacked(code: str, link: LinkFormat) -> Iterator[Any]:
    """Whatever is wrong with the data, here or in the block, raises `DamagedLinkError`."""
    is_first = code.startswith("1.")
    data = (replace(link, version=1) if is_first else link).read(code)
    try:
        items = parse_object(f'{{"data":{data.decode()}}}')["data"]
        # Version 1 lacks the first item, which tells the later of two links.
        yield [0, *items] if is_first else items
    except (ValueError, TypeError, LookupError) as error:
        raise DamagedLinkError(str(error)) from error


def homework_code(task_set: TaskSet) -> str:
    """Of the tasks that have a solution."""
    rows = map(_task_row, task_set.answered)
    return _pack([task_set.updated, task_set.key, task_set.title, *rows], HOMEWORK_LINK)


def _task_row(task: SetTask) -> list[Any]:
    lines = [
        (len(line), pack_moves(Game(task.position, line, play_on=True), 0))
        for line in task.solutions
    ]
    row = [NUMBERED_VARIANTS.index(task.variant), pack_position(task.position), *lines[0]]
    more = [task.note, task.drawings, lines[1:]]
    return row + more if any(more) else row


def read_homework(code: str) -> TaskSet:
    """Raises `DamagedLinkError` or `NewerLinkError`."""
    with _unpacked(code, HOMEWORK_LINK) as (updated, key, title, *rows):
        between(1, _MOST_ROWS)(len(rows))
        tasks = [_task(*row) for row in rows]
        fields = {"key": key, "title": title, "tasks": tasks, "updated": updated}
        task_set: TaskSet = from_data(TaskSet, fields)
        check_set(task_set)
    return task_set


def _task(
    variant: int,
    packed: str,
    plies: int,
    moves: str,
    note: str = "",
    drawings: str = "",
    also: Any = (),
) -> dict[str, Any]:
    position = unpack_position(packed, NUMBERED_VARIANTS[variant])
    between(0, MOST_ANSWERS)(len(also))
    line, *others = (_line(position, *each) for each in ((plies, moves), *also))
    return {
        "variant": position.variant.name,
        "fen": write_fen(position),
        "line": line,
        "also": others,
        "note": note,
        "drawings": with_drawings("", drawings_of(drawings, position.variant.board)),
        "soundness": "sound",
        "better": "",
    }


def _line(position: Position, plies: int, moves: str) -> list[str]:
    between(1, LONGEST_LINE)(plies)
    return list(map(str, unpack_moves(moves, plies, position, Draws.OFFICIAL).moves))


def result_code(work: PupilWork, task_set: TaskSet) -> str:
    return result_code_of(work, [task.fingerprint for task in task_set.tasks])


def result_code_of(work: PupilWork, fingerprints: Iterable[str]) -> str:
    tries = {name: work.tries.get(name, TaskTry()) for name in fingerprints}
    rows = [[2 * _ENDS.index(each.end) + each.hinted, *each.wrong] for each in tries.values()]
    head = [work.renamed, work.task_set, work.pupil, work.name, "".join(tries)]
    return _pack([*head, *rows], RESULT_LINK)


def read_result(code: str) -> PupilWork:
    """Raises `DamagedLinkError` or `NewerLinkError`."""
    with _unpacked(code, RESULT_LINK) as (renamed, task_set, pupil, name, fingerprints, *rows):
        between(1, _MOST_ROWS)(len(rows))
        keys = re.findall(r"[\w-]{4}", fingerprints, re.ASCII)
        tries = {key: _try(*row) for key, row in zip(keys, rows, strict=True)}
        fields = {"task_set": task_set, "pupil": pupil, "name": name, "tries": tries}
        work: PupilWork = from_data(PupilWork, fields | {"renamed": renamed})
    return work


def _try(state: int, *wrong: int) -> dict[str, Any]:
    kept = [between(0, LONGEST_LINE * PLY_FACTOR)(each) for each in wrong[:MOST_WRONG_MOVES]]
    return {"end": _ENDS[state // 2], "hinted": bool(state % 2), "wrong": kept}


def result_codes_in(text: str) -> Iterator[list[str]]:
    """For each result link in a chat's text, the ways to read it.

    A mail program may have broken it over several lines, and the next line may be no part of it.
    """
    for found in re.finditer(_RESULT_IN_TEXT, text):
        pieces = [found[1], *found[2].split()]
        yield ["".join(pieces[:count]) for count in range(1, len(pieces) + 1)]


def words_before_results(text: str) -> Iterator[str]:
    """For each result link, the last words before it. In a chat they tell who sent it."""
    for found in re.finditer(_RESULT_IN_TEXT, text):
        before = re.sub(r"\S*\Z", "", text[max(found.start() - 200, 0) : found.start()], count=1)
        line = (before.strip().splitlines() or [""])[-1]
        yield "" if "result" in line else clean_line(line[-40:], 40)
