"""Buttons and fields. Each takes the action that it calls, followed by that action's arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

from shashki.web.ui.actions import register
from shashki.web.ui.html import Html, h
from shashki.web.ui.widgets import icon

_Arguments = TypeVarTuple("_Arguments")
_Option = TypeVar("_Option")
_Text = TypeVar("_Text", bound=str)


def button(
    label: str,
    action: Callable[[*_Arguments], object] | None,
    *arguments: *_Arguments,
    kind: str = "",
    image: str = "",
    **more: Any,
) -> Html:
    """`kind` is "primary" or "quiet". A button that is always disabled has no action."""
    return _button(label, action and register(action, *arguments), kind, image, **more)


def action_button(
    label: str,
    image: str,
    action: Callable[[*_Arguments], object] | None,
    *arguments: *_Arguments,
    primary: bool = False,
    enabled: bool = True,
) -> Html:
    """A button for the row under a board: its icon stands above a small label."""
    kind = "stacked.primary" if primary else "stacked"
    return button(label, action, *arguments, kind=kind, image=image, disabled=not enabled)


def icon_button(
    label: str,
    image: str,
    action: Callable[[*_Arguments], object] | None,
    *arguments: *_Arguments,
    **more: Any,
) -> Html:
    return _icon_button(label, image, action and register(action, *arguments), **more)


def radio(group: str, action: Callable[[_Option], object], option: _Option, **more: Any) -> Html:
    return h("input", type="radio", name=group, data_change=register(action, option), **more)


def choices(
    legend: str,
    choose: Callable[[_Option], object],
    options: Mapping[_Option, str],
    chosen: object,
    *,
    hint: str = "",
) -> Html:
    """A row of options, of which one is chosen."""
    group = register(choose, next(iter(options)))
    labels = [
        h("label", radio(group, choose, option, checked=option == chosen), h("span", label))
        for option, label in options.items()
    ]
    return h(
        "fieldset.field",
        h("legend", legend),
        h("div.choices", labels),
        hint and h("span.hint", hint),
    )


def select(
    choose: Callable[[_Text], object] | None, options: Mapping[_Text, str], chosen: str, **more: Any
) -> Html:
    listed = [
        h("option", label, value=value, selected=value == chosen)
        for value, label in options.items()
    ]
    return h("select", listed, data_change=choose and register(choose), **more)


# Cached by the action's name, so that no screen is kept alive. `typed` tells 0 from False.
@lru_cache(maxsize=256, typed=True)
def _button(label: str, name: str | None, kind: str, image: str, **more: Any) -> Html:
    content = image and icon(image), h("span", label)
    return h(f"button.button.{kind}", content, type="button", data_action=name, **more)


@lru_cache(maxsize=256, typed=True)
def _icon_button(label: str, image: str, name: str | None, **more: Any) -> Html:
    return h(
        "button.button.quiet.square",
        icon(image),
        type="button",
        title=label,
        aria_label=label,
        data_action=name,
        **more,
    )
