"""Running work that yields after each slice."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TypeVar

_Step = TypeVar("_Step")
_Shown = TypeVar("_Shown")
_T = TypeVar("_T")


def finish(thinking: Generator[object, None, _T]) -> _T:
    """Run any of the engine's generators to its end, and return its answer."""
    while True:
        try:
            next(thinking)
        except StopIteration as end:
            answer: _T = end.value
            return answer


def relay(
    thinking: Generator[_Step, None, _T], show: Callable[[_Step], _Shown]
) -> Generator[_Shown, None, _T]:
    """Like `yield from`, but yields what `show` makes of each step."""
    while True:
        try:
            step = next(thinking)
        except StopIteration as end:
            answer: _T = end.value
            return answer
        yield show(step)


def quietly(thinking: Generator[object, None, _T]) -> Generator[None, None, _T]:
    return relay(thinking, lambda _step: None)
