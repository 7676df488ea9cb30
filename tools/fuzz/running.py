"""Running a reader's cases under the caps, which need Linux."""

from __future__ import annotations

import reprlib
import resource
import signal
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

SECONDS, MEGABYTES = 10.0, 400
_SHORTENED = reprlib.Repr()
_SHORTENED.maxstring = _SHORTENED.maxother = 600


class Reader(NamedTuple):
    #: Makes the arguments of one case.
    make: Callable[[Random], tuple[Any, ...]]
    #: Says whether they were accepted. Whatever it raises is a fault.
    check: Callable[..., bool]
    #: A reader whose cases are slow runs one for each so many that are asked for.
    thinning: int = 1


class Fault(NamedTuple):
    number: int
    report: str


@dataclass
class Tally:
    accepted: int = 0
    refused: int = 0
    failed: int = 0
    slowest: float = 0.0
    #: The first case to fail at each place in the code.
    faults: dict[str, Fault] = field(default_factory=dict)

    def __str__(self) -> str:
        counts = f"{self.accepted:>7} accepted {self.refused:>7} refused {self.failed:>5} failed"
        return f"{counts}   slowest {self.slowest:.2f} s"


class OutOfTime(BaseException):
    """Not an `Exception`, so that no reader can catch it."""


def cap_memory(megabytes: int) -> None:
    """From here on, the process gets `MemoryError` instead of growing past this size."""
    resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def run_cases(reader: Reader, seed: int, numbers: Iterable[int], seconds: float) -> Tally:
    """A case depends on the seed and its own number alone, so it can be run by itself."""
    tally = Tally()
    for number in numbers:
        case = reader.make(Random(f"{seed} {number}"))
        started = time.thread_time()
        try:
            with _within(seconds):
                accepted = reader.check(*case)
        except (Exception, OutOfTime) as error:
            tally.failed += 1
            frames = traceback.extract_tb(error.__traceback__)
            place = f"{type(error)} {[(frame.filename, frame.lineno) for frame in frames[-2:]]}"
            trace = "".join(traceback.format_exception(error, limit=-4))[-3000:]
            tally.faults.setdefault(place, Fault(number, f"{_SHORTENED.repr(case)}\n{trace}"))
        else:
            tally.accepted += accepted
            tally.refused += not accepted
        tally.slowest = max(tally.slowest, time.thread_time() - started)
    return tally


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """CPU time, which a busy machine does not use up."""

    def interrupt(*_details: object) -> None:
        raise OutOfTime(f"more than {seconds} s")

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
