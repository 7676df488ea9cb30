"""The dialog in which a new game's choices are made."""

from __future__ import annotations

from dataclasses import replace

from shashki.clock import MOST_INCREMENT, MOST_MINUTES, Clock
from shashki.rules import RUSSIAN, VARIANTS, Draws, Position
from shashki.rules.odds import MOST_ODDS
from shashki.serialise import from_data
from shashki.store.records.games.record import LevelName, Mode
from shashki.store.records.setup import Setup, Side
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.widgets import button, choices, dialog, field, link, select

_CLOCKS = {"none": None, "3+2": Clock(180, 2), "5+3": Clock(300, 3), "10+0": Clock(600, 0)}
_CUSTOM = "custom"
_BALLOT_MODES = (Mode.COMPUTER, Mode.FRIEND)


def _within(text: str, least: int, most: int) -> int:
    try:
        return max(least, min(most, round(float(text))))
    except (ValueError, OverflowError):
        return least


def _rules_fields(setup: Setup) -> Child:
    """The variant and the draw rules; they call `on_setup` with `variant=…` and `draws=…`."""
    variants = {f"variant={name}": words.variant(each) for name, each in VARIANTS.items()}
    aim = _("Whoever has no piece or no move left wins.") if setup.variant.no_move_wins else ""
    chooser = select("setup", variants, f"variant={setup.variant.name}")
    return field(_("Game"), chooser, aim), _draws_field(setup)


def _draws_field(setup: Setup) -> Html:
    draws = {"draws=official": _("Official"), "draws=casual": _("Casual")}
    if setup.draws is Draws.OFFICIAL:
        hint = _("Repetition and all the move limits of tournament play.")
    else:
        hint = _("One automatic draw only: when nothing but kings has moved for a long time.")
    return choices(_("Draw rules"), "setup", draws, f"draws={setup.draws.value}", hint=hint)


class SetupForm:
    """Every control calls `on_setup`, whose value goes to `change`. Start calls `on_start`.

    A given `start` settles the variant and the odds, and offers the player its side to move.
    """

    def __init__(self, mode: Mode, setup: Setup, start: Position | None = None) -> None:
        self._mode, self.start = mode, start
        self.setup = setup.playing(start.turn) if start else setup
        self._custom = setup.clock not in _CLOCKS.values()
        # Choices that differ from the usual game are never hidden.
        self._unusual = (setup.variant, setup.draws, setup.odds) != (RUSSIAN, Draws.OFFICIAL, 0)

    def change(self, choice: str) -> None:
        name, _sign, value = choice.partition("=")
        setup, clock = self.setup, self.setup.clock or Clock(900, 10)
        if name == "clock":
            self._custom = value == _CUSTOM
            self.setup = replace(setup, clock=_CLOCKS.get(value, clock))
        elif name == "minutes":
            self.setup = replace(
                setup, clock=replace(clock, base=60 * _within(value, 1, MOST_MINUTES))
            )
        elif name == "increment":
            self.setup = replace(
                setup, clock=replace(clock, increment=_within(value, 0, MOST_INCREMENT))
            )
        elif name == "variant":
            self.setup = replace(setup, variant=VARIANTS[value])
        elif name == "draws":
            self.setup = replace(setup, draws=Draws(value))
        elif name == "odds":
            self.setup = replace(setup, odds=int(value))
        elif name == "side":
            self.setup = replace(setup, side=from_data(Side, value))
        else:
            self.setup = replace(setup, level=from_data(LevelName, value))

    def view(self, opponents: Child, note: str) -> Html:
        """`opponents` is the choice of level, where there is one."""
        variant = self.start.variant if self.start else self.setup.variant
        more = h(
            "details",
            h("summary", _("Giveaway, 10×10 and more")),
            h("div.stack", self.rules()),
            open=self._unusual,
        )
        return dialog(
            words.mode(self._mode),
            note and h("p.hint", note),
            self._mode is not Mode.LOCAL and (opponents, self.colour()),
            self._mode is not Mode.COACH and self.clock(),
            self.rules() if self.start else more,
            buttons=(
                variant is not RUSSIAN and h("strong.chosen-variant", words.variant(variant)),
                button(_("Start the game"), "start", kind="primary", autofocus=True),
            ),
        )

    def rules(self) -> Child:
        if self.start:
            return _draws_field(self.setup)
        ballot = link(_("Draw a ballot"), "#/play/ballot", image="i-dices")
        return _rules_fields(self.setup), self._odds(), self._mode in _BALLOT_MODES and ballot

    def colour(self) -> Html:
        sides = {"side=white": _("White"), "side=black": _("Black"), "side=random": _("Random")}
        return choices(_("Your colour"), "setup", sides, f"side={self.setup.side}")

    def clock(self) -> Child:
        clock = self.setup.clock
        labels = {name: name for name in _CLOCKS} | {"none": _("None"), _CUSTOM: _("Custom")}
        chosen = _CUSTOM if self._custom else next(n for n, c in _CLOCKS.items() if c == clock)
        hint = _("Minutes for the game + seconds added after each move.") if clock else ""
        options = {f"clock={name}": label for name, label in labels.items()}
        presets = choices(_("Clock"), "setup", options, f"clock={chosen}", hint=hint)
        if not (self._custom and clock):
            return presets

        def number(name: str, value: int, least: int, most: int) -> Html:
            return h(
                "input",
                type="number",
                value=value,
                min=least,
                max=most,
                name=name,
                data_input="setup",
                data_prefix=f"{name}=",
            )

        return presets, h(
            "div.pair",
            field(_("Minutes"), number("minutes", clock.base // 60, 1, MOST_MINUTES)),
            field(_("Seconds added"), number("increment", clock.increment, 0, MOST_INCREMENT)),
        )

    def _odds(self) -> Child:
        if self.setup.variant.no_move_wins:
            return None
        local = self._mode is Mode.LOCAL
        opponent = _("Friend") if self._mode is Mode.FRIEND else _("Computer")
        options = {"odds=0": _("None")}
        for sign, giver in (
            (1, _("Black") if local else opponent),
            (-1, _("White") if local else _("You")),
        ):
            for count in range(1, MOST_ODDS + 1):
                text = ngettext("{side}: {count} man fewer", "{side}: {count} men fewer", count)
                options[f"odds={sign * count}"] = text.format(side=giver, count=count)
        hint = _("The stronger player starts without some men.")
        return field(_("Odds"), select("setup", options, f"odds={self.setup.odds}"), hint)
