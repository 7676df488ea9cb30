"""Members of a club who run the app's own sessions, on simulated storage, time and relays."""

from __future__ import annotations

from random import Random

from shashki.app.classes.sessions import CLASS_SESSIONS
from shashki.app.club.service import ClubContext, ClubService
from shashki.app.tournaments.sessions import TOURNAMENT_SESSIONS
from shashki.channel.documents import SendingState
from shashki.channel.exchange import Relays
from shashki.net.config import NetworkConfig
from shashki.net.relay import RelayPool
from shashki.store.core.store import Store
from shashki.store.records.task_sets import SETS
from tools.devices.paper_crypto import PaperCrypto
from tools.memory_storage import MemoryTab, Profile
from tools.rooms.simulated_network import SimulatedTransport, Simulation

_TICK = 0.5


class ClubWorld(Simulation):
    members: tuple[Member, ...] = ()

    async def add(self, name: str) -> Member:
        """With the app open."""
        self.members += (member := Member(self, name),)
        await member.open()
        return member

    async def run(self, seconds: float) -> None:
        for _ in range(round(seconds / _TICK)):
            for member in self.members:
                if member.service:
                    await member.service.step(member.shown)
                    await member.store.settled()
            self.wait(_TICK, _TICK)

    async def settle(self, limit: float = 120) -> None:
        """Run until nobody has had anything to send for a few seconds."""
        end, quiet = self.now + limit, 0
        while quiet < 3 and self.now < end:
            await self.run(1)
            sending = (m.service.deliveries.values() for m in self.members if m.service)
            quiet = 0 if any(SendingState.SENDING in each for each in sending) else quiet + 1


class Member:
    def __init__(self, world: ClubWorld, name: str) -> None:
        self.world, self.name, self.profile = world, name, Profile()
        self.tab, self.crypto = MemoryTab(self.profile), PaperCrypto(Random(name))
        #: The id of the record on its screen.
        self.shown = ""
        self.service: ClubService | None = None
        self._transport: SimulatedTransport | None = None

    @property
    def store(self) -> Store:
        return self.tab.store

    async def open(self) -> None:
        if not self.service:
            self._transport = SimulatedTransport(self.world)
            relays = Relays(RelayPool(self._transport), NetworkConfig(tuple(self.world.relays)))
            context = ClubContext(self.store, relays, self.crypto, lambda: None)
            self.service = ClubService(context, (CLASS_SESSIONS, TOURNAMENT_SESSIONS))
            await self.store[SETS].load()
            await self.service.step()

    async def close(self) -> None:
        await self.store.settled()
        self.tab.crash()
        if self._transport:
            self._transport.close()
        self.tab, self.service = MemoryTab(self.profile), None
