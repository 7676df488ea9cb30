"""Homework links, and result links in a chat's text."""

from __future__ import annotations

from random import Random

from shashki.app.sets import links
from shashki.links.codec import DamagedLinkError, LinkFormat, NewerLinkError
from shashki.notation import write_fen
from shashki.store.records.homework import RESULTS, PupilWork, TaskTry
from shashki.store.records.task_sets import SetTask, TaskSet
from tools.fuzz import samples
from tools.fuzz.mutation import spoil_json, spoil_text
from tools.fuzz.running import Reader


def _set(random: Random) -> TaskSet:
    positions = dict.fromkeys(samples.position(random) for _ in range(random.randint(1, 5)))
    tasks = [
        SetTask(at.variant, write_fen(at), (str(random.choice(at.legal_moves)),), note=note)
        for at in positions
        if at.legal_moves
        for note in [random.choice(("", "<b>Удар</b>"))]
    ]
    return TaskSet(random.randbytes(5).hex(), "=1+1", tuple(tasks))


def _spoilt(random: Random, code: str, link: LinkFormat) -> str:
    """Mostly other data under a true checksum, so that the reading goes on past it."""
    if random.random() < 0.3:
        return spoil_text(random, code)
    return link.write(spoil_json(random, link.read(code).decode()).encode(errors="surrogatepass"))


def _make_homework(random: Random) -> tuple[str]:
    return (_spoilt(random, links.homework_code(_set(random)), links.HOMEWORK_LINK),)


def _check_homework(code: str) -> bool:
    try:
        read = links.read_homework(code)
    except (DamagedLinkError, NewerLinkError):
        return False
    assert links.read_homework(links.homework_code(read)) == read
    return True


def _make_result(random: Random) -> tuple[str]:
    task_set = _set(random)
    tries = {task.fingerprint: TaskTry("solved", wrong=(1, 402)) for task in task_set.tasks}
    work = PupilWork(task_set.key, random.randbytes(5).hex(), "Әлия", tries)
    code = _spoilt(random, links.result_code(work, task_set), links.RESULT_LINK)
    return (f"Done! https://example.org/{links.RESULT_ROUTE}{code}\nthanks",)


def _check_result(text: str) -> bool:
    for code in (code for readings in links.result_codes_in(text) for code in readings):
        try:
            work = links.read_result(code)
        except (DamagedLinkError, NewerLinkError):
            continue
        assert RESULTS.read("", RESULTS.format.encode(work)) == work
        return True
    return False


READERS = {
    "homework-link": Reader(_make_homework, _check_homework),
    "result-link": Reader(_make_result, _check_result),
}
