"""The ladder's opponents in words, and the form in which one is chosen."""

from __future__ import annotations

from shashki.app.play.stars import star_count
from shashki.store.core.collection import Collection
from shashki.store.records.games.record import LEVELS, MATCHED
from shashki.store.records.stars import MOST_STARS, Stars
from shashki.web.screens.play.faces import face
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.widgets import icon


def animal(level: str) -> str:
    named = {
        "novice": _("Marmot"),
        "amateur": _("Camel"),
        "strong": _("Wolf"),
        "master": _("Snow leopard"),
    }
    return named.get(level) or words.level(level)


def full_name(level: str) -> str:
    return " · ".join(dict.fromkeys((animal(level), words.level(level))))


def character(level: str) -> str:
    return {
        "rung-1": _("Looks at the sky more than at the board."),
        "rung-2": _("Thinks only every second move."),
        "rung-3": _("Quick and keen, and now and then in too much of a hurry."),
        "novice": _("Leaves nothing lying about, but sleeps through simple shots."),
        "rung-5": _("Sees short combinations, and misses longer ones."),
        "amateur": _("Patient and steady. You will need a plan."),
        "rung-7": _("Sly, and fond of traps."),
        "strong": _("Finds the weak man, and does not let go."),
        "rung-9": _("Sees the whole steppe from above."),
        "master": _("Full strength: about two seconds a move."),
        MATCHED: _("Grows stronger when you win, and gentler when you lose."),
    }[level]


def star_row(count: int) -> Html:
    label = _("Stars: {count} of {total}").format(count=count, total=MOST_STARS)
    marks = [h("span.won" if n < count else "span", icon("i-star")) for n in range(MOST_STARS)]
    return h("span.stars", marks, role="img", aria_label=label)


def chooser(chosen: str, stars: Collection[Stars] | None) -> Child:
    """It calls `on_setup`. Without `stars` the game is one in which none can be won."""

    def option(level: str, *shown: Child) -> Html:
        dot = h(
            "input",
            type="radio",
            name="level",
            value=f"level={level}",
            checked=level == chosen,
            aria_label=full_name(level),
            data_change="setup",
        )
        return h("label", dot, shown, title=full_name(level))

    rungs = [
        option(level, face(level), star_row(star_count(stars, level)) if stars else number)
        for number, level in enumerate(LEVELS, 1)
    ]
    earns = stars and chosen != MATCHED and star_count(stars, chosen) < MOST_STARS
    return h(
        "fieldset.field",
        h("legend", _("Opponent")),
        h("div.choices.ladder", rungs, option(MATCHED, words.level(MATCHED))),
        h(
            "p.opponent",
            h("strong", full_name(chosen)),
            h("span", character(chosen)),
            bool(earns)
            and h(
                "span.hint", _("A win from the usual start earns a star, in any kind of draughts.")
            ),
            aria_live="polite",
        ),
    )
