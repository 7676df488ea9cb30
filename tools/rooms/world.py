"""One room among simulated browsers."""

from __future__ import annotations

from collections.abc import Callable

from shashki.app.rooms.links import RoomLink
from shashki.room.invitation import SECRET_BYTES, Invitation, fingerprint
from shashki.room.record import open_room
from shashki.room.terms import Terms
from shashki.rules import RUSSIAN, Draws, Variant
from tools.rooms.relay_model import RelayModel
from tools.rooms.simulated_browser import Browser
from tools.rooms.simulated_network import Simulation
from tools.rooms.stand_ins import PaperKeys, public_key


class World(Simulation):
    def __init__(
        self,
        seed: int = 0,
        variant: Variant = RUSSIAN,
        draws: Draws = Draws.OFFICIAL,
        terms: Terms | None = None,
        relays: list[RelayModel] | None = None,
    ) -> None:
        super().__init__(seed, relays)
        self.after_write: Callable[[Browser], None] = lambda _: None
        self.browsers: list[Browser] = []
        key, secret = public_key("inviter"), self.random.randbytes(SECRET_BYTES)
        self.invitation = Invitation(secret, fingerprint(key), variant, draws)
        self.inviter = self.browser("inviter")
        self.inviter.begin(
            open_room(self.invitation, terms or Terms()), PaperKeys(key, self.invitation)
        )

    def browser(self, name: str) -> Browser:
        self.browsers.append(Browser(self, self.invitation, name, lambda b: self.after_write(b)))
        return self.browsers[-1]

    def visit(self, name: str, link: str = "") -> Browser:
        """A new browser opens a link: by default the room's bare address."""
        browser = self.browser(name)
        browser.follow(link or RoomLink(self.invitation).route)
        return browser

    def owner(self, key: str | None) -> Browser | None:
        return next((b for b in self.browsers if b.has_record and b.keys.public == key), None)
