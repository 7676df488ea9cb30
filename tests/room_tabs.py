"""Tabs that run rooms on simulated storage, time and relays."""

import asyncio

from players import Player
from shashki.app.friends.book import FriendBook
from shashki.app.rooms import links
from shashki.app.rooms.controller import RoomController
from shashki.app.rooms.room_store import RoomStore
from shashki.app.rooms.status import Status
from shashki.app.rooms.tab_rooms import TabRooms
from shashki.channel.exchange import Relays
from shashki.net.config import NetworkConfig
from shashki.net.relay import RelayPool
from shashki.notation import parse_move
from shashki.room.terms import Terms
from shashki.rules import RUSSIAN, Draws
from shashki.store.history.replica import Replica
from tools.devices.paper_crypto import PaperCrypto
from tools.rooms.simulated_network import SimulatedTransport, Simulation
from tools.rooms.stand_ins import PaperCryptography


class Locks(dict):
    async def acquire(self, room, stolen, *, steal):
        if room in self and not steal:
            return None
        self.get(room, lambda: None)()
        self[room] = stolen
        return lambda: self.get(room) is stolen and self.pop(room)


class Tab(Player):
    def __init__(self, web, beside=None):
        super().__init__(beside and beside.profile)
        self.web, self.locks = web, beside.locks if beside else Locks()
        self.transport, self.news, self.room, self.date = SimulatedTransport(web), [], None, 0
        crypto = PaperCryptography(str(next(web.serial)))
        stored = RoomStore(
            self.store, crypto, lambda: self.settings.current.name, lambda: self.date
        )
        self.crypto, pool = PaperCrypto(web.random), RelayPool(self.transport)
        self.relays = Relays(pool, NetworkConfig(tuple(web.relays)))
        self.rooms = TabRooms(stored, pool, self.locks, self._config, self.crypto)
        web.tickers.append(lambda: [room.tick() for room in self.rooms.open.values()])
        self.book = FriendBook(self.rooms, self._connect)
        web.tickers.append(self.book.post.stepper.wake)

    async def _connect(self):
        return self.relays

    async def _config(self):
        return self.relays.config

    async def invite(self, terms=None):
        invitation = await self.rooms.store.create(RUSSIAN, Draws.OFFICIAL, terms or Terms())
        await self.open(links.RoomLink(invitation).route)
        return self.room.sharing.invitation

    async def open(self, route, lost_seat=None, **options):
        """What there is to say of the link, or why there is no room."""
        self.leave_screen()
        link = links.read(route)
        if isinstance(room := await self.rooms.enter(link, lost_seat, **options), Status):
            return room
        self.room = RoomController(room, self.settings, lambda *news: self.news.extend(news))
        return await self.web.during(self.room.enter(link, anew=True))

    def leave_screen(self):
        if self.room:
            self.room.close()

    def close(self):
        self.book.post.attend([], lambda: False)
        for room in self.rooms.open.values():
            room.close()

    def move(self, text):
        self.room.play(parse_move(text, self.room.saved.game.position))

    @property
    def state(self):
        return self.room.why_no_board or self.room.session.status

    @property
    def moves(self):
        return " ".join(self.room.saved.moves.texts)


class Web(Simulation):
    def __init__(self):
        super().__init__()
        #: Awaited at every tick.
        self.steps = []

    async def run(self, seconds=3, tick=0.25):
        # A job's exception goes to the loop's handler, which would only log it.
        asyncio.get_running_loop().set_exception_handler(lambda _, c: self.errors.append(c))
        for _ in range(round(seconds / tick)):
            self.wait(tick, tick)
            for step in self.steps:
                await step()
            for _ in range(30):
                await asyncio.sleep(0)

    async def during(self, work):
        task = asyncio.ensure_future(work)
        while not task.done():
            await self.run(0.25)
        return task.result()

    async def friends(self, terms=None):
        self.inviter, self.guest = Tab(self), Tab(self)
        self.link = await self.inviter.invite(terms)
        await self.guest.open(self.link)
        await self.run(6)
        return self.inviter, self.guest

    async def play(self, *moves):
        for move in moves:
            (self.inviter if self.inviter.room.may_move else self.guest).move(move)
            await self.run()
            assert self.inviter.moves == self.guest.moves
            assert self.guest.moves.endswith(move)


async def sync(web, *tabs):
    replicas = [Replica(tab.store) for tab in tabs]
    for replica in replicas:
        await replica.find_edits()
    for writer in replicas:
        versions = {key: each.versions for key, each in writer.histories.items()}
        for reader in replicas:
            await reader.merge(versions)
    await web.run(1)
