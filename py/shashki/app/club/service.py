"""Runs a session for each of the player's classes and online tournaments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from shashki.channel.documents import SendingState
from shashki.channel.exchange import Relays, SlotExchange
from shashki.channel.keys import ChannelCrypto, MemberKey
from shashki.channel.slots import Channel
from shashki.store.core.kind import Kind
from shashki.store.core.store import Store

#: Each takes two subscriptions or so, and some relays allow a socket only twenty.
_MOST_SESSIONS = 4


@dataclass(frozen=True)
class ClubContext:
    store: Store
    relays: Relays
    crypto: ChannelCrypto
    #: Asks for a step soon.
    wake: Callable[[], None]

    def exchange(
        self, secret: str, key: MemberKey, group: str, *, hears_others: bool = True
    ) -> SlotExchange:
        channel = Channel(secret, key, self.crypto)
        return SlotExchange(channel, group, self.relays, self.wake, hears_others=hears_others)


class ClubSession(Protocol):
    @property
    def delivery(self) -> SendingState: ...

    async def step(self) -> None: ...

    def hurry(self) -> None:
        """Send what is waiting, since the page may be about to close."""

    def close(self) -> None: ...


class WantedSession(NamedTuple):
    #: The record's id.
    key: str
    #: What the session is started with, such as a secret. A change starts it again.
    terms: str
    #: The time of its latest news. Of very many, the latest run.
    recency: int
    start: Callable[[ClubContext, str], ClubSession]
    #: Whether it runs only for the screen.
    idle: bool = False


class SessionSource(NamedTuple):
    kinds: Sequence[Kind[Any]]
    wanted: Callable[[Store], Iterable[WantedSession]]


class ClubService:
    """Call `step` a few times a second. Any number of tabs may run one."""

    def __init__(self, context: ClubContext, sources: Sequence[SessionSource]) -> None:
        self._context, self._sources = context, sources
        self._sessions: dict[tuple[str, str], ClubSession] = {}
        self._loaded = False

    @property
    def deliveries(self) -> dict[str, SendingState]:
        """By each record's id."""
        return {key: each.delivery for (key, _terms), each in self._sessions.items()}

    @property
    def records(self) -> object:
        """Differs from the last once any record of a session has changed."""
        kinds = (kind for source in self._sources for kind in source.kinds)
        return [list(self._context.store[kind].values.values()) for kind in kinds]

    async def step(self, shown: str = "") -> None:
        """`shown` is the id of the record that is on the screen, whose session always runs."""
        store = self._context.store
        for kind in () if self._loaded else (k for each in self._sources for k in each.kinds):
            await store[kind].load()
        self._loaded = True
        wanted = [each for source in self._sources for each in source.wanted(store)]
        wanted = [each for each in wanted if each.key == shown or not each.idle]
        wanted.sort(key=lambda each: (each.key != shown, -each.recency))
        running = {(each.key, each.terms): each for each in wanted[:_MOST_SESSIONS]}
        for name in self._sessions.keys() - running.keys():
            self._sessions.pop(name).close()
        for name, each in running.items():
            if name not in self._sessions:
                self._sessions[name] = each.start(self._context, each.key)
            await self._sessions[name].step()

    def hurry(self) -> None:
        for each in self._sessions.values():
            each.hurry()

    def close(self) -> None:
        while self._sessions:
            self._sessions.popitem()[1].close()
