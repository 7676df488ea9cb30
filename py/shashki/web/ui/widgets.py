"""LEGACY in part. The controls that every screen shares.

`action` names the screen's method `on_<action>`, which is called with the control's value.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ParamSpec, cast

from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _

_Arguments = ParamSpec("_Arguments")


def _cached(widget: Callable[_Arguments, Html]) -> Callable[_Arguments, Html]:
    """For a widget that depends on its arguments alone. `typed` tells 0 from False."""
    return cast("Callable[_Arguments, Html]", lru_cache(maxsize=256, typed=True)(widget))


@_cached
def icon(name: str) -> Html:
    """`name` is "i-" and a Lucide icon's name, written out whole so that the build finds it."""
    return h("svg.icon", h("use", href=f"#{name}"), aria_hidden=True)


@_cached
def button(
    label: str,
    action: str,
    value: str | int = "",
    *,
    kind: str = "",
    image: str = "",
    **more: Any,
) -> Html:
    """`kind` is "primary" or "quiet"."""
    return h(
        f"button.button.{kind}",
        image and icon(image),
        h("span", label),
        type="button",
        data_action=action,
        data_value=value,
        **more,
    )


def action(
    label: str,
    name: str,
    image: str,
    value: str = "",
    *,
    primary: bool = False,
    enabled: bool = True,
) -> Html:
    """A button for the row under a board: its icon stands above a small label."""
    kind = "stacked.primary" if primary else "stacked"
    return button(label, name, value, kind=kind, image=image, disabled=not enabled)


def link(label: str, href: str, *, kind: str = "", image: str = "", **more: Any) -> Html:
    """A link that looks like a button."""
    return h(f"a.button.{kind}", image and icon(image), h("span", label), href=href, **more)


@_cached
def icon_button(label: str, image: str, action: str, value: str | int = "", **more: Any) -> Html:
    return h(
        "button.button.quiet.square",
        icon(image),
        type="button",
        title=label,
        aria_label=label,
        data_action=action,
        data_value=value,
        **more,
    )


def card(title: Child, text: Child, href: str, picture: Html, *, kind: str = "") -> Html:
    """A large link with a picture or an icon, a title and a line of explanation."""
    return h(
        f"a.card.{kind}",
        h("span.card-picture", picture),
        h("span.card-text", h("strong", title), h("span", text)),
        icon("i-chevron-right"),
        href=href,
    )


def choices(
    legend: str, action: str, options: Mapping[str, str], chosen: str, *, hint: str = ""
) -> Html:
    """A row of options, of which one is chosen."""
    group = f"{action}:{next(iter(options))}"
    return h(
        "fieldset.field",
        h("legend", legend),
        h(
            "div.choices",
            [
                h(
                    "label",
                    h(
                        "input",
                        type="radio",
                        name=group,
                        value=value,
                        checked=value == chosen,
                        data_change=action,
                    ),
                    h("span", label),
                )
                for value, label in options.items()
            ],
        ),
        hint and h("span.hint", hint),
    )


def select(action: str, options: Mapping[str, str], chosen: str, **more: Any) -> Html:
    listed = [
        h("option", label, value=value, selected=value == chosen)
        for value, label in options.items()
    ]
    return h("select", listed, data_change=action, **more)


def field(label: str, control: Html, hint: str = "") -> Html:
    return h("label.field", h("span.label", label), control, hint and h("span.hint", hint))


def toast_region(element_id: str) -> Html:
    """Where dom.js puts a toast. A modal dialog covers and silences the page, so it has its own."""
    return h("div.toasts", id=element_id, aria_live="polite", data_keep=True)


def dialog(title: str, *body: Child, buttons: Child = None) -> Html:
    """A modal dialog, open for as long as a view holds it. Closing calls `on_close_dialog`."""
    return h(
        "dialog",
        h(
            "div.dialog-head",
            h("h2", title, id="dialog-title"),
            icon_button(_("Close"), "i-x", "close_dialog"),
        ),
        h("div.dialog-body", body),
        buttons and h("div.dialog-buttons", buttons),
        toast_region("dialog-toasts"),
        id="dialog",
        aria_labelledby="dialog-title",
    )


def confirmation(question: str, detail: str, *answers: Child, cancel: str = "") -> Html:
    """A dialog in which Enter does no harm."""
    back = button(cancel or _("Cancel"), "close_dialog", autofocus=True)
    return dialog(question, h("p", detail), buttons=(back, answers))


def empty_state(image: str, title: str, text: str, *next_steps: Child) -> Html:
    return h("div.empty", icon(image), h("h2", title), h("p", text), h("div.row", next_steps))
