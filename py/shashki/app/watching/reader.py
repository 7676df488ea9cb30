"""Follows watched boards. A watcher sends the relays nothing but its queries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from shashki.app.watching.links import WatchLink
from shashki.app.watching.shown_game import ShownGame
from shashki.channel.exchange import Relays, SlotExchange
from shashki.channel.keys import ChannelCrypto
from shashki.channel.slots import Channel
from shashki.notation import Result
from shashki.rules import Color
from shashki.store.core.kind import TooNewError
from shashki.store.records.games.record import GameRecord

#: What White and Black each report when they have lost.
_LOSSES: tuple[Result, ...] = ("0-1", "1-0")


class BoardState(Enum):
    CONNECTING = "connecting"
    #: No relay answers. Any game is as it was last heard.
    UNREACHABLE = "unreachable"
    #: The relays have nothing for the link.
    WAITING = "waiting"
    LIVE = "live"
    STOPPED = "stopped"
    TOO_NEW = "too-new"


@dataclass(frozen=True)
class WatchedBoard:
    """One board as it stands now."""

    state: BoardState
    game: ShownGame | None = None
    #: Seconds since its clock was read.
    age: float = 0.0

    @property
    def saved(self) -> GameRecord | None:
        return self.game.saved if self.game else None

    @property
    def is_ticking(self) -> bool:
        return bool(self.game and self.game.clock and self.game.clock.running)

    @property
    def is_paused(self) -> bool:
        """Whether the clocks stand in a game that is under way."""
        game = self.game
        under_way = game and game.clock and game.moves.texts and not game.saved.ending
        return bool(under_way) and not self.is_ticking

    def seconds_left(self, side: Color) -> float | None:
        if not (self.game and self.game.clock):
            return None
        return self.game.clock.left(side, self.game.moves.game.position.turn, self.age)


@dataclass
class _Heard:
    content: bytes
    at: float
    #: Whether it came as it was written, and not from a relay's store.
    fresh: bool
    #: What the same slot held before, if that was looked at.
    earlier: ShownGame | None = None

    @cached_property
    def game(self) -> ShownGame | BoardState:
        try:
            return (
                ShownGame.read(self.content, self.earlier) if self.content else BoardState.STOPPED
            )
        except ValueError as error:
            return BoardState.TOO_NEW if isinstance(error, TooNewError) else BoardState.WAITING


class BoardReader:
    """Call `step` a few times a second, and soon after `changed`.

    Boards that share a secret share one subscription.
    """

    def __init__(self, relays: Relays, crypto: ChannelCrypto, changed: Callable[[], None]) -> None:
        self._relays, self._crypto, self._changed = relays, crypto, changed
        self._wanted: list[str] = []
        self._exchanges: dict[str, SlotExchange] = {}
        self._caught_up: set[str] = set()
        #: By secret, and then by author and slot.
        self._heard: dict[str, dict[tuple[str, str], _Heard]] = {}

    def follow(self, links: Iterable[WatchLink]) -> None:
        """These boards from now on, and no others."""
        self._wanted = list(dict.fromkeys(link.secret for link in links))
        for secret in self._exchanges.keys() - self._wanted:
            self._exchanges.pop(secret).close()
            self._caught_up.discard(secret)
            self._heard.pop(secret, None)

    async def step(self) -> None:
        for secret in self._wanted:
            if secret not in self._exchanges:
                channel = Channel(secret, await self._crypto.new_key(), self._crypto)
                if secret not in self._wanted:
                    continue
                self._exchanges[secret] = SlotExchange(channel, "", self._relays, self._changed)
            exchange, fresh = self._exchanges[secret], secret in self._caught_up
            for slot in await exchange.read():
                heard, place = self._heard.setdefault(secret, {}), (slot.member, slot.name)
                game = vars(heard[place]).get("game") if place in heard else None
                earlier = game if isinstance(game, ShownGame) else None
                heard[place] = _Heard(slot.content, self._relays.clock(), fresh, earlier)
            (self._caught_up.add if exchange.is_read else self._caught_up.discard)(secret)

    def board(self, link: WatchLink) -> WatchedBoard:
        exchange, state = self._exchanges.get(link.secret), BoardState.CONNECTING
        if link.secret in self._caught_up:
            state = BoardState.LIVE
        elif exchange and not (exchange.mailbox.trying or exchange.mailbox.ready):
            state = BoardState.UNREACHABLE
        accounts = [each for each in self._accounts(link) if each]
        games = [(each.game, each) for each in accounts if isinstance(each.game, ShownGame)]
        if games:
            game, heard = max(games, key=lambda pair: (pair[0].progress, pair[1].at))
            since, transport = self._relays.clock() - heard.at, self._relays.pool.transport
            return WatchedBoard(
                state, game, since if heard.fresh else max(since, transport.date() - game.date)
            )
        if exchange and exchange.met_newer:
            return WatchedBoard(BoardState.TOO_NEW)
        told = (each.game for each in accounts if isinstance(each.game, BoardState))
        return WatchedBoard(next(told, BoardState.WAITING if state is BoardState.LIVE else state))

    def result(self, link: WatchLink) -> Result | None:
        """An arranged game's, once both players report it, or the loser does.

        A win on time against a closed app has only the winner's word, which `board` shows.
        """
        said = [
            each.game.saved.result if each and isinstance(each.game, ShownGame) else "*"
            for each in self._accounts(link)
        ]
        given = [result for result in said if result != "*"]
        conceded = any(result == loss for result, loss in zip(said, _LOSSES, strict=False))
        sure = link.is_arranged and len(set(given)) == 1 and (len(given) > 1 or conceded)
        return given[0] if sure else None

    def reconnect(self) -> None:
        """After the page was hidden or offline, which may have cut its sockets."""
        for exchange in self._exchanges.values():
            exchange.mailbox.reconnect(network_changed=True)

    def close(self) -> None:
        self.follow(())

    def _accounts(self, link: WatchLink) -> list[_Heard | None]:
        heard = self._heard.get(link.secret, {})
        return [heard.get((author, link.slot)) for author in link.authors]
