"""The dialog in which a new game's choices are made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shashki.app.routes import AppRoute
from shashki.clock import MOST_INCREMENT, MOST_MINUTES, Clock
from shashki.rules import RUSSIAN, VARIANTS, Draws, Position, Variant
from shashki.rules.odds import MOST_ODDS
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.setup import Setup, Side
from shashki.web.ui import words
from shashki.web.ui.controls import button, choices, select
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.widgets import field, link

_CLOCKS = {"none": None, "3+2": Clock(180, 2), "5+3": Clock(300, 3), "10+0": Clock(600, 0)}
_CUSTOM = "custom"
_BALLOT_MODES = (Mode.COMPUTER, Mode.FRIEND)


def _within(text: str, least: int, most: int) -> int:
    try:
        return max(least, min(most, round(float(text))))
    except (ValueError, OverflowError):
        return least


class SetupForm:
    """A given `start` settles the variant and the odds, and offers the player its side to move."""

    def __init__(self, mode: Mode, setup: Setup, start: Position | None = None) -> None:
        self.mode, self.start = mode, start
        self.setup = setup.playing(start.turn) if start else setup
        self._custom = setup.clock not in _CLOCKS.values()
        # Choices that differ from the usual game are never hidden.
        self._unusual = (setup.variant, setup.draws, setup.odds) != (RUSSIAN, Draws.OFFICIAL, 0)

    @property
    def variant(self) -> Variant:
        return self.start.variant if self.start else self.setup.variant

    @property
    def chosen(self) -> Setup:
        """The choices to start with."""
        return self.setup

    def view(self, note: str, start: Callable[[], None]) -> Html:
        more = h(
            "details",
            h("summary", self.more_label()),
            h("div.stack", self.rules()),
            open=self._unusual,
        )
        return dialog(
            self.title(),
            note and h("p.hint", note),
            self.players(),
            self.clock(),
            self.rules() if self.start else more,
            buttons=(
                [h("strong.chosen-variant", each) for each in self.reminders()],
                button(_("Start the game"), start, kind="primary", autofocus=True),
            ),
        )

    def title(self) -> str:
        return words.mode(self.mode)

    def leaving_note(self, _unfinished: GameRecord, /) -> str:
        return _("Your unfinished game will move from Continue to Games.")

    def players(self) -> Child:
        """The choices of who plays. One device has none."""
        return None

    def more_label(self) -> str:
        return _("Giveaway, 10×10 and more")

    def reminders(self) -> list[str]:
        """Unusual choices, which stay in view beside the button."""
        return [words.variant(self.variant)] * (self.variant is not RUSSIAN)

    def rules(self) -> Child:
        if self.start:
            return self._draws()
        variant = self.setup.variant
        variants = {name: words.variant(each) for name, each in VARIANTS.items()}
        aim = _("Whoever has no piece or no move left wins.") if variant.no_move_wins else ""
        game = field(_("Game"), select(self._choose_variant, variants, variant.name), aim)
        ballot = link(_("Draw a ballot"), AppRoute.BALLOT.address(), image="i-dices")
        return game, self._draws(), self._odds(), self.mode in _BALLOT_MODES and ballot

    def colour(self) -> Html:
        sides: dict[Side, str] = {"white": _("White"), "black": _("Black"), "random": _("Random")}
        return choices(_("Your colour"), self._choose_side, sides, self.setup.side)

    def clock(self) -> Child:
        clock = self.setup.clock
        labels = {name: name for name in _CLOCKS} | {"none": _("None"), _CUSTOM: _("Custom")}
        chosen = _CUSTOM if self._custom else next(n for n, c in _CLOCKS.items() if c == clock)
        hint = _("Minutes for the game + seconds added after each move.") if clock else ""
        presets = choices(_("Clock"), self._choose_clock, labels, chosen, hint=hint)
        if not (self._custom and clock):
            return presets
        number = partial(h, "input", type="number")
        minutes = number(
            value=clock.base // 60, min=1, max=MOST_MINUTES, name="minutes", on_input=self._minutes
        )
        added = number(value=clock.increment, min=0, max=MOST_INCREMENT, on_input=self._increment)
        return presets, h(
            "div.pair", field(_("Minutes"), minutes), field(_("Seconds added"), added)
        )

    def _choose_variant(self, name: str) -> None:
        self.setup = replace(self.setup, variant=VARIANTS[name])

    def _choose_draws(self, draws: Draws) -> None:
        self.setup = replace(self.setup, draws=draws)

    def _choose_odds(self, odds: str) -> None:
        self.setup = replace(self.setup, odds=int(odds))

    def _choose_side(self, side: Side) -> None:
        self.setup = replace(self.setup, side=side)

    def _choose_clock(self, name: str) -> None:
        self._custom = name == _CUSTOM
        self.setup = replace(self.setup, clock=_CLOCKS.get(name, self._clock))

    def _minutes(self, text: str) -> None:
        clock = replace(self._clock, base=60 * _within(text, 1, MOST_MINUTES))
        self.setup = replace(self.setup, clock=clock)

    def _increment(self, text: str) -> None:
        clock = replace(self._clock, increment=_within(text, 0, MOST_INCREMENT))
        self.setup = replace(self.setup, clock=clock)

    @property
    def _clock(self) -> Clock:
        return self.setup.clock or Clock(900, 10)

    def _draws(self) -> Html:
        draws = {Draws.OFFICIAL: _("Official"), Draws.CASUAL: _("Casual")}
        if self.setup.draws is Draws.OFFICIAL:
            hint = _("Repetition and all the move limits of tournament play.")
        else:
            hint = _("One automatic draw only: when nothing but kings has moved for a long time.")
        return choices(_("Draw rules"), self._choose_draws, draws, self.setup.draws, hint=hint)

    def _odds(self) -> Child:
        if self.setup.variant.no_move_wins:
            return None
        local = self.mode is Mode.LOCAL
        opponent = _("Friend") if self.mode is Mode.FRIEND else _("Computer")
        options = {"0": _("None")}
        for sign, giver in (
            (1, _("Black") if local else opponent),
            (-1, _("White") if local else _("You")),
        ):
            for count in range(1, MOST_ODDS + 1):
                text = ngettext("{side}: {count} man fewer", "{side}: {count} men fewer", count)
                options[str(sign * count)] = text.format(side=giver, count=count)
        hint = _("The stronger player starts without some men.")
        return field(_("Odds"), select(self._choose_odds, options, str(self.setup.odds)), hint)
