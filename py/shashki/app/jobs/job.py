"""Declaring work for the worker. Arguments, progress and results cross as their annotations say."""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, get_type_hints

from shashki.rules import Game

if TYPE_CHECKING:
    from shashki.engine import Engine

_Options = ParamSpec("_Options")
_Progress = TypeVar("_Progress", covariant=True)
_Result = TypeVar("_Result", covariant=True)


class Job(Generic[_Options, _Progress, _Result]):
    """Calling it on the page, without the engine, gives the `JobCall` to pass to the worker."""

    def __init__(self, work: Callable[..., Generator[Any, None, Any]], bundle: str) -> None:
        self.work, self.bundle = work, bundle
        self.name = f"{work.__module__.rpartition('.')[2]}.{work.__name__}"

    @cached_property
    def types(self) -> dict[str, Any]:
        """Of each option, and under "return" of the generator."""
        hints = get_type_hints(self.work, localns={"Engine": object})
        return dict(list(hints.items())[2:])

    def __call__(
        self, game: Game, /, *options: _Options.args, **named: _Options.kwargs
    ) -> JobCall[_Progress, _Result]:
        return JobCall(self, game, dict(zip(self.types, options, strict=False)) | named)


@dataclass(frozen=True)
class JobCall(Generic[_Progress, _Result]):
    job: Job[..., Any, Any]
    game: Game
    options: dict[str, object]


def job(
    bundle: str,
) -> Callable[
    [Callable[Concatenate[Engine, Game, _Options], Generator[_Progress, None, _Result]]],
    Job[_Options, _Progress, _Result],
]:
    """For a generator that yields progress, or None, between slices. It needs `bundle` loaded."""
    return lambda work: Job(work, bundle)
