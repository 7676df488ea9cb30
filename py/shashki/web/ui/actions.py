"""The functions that the controls in the page call, under the names that stand in its markup.

An action is a method or function, with any hashable arguments. The same action keeps its name from
one drawing to the next, so the markup stays the same and a double tap can be recognised. A lambda
made in a view would be a new action at each drawing: use a method, or a `partial` of one.

An action may be a coroutine. That starts only after the next drawing, so whatever a control shows
must be set by a plain method.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable
from functools import partial

Action = Callable[..., object]

_names: dict[Hashable, str] = {}
_actions: dict[str, partial[object]] = {}
_numbers = itertools.count()


def register(action: Action, *arguments: object) -> str:
    """The name by which a control calls this action."""
    key: Hashable = action, arguments
    if type(action) is partial:
        key = action.func, action.args + arguments, *action.keywords.items()
    if not (name := _names.get(key)):
        call = partial(action, *arguments)
        name = call.func.__name__.lstrip("_")
        name = f"{name}-{next(_numbers)}" if name in _actions else name
        _names[key], _actions[name] = name, call
    return name


def named(name: str) -> partial[object] | None:
    return _actions.get(name)


def forget_all_but(*owners: object) -> None:
    """Drop a closed screen's actions, and keep the methods of `owners`."""
    for key, name in list(_names.items()):
        if getattr(_actions[name].func, "__self__", None) not in owners:
            del _names[key], _actions[name]
