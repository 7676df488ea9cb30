"""Choosing a tournament's rules."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from shashki.club.tournament import (
    LONGEST_TOURNAMENT_TITLE,
    MOST_ENTRANTS,
    MOST_SWISS_ROUNDS,
    OnlinePace,
    Tournament,
)
from shashki.rules import VARIANTS
from shashki.store.records.game_collections import COLLECTIONS
from shashki.typed_text import clean_line
from shashki.web.screens.tournaments import words
from shashki.web.ui import words as game_words
from shashki.web.ui.controls import choices, select
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _, pgettext
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import field

_MOST_TIE_BREAKS = 4
_PACES = (
    OnlinePace(180, 2),
    OnlinePace(300, 3),
    OnlinePace(600),
    OnlinePace(900, 10),
    OnlinePace(days=7),
)


class RulesPanel(Panel):
    """It edits `rules`, and stores nothing. Once a round is paired, some of them stay."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.begin(Tournament())
        self._is_new = True

    def begin(self, tournament: Tournament) -> None:
        self._is_new = False
        self._before, self.rules = tournament, tournament.rules

    def view(self) -> Child:
        title = h(
            "input",
            value=self._before.rules.title,
            maxlength=LONGEST_TOURNAMENT_TITLE,
            on_input=self._rename,
            id="tournament-title",
        )
        scorings = {False: "2–1–0", True: "1–½–0"}
        return (
            field(_("Title"), title),
            self._where(),
            self._system(),
            self.rules.is_swiss and self._rounds(),
            self._meetings(),
            choices(_("Points"), partial(self._set, "halves"), scorings, self.rules.halves),
            h("details", h("summary", _("More")), h("div.stack", self._more())),
        )

    def _where(self) -> Child:
        pace, places = (
            self.rules.online,
            {False: _("Over the board"), True: pgettext("tournament", "Online")},
        )
        privacy = _(
            "Players join by a link. Names and games travel sealed through public servers, which"
            " see your IP address."
        )
        hint = _("Minutes for the game + seconds added after each move.") * bool(
            pace and pace.seconds
        )
        paces = {each: words.pace(each) for each in _PACES}
        return (
            self._is_new
            and choices(
                _("Where"), self._choose_online, places, bool(pace), hint=privacy * bool(pace)
            ),
            bool(pace and not self._before.rounds)
            and choices(_("Clock"), partial(self._set, "online"), paces, pace, hint=hint),
        )

    def _choose_online(self, online: bool) -> None:
        self._set("online", _PACES[2] if online else None)

    def _system(self) -> Child:
        begun, before = bool(self._before.rounds), self._before.rules
        fitting = {
            name: label
            for name, label in words.systems().items()
            if len(self._before.entrants) <= MOST_ENTRANTS[name]
            and (not begun or before.is_swiss == (name == "swiss"))
        }
        hint = _("A round robin suits up to about 14 players, and a Swiss suits more.")
        choose = partial(self._set, "system")
        return len(fitting) > 1 and choices(
            _("System"), choose, fitting, self.rules.system, hint=hint * (not begun)
        )

    def _rounds(self) -> Child:
        counts = range(max(len(self._before.rounds), 1), MOST_SWISS_ROUNDS + 1)
        options = {"0": _("By the number of players")} | {str(n): str(n) for n in counts}
        return field(_("Rounds"), select(self._choose_rounds, options, str(self.rules.rounds)))

    def _meetings(self) -> Child:
        kinds = words.meeting_kinds()
        if self._before.rounds:
            kinds = {k: v for k, v in kinds.items() if (k == "game") == (self.rules.games == 1)}
        hint = _("A micro-match is two games, with the colours changed.") * (self.rules.games > 1)
        chooser = select(partial(self._set, "meeting"), kinds, self.rules.meeting)
        return len(kinds) > 1 and field(_("Each pair plays"), chooser, hint)

    def _more(self) -> Child:
        rules, collections = self.rules, self.visit.store[COLLECTIONS].values
        variants = {name: game_words.variant(each) for name, each in VARIANTS.items()}
        sources = {"": _("No ballot"), rules.variant.name: _("A random opening")}
        sources |= {name: each.title or "?" for name, each in collections.items()}
        breaks = {"": "—"} | {name: label for name, (label, _short) in words.tie_breaks().items()}
        chosen = [*rules.breaks, ""][:_MOST_TIE_BREAKS]
        return (
            not self._before.rounds
            and field(_("Game"), select(self._choose_variant, variants, rules.variant.name)),
            field(
                _("Ballot for each round"),
                select(partial(self._set, "ballots"), sources, rules.ballots),
                _("To draw from a table of your own, import it in Games."),
            ),
            [
                field(
                    _("Tie-break {number}").format(number=place + 1),
                    select(partial(self._choose_tie_break, place), breaks, name),
                )
                for place, name in enumerate(chosen)
            ],
        )

    def _set(self, name: str, value: Any) -> None:
        self.rules = replace(self.rules, **{name: value})

    def _rename(self, title: str) -> None:
        self._set("title", clean_line(title, LONGEST_TOURNAMENT_TITLE))

    def _choose_rounds(self, count: str) -> None:
        self._set("rounds", int(count))

    def _choose_variant(self, name: str) -> None:
        ballots = name if self.rules.ballots in VARIANTS else self.rules.ballots
        self.rules = replace(self.rules, variant=VARIANTS[name], ballots=ballots)

    def _choose_tie_break(self, place: int, name: str) -> None:
        """One that stood elsewhere changes places with the one that stood here."""
        order: list[str] = [*self.rules.breaks, ""]
        if name and name in order:
            order[order.index(name)] = order[place]
        order[place] = name
        self._set("tie_breaks", tuple(filter(None, order)))
