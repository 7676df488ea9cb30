"""A relay's sockets, shared by all of a tab's subscriptions."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf

from shashki.net.connection import RelayConnection, RelayEvent, RelayQuery
from shashki.net.health import RelayHealth
from shashki.net.transport import Transport
from shashki.serialise import Json

#: The refusal for an event that a relay accepted and then did not serve.
FORGOTTEN = "forgotten"
#: Seconds between the attempts to read an event back. A relay may say OK before it has stored it.
_READ_BACK_PAUSES = (0.4, 2.0)
#: Seconds before a refused subscription is tried again on a socket that others keep open.
_RESUBSCRIBE = 120.0
_MOST_STORED, _OWN_EVENTS_KEPT = 500, 20


class RelayPool:
    """A tab has one. It outlasts its users, so a new screen does not redial a refusing relay."""

    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self._relays: dict[str, Relay] = {}

    def __getitem__(self, url: str) -> Relay:
        if url not in self._relays:
            self._relays[url] = Relay(self.transport, url)
        return self._relays[url]


class Relay:
    """One socket, open while there is a subscription.

    A relay that asks for a sign-in gets a socket for each key, since strfry takes one key a socket.
    """

    def __init__(self, transport: Transport, url: str) -> None:
        self.transport, self.url, self.health = transport, url, RelayHealth()
        self.subscriptions: list[Subscription] = []
        #: By the secret key that signs in on each; "" for the shared one.
        self._connections: dict[str, RelayConnection] = {}
        self._wants_sign_in = False

    def date(self) -> int:
        """The date to give an event."""
        return int(self.transport.date()) + self.health.shift

    def tick(self) -> None:
        for connection in list(self._connections.values()):
            connection.tick()
        now = self.transport.clock()
        for subscription in self.subscriptions:
            if not subscription.connection and now >= subscription.retry_at:
                key = subscription.secret if self._wants_sign_in else ""
                if key not in self._connections and self._may_dial(now):
                    lost, challenged = partial(self._lost, key), partial(self._challenged, key)
                    self._connections[key] = RelayConnection(
                        self.transport, self.url, self.health.patience, lost, challenged
                    )
                if key in self._connections:
                    subscription.attach(self._connections[key])

    def reconnect(self, *, network_changed: bool) -> None:
        """After a freeze or a change of network, a socket may be dead and not know it."""
        for key, connection in list(self._connections.items()):
            if connection.working_since is not None:
                self._drop(key)
        if network_changed:
            self.health.network_changed()

    def remove(self, subscription: Subscription) -> None:
        self.subscriptions.remove(subscription)
        subscription.detach()
        used = [each.connection for each in self.subscriptions]
        for key in [key for key, each in self._connections.items() if each not in used]:
            self._drop(key)

    def refused(self, subscription: Subscription, reason: str) -> None:
        """One user's refusal must not cut the others off."""
        if any(each.connection for each in self.subscriptions if each is not subscription):
            subscription.retry_at = self.transport.clock() + _RESUBSCRIBE
            subscription.detach(reason)
        else:
            for key in list(self._connections):
                self._lost(key, reason)

    def _may_dial(self, now: float) -> bool:
        another = not self._connections or self.health.takes_another_socket(now)
        return now >= self.health.dial_at and another

    def _challenged(self, key: str, challenge: str) -> None:
        if key:
            self._connections[key].sign_in(key, challenge, self.date())
        else:
            self._wants_sign_in = True
            self._drop(key)

    def _lost(self, key: str, reason: str = "") -> None:
        now, connection = self.transport.clock(), self._connections[key]
        since, opened = connection.working_since, connection.was_opened
        self.health.closed(
            now,
            unanswered=0 if opened else now - connection.dialled_at,
            lasted=0 if since is None else now - since,
        )
        self._drop(key, reason)
        # What ended a working socket has probably ended the others, which may not know yet.
        for other in [] if since is None else list(self._connections):
            self._drop(other)

    def _drop(self, key: str, reason: str | None = None) -> None:
        connection = self._connections.pop(key)
        connection.close()
        for subscription in self.subscriptions:
            if subscription.connection is connection:
                subscription.detach(reason)


class Subscription:
    """One filter on one relay, kept across reconnections, and the key that publishes there.

    The filter's first kind is the stored one. Stored events reach `received` oldest first, before
    `ready` turns true. `changed` is called whenever `ready` or `failure` may have changed.
    """

    def __init__(
        self,
        relay: Relay,
        secret: str,
        wanted: Json,
        received: Callable[[RelayEvent], None],
        changed: Callable[[], None],
    ) -> None:
        self.relay, self.secret, self._received, self._changed = relay, secret, received, changed
        self.connection: RelayConnection | None = None
        self.ready = False
        #: Why it last ended: the relay's refusal, or "" for a lost socket.
        self.failure: str | None = None
        self.retry_at = -inf
        self._query = RelayQuery(wanted, self._found, self._caught_up, partial(relay.refused, self))
        self._stored: list[RelayEvent] = []
        self._own: deque[str] = deque(maxlen=_OWN_EVENTS_KEPT)
        relay.subscriptions.append(self)

    @property
    def trying(self) -> bool:
        """Whether the relay has neither answered nor failed yet."""
        return not (self.ready or self.failure or self.relay.health.failing)

    def attach(self, connection: RelayConnection) -> None:
        self.connection = connection
        connection.request(self._query)

    def detach(self, failure: str | None = None) -> None:
        """The relay's next tick attaches it again, and the stored events are read anew."""
        if self.connection:
            self.connection.cancel(self._query)
        self.connection, self.ready, self.failure, self._stored = None, False, failure, []
        self._changed()

    def publish(self, event: Json, done: Callable[[str], None]) -> None:
        """`done` gets the refusal, or "". An event with a `d` tag is read back first."""
        if not (connection := self.connection):
            return
        event = self.relay.transport.sign(self.secret, event)
        self._own.append(event["id"])
        slot = dict(event["tags"]).get("d")
        wanted = {"kinds": [event["kind"]], "authors": [event["pubkey"]], "#d": [slot]}

        def answered(refusal: str) -> None:
            if refusal or not slot:
                done(refusal)
            else:
                _read_back(connection, wanted, event["id"], _READ_BACK_PAUSES, done)

        connection.publish(event, answered)

    def _found(self, event: RelayEvent) -> None:
        if not self.ready:
            if len(self._stored) < _MOST_STORED:
                self._stored.append(event)
        elif event.id not in self._own:
            self._received(event)

    def _caught_up(self) -> None:
        if self.connection and not self.ready:
            for event in sorted(self._stored, key=lambda event: event.date):
                self._received(event)
            now = self.relay.transport.clock()
            self.ready, self.failure, self._stored = True, None, []
            if self.connection.working_since is None:
                self.connection.working_since = now
            self.relay.health.subscribed(now)
            self._changed()


def _read_back(
    connection: RelayConnection,
    wanted: Json,
    event_id: str,
    pauses: tuple[float, ...],
    done: Callable[[str], None],
) -> None:
    served: set[str] = set()

    def finished(refusal: str = "") -> None:
        connection.cancel(query)
        if event_id in served:
            done("")
        elif refusal or not pauses:
            done(refusal or FORGOTTEN)
        else:
            again = partial(_read_back, connection, wanted, event_id, pauses[1:], done)
            connection.later(pauses[0], again)

    query = RelayQuery(
        wanted, lambda event: served.update({event.id} & {event_id}), finished, finished
    )
    connection.request(query)
