"""Check the connection: tries each relay and each STUN or TURN server, when the player says so."""

from __future__ import annotations

import asyncio

from shashki.app.routes import AppRoute
from shashki.net.check import CheckResult, ConnectionCheck
from shashki.net.config import NetworkConfig
from shashki.web.platform.transport import this_transport
from shashki.web.screens.rooms import sentences
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import icon

_TICK = 0.1
_IMAGES = {
    CheckResult.UNTRIED: "i-minus",
    CheckResult.TRYING: "i-ellipsis",
    CheckResult.WORKS: "i-check",
}


async def open_screen(visit: Visit) -> Screen:
    screen = CheckScreen(visit, await this_transport().prepare())
    if "start" in visit.query:
        visit.page.remember("", AppRoute.CONNECTION.address())
        screen.start()
    return screen


class CheckScreen(Screen):
    def __init__(self, visit: Visit, config: NetworkConfig) -> None:
        super().__init__(visit)
        self._check, self._fault = ConnectionCheck(this_transport(), config), config.fault

    def title(self) -> str:
        return _("Check the connection")

    def view(self) -> Html:
        check, results = self._check, self._check.results
        minutes = round(abs(this_transport().skew) / 60)
        clock = ngettext(
            "This device's clock is {count} minute out. Rooms allow for that.",
            "This device's clock is {count} minutes out. Rooms allow for that.",
            minutes,
        )
        start = button(
            _("Check now") if CheckResult.UNTRIED in results else _("Check again"),
            self.start,
            kind="primary",
            disabled=CheckResult.TRYING in results,
        )
        return h(
            "div.page",
            h("h1", self.title()),
            h(
                "section.sheet",
                h("p", self._summary(), role="status"),
                self._fault and h("p.complaint", sentences.config_fault(self._fault)),
                minutes > 0 and h("p.hint", clock.format(count=minutes)),
                bool(results) and start,
            ),
            _section(
                _("Relays"),
                _("They keep sealed moves until your friend fetches them."),
                check.relays,
            ),
            _section(
                _("STUN and TURN servers"),
                _("They help two devices to connect directly."),
                check.servers,
            ),
        )

    def start(self) -> None:
        self._check.start()
        self.page.run(self._follow())

    def close(self) -> None:
        self._check.close()

    async def _follow(self) -> None:
        while CheckResult.TRYING in (before := self._check.results) and not self.page.left:
            await asyncio.sleep(_TICK)
            self._check.tick()
            if self._check.results != before:
                self.page.refresh()

    def _summary(self) -> str:
        results = self._check.results
        if CheckResult.UNTRIED in results:
            return _("The check contacts the servers below. They will see your IP address.")
        if CheckResult.TRYING in results:
            return _("Checking…")
        if CheckResult.WORKS in self._check.relays.values():
            return _("Your moves will be sent automatically.")
        if CheckResult.STALLS in self._check.relays.values():
            return _("Your moves may be slow to arrive. You can also send them as links.")
        return _("Your moves cannot be sent automatically. You can still send them as links.")


def _section(title: str, purpose: str, results: dict[str, CheckResult]) -> Child:
    rows = [
        h(
            "li",
            icon(_IMAGES.get(result, "i-x")),
            h(
                "span",
                h("strong", url.partition(":")[2].lstrip("/")),
                h("span.hint", _words(result)),
            ),
            data_result=result.value,
        )
        for url, result in results.items()
    ]
    listed = h("ul.check-results", rows) if rows else h("p", _("This site names none."))
    return h("section.sheet", h("h2", title), h("p.hint", purpose), listed)


def _words(result: CheckResult) -> str:
    return {
        CheckResult.UNTRIED: _("Not tried yet"),
        CheckResult.TRYING: _("Checking…"),
        CheckResult.WORKS: _("Works"),
        CheckResult.NO_ANSWER: _("Does not answer"),
        CheckResult.STALLS: _(
            "Takes a short message, then stops answering. This network may be slowing it"
        ),
        CheckResult.FORGETS: _("Answers, but does not keep messages"),
        CheckResult.BUSY: _("Asks to slow down. Try again in a few minutes"),
        CheckResult.WRONG_CLOCK: _("Refuses the date. Set this device's clock right"),
        CheckResult.REFUSES: _("Refuses messages"),
    }[result]
