"""The choice of whose openings the computer plays. It says how much there is to follow."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from shashki.rules import Color, Position
from shashki.store.records.games.record import LONGEST_TAG
from shashki.store.records.setup import Setup
from shashki.typed_text import clean_line
from shashki.web.platform import bundles
from shashki.web.ui.controls import button, select
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import field

_Source = Literal["own", "repertoire", "player"]
#: Whose openings, from which start, and the colours that the player may get.
_Question = tuple[str, Position, tuple[Color, ...]]


class SparringField:
    """`choose` takes the value of `Setup.sparring`."""

    def __init__(
        self, visit: Visit, setup: Callable[[], Setup], choose: Callable[[str | None], None]
    ) -> None:
        self._visit, self._setup, self._choose = visit, setup, choose
        whose = setup().sparring
        self._source: _Source = "own" if whose is None else "player" if whose else "repertoire"
        self._typed = whose or ""
        #: The fewest lines or games over the player's colours. None if they could not be read.
        self._counts: dict[_Question, int | None] = {}
        self._names: list[str] = []
        self._looking = False

    @property
    def is_empty(self) -> bool:
        """Whether there is known to be nothing to follow."""
        return (question := self._question()) is not None and self._counts.get(question) == 0

    def reminder(self) -> str:
        if self.is_empty:
            return _("No openings to spar in: an ordinary game")
        name = self._setup().sparring
        return _("Sparring: {whose}").format(whose=name or _("My repertoire"))

    def view(self) -> Child:
        if (question := self._question()) and question not in self._counts and not self._looking:
            self._looking = True
            self._visit.page.run(self._look(question))
        sources: dict[_Source, str] = {
            "own": _("Its own favourites"),
            "repertoire": _("My repertoire"),
            "player": _("Those of a player in Games"),
        }
        menu, label = select(self._choose_source, sources, self._source), _("Openings")
        if self._source != "player":
            return field(label, menu, self._hint(question))
        name = h(
            "input",
            value=self._typed,
            maxlength=LONGEST_TAG,
            autocomplete="off",
            on_input=self._name,
        )
        others = [each for each in self._names if question and each != question[0]]
        return (
            field(label, menu),
            field(_("Player"), name, self._hint(question) or _("Type a surname.")),
            bool(others) and h("div.row", [button(each, self._name, each) for each in others]),
        )

    def _question(self) -> _Question | None:
        setup = self._setup()
        sides = tuple(Color) if setup.side == "random" else (Color(setup.side),)
        start = Position.start(setup.variant)
        return None if setup.sparring is None else (setup.sparring, start, sides)

    def _hint(self, question: _Question | None) -> str:
        if not question:
            return ""
        if question not in self._counts:
            return _("Looking…")
        whose, count = question[0], self._counts[question]
        if count is None:
            return _("That needs a connection. Try again once you are online.")
        if not count and whose:
            return _("Games has no game of this player against your colour.")
        if not count:
            return _("Your repertoire has no line for your colour. Add some in Analysis.")
        if whose:
            text = ngettext("{count} game to follow.", "{count} games to follow.", count)
        else:
            text = ngettext("{count} line to follow.", "{count} lines to follow.", count)
        return text.format(count=count)

    async def _look(self, question: _Question) -> None:
        whose, start, sides = question
        store, count = self._visit.store, None
        try:
            await load_sparring(self._visit)
            from shashki.app.play.sparring import lines_to_follow, names_like

            count = min([await lines_to_follow(store, whose, start, side) for side in sides])
            self._names = await names_like(store, whose) if whose else []
        except bundles.DownloadError:
            self._names = []
        finally:
            self._counts[question], self._looking = count, False

    def _choose_source(self, source: _Source) -> None:
        self._source = source
        self._name(self._typed)

    def _name(self, typed: str) -> None:
        self._typed = typed
        name = clean_line(typed, LONGEST_TAG) or None
        self._choose({"own": None, "repertoire": "", "player": name}[self._source])


async def load_sparring(visit: Visit) -> None:
    """Raises `DownloadError`."""
    await bundles.load("sparring")
    await visit.maintenance.before_library()
