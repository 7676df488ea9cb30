"""The fields that narrow a search or the explorer. Each calls `on_filter` with `name=value`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from shashki.openings import OPENINGS
from shashki.serialise import DamagedError, from_data, members
from shashki.store.catalogue.selection import GameFilter
from shashki.store.records.game_collections import GameCollection
from shashki.web.screens.library import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.opening_names import opening_name
from shashki.web.ui.widgets import button, field, select

LONGEST_SEARCH = 100


def changed(wanted: GameFilter, name: str, text: str) -> GameFilter:
    """A name or a value that no field has changes nothing."""
    value: object = text[:LONGEST_SEARCH]
    if name.endswith("_year"):
        value = int(text) if len(text) == 4 and text.isascii() and text.isdigit() else 0
    elif name == "mine":
        value = bool(text)
    try:
        result: GameFilter = from_data(GameFilter, members(wanted) | {name: value})
    except DamagedError:
        return wanted
    return result


def from_query(query: Mapping[str, str]) -> GameFilter:
    wanted = GameFilter()
    for name, text in query.items():
        wanted = changed(wanted, name, text)
    return wanted


def as_query(wanted: GameFilter) -> str:
    blank = members(GameFilter())
    return urlencode({name: v for name, v in members(wanted).items() if v != blank[name]})


class FilterForm:
    """A field keeps the text that it began with as its own, so that typing moves no caret."""

    def __init__(self, wanted: GameFilter) -> None:
        self._first, self._resets = wanted, 0

    def cleared(self, wanted: GameFilter) -> GameFilter:
        self._first, self._resets = GameFilter(), self._resets + 1
        return replace(self._first, category=wanted.category, text=wanted.text)

    def view(
        self, wanted: GameFilter, collections: Mapping[str, GameCollection], *, exploring: bool
    ) -> Html:
        whose = {"": _("Anybody's"), "on": _("Mine")}
        sides = {"": _("The side to move") if exploring else _("Either")}
        sides |= {"white": _("White"), "black": _("Black")}
        titles = {name: words.collection_title(each) for name, each in collections.items()}
        has_player = wanted.mine or bool(wanted.player.strip())
        fields = (
            field(_("Player"), self._text("player", disabled=wanted.mine)),
            field(_("Colour"), _list("side", sides, wanted.side, disabled=not has_player)),
            field(_("From the year"), self._text("first_year", inputmode="numeric", maxlength=4)),
            field(_("To the year"), self._text("last_year", inputmode="numeric", maxlength=4)),
            field(_("Whose games"), _list("mine", whose, "on" * wanted.mine)),
            field(
                _("Collection"), _list("collection", {"": _("All"), **titles}, wanted.collection)
            ),
            not exploring and self._search_fields(wanted),
        )
        return h(
            "details.filters",
            h(
                "summary",
                _("Filters"),
                wanted.has_fields and h("span.hint", _summary(wanted, titles)),
            ),
            h("div.pair", fields, id=f"filters-{self._resets}"),
            wanted.has_fields and button(_("Clear the filters"), "clear_filters", kind="quiet"),
        )

    def _search_fields(self, wanted: GameFilter) -> Child:
        results = {"": _("Any")} | {r: words.score(r) for r in ("1-0", "1/2-1/2", "0-1")}
        names = {each.id: opening_name(each) for each in OPENINGS}
        openings = {"": _("Any"), **dict(sorted(names.items(), key=lambda each: each[1]))}
        openings.setdefault(wanted.opening, f"1. {wanted.opening}")
        return (
            field(_("Event"), self._text("event")),
            field(_("Result"), _list("result", results, wanted.result)),
            field(_("Opening"), _list("opening", openings, wanted.opening)),
        )

    def _text(self, name: str, **more: Any) -> Html:  # LEGACY
        first = getattr(self._first, name) or ""
        options = {"maxlength": LONGEST_SEARCH, "autocomplete": "off", **more}
        return h("input", value=first, data_input="filter", data_prefix=f"{name}=", **options)


def _list(name: str, options: Mapping[str, str], chosen: str, **more: bool) -> Html:
    return select("filter", options, chosen, data_prefix=f"{name}=", **more)


def _summary(wanted: GameFilter, titles: Mapping[str, str]) -> str:
    named = next((opening_name(each) for each in OPENINGS if each.id == wanted.opening), "")
    years = f"{wanted.first_year or '…'}–{wanted.last_year or '…'}"
    facts = (
        _("Mine") if wanted.mine else wanted.player,
        {"white": _("White"), "black": _("Black")}.get(wanted.side),
        (wanted.first_year or wanted.last_year) and years,
        titles.get(wanted.collection),
        wanted.event,
        words.score(wanted.result),
        named or wanted.opening,
    )
    return "".join(f" · {fact}" for fact in facts if fact)
