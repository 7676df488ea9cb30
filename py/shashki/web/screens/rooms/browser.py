"""WebCrypto behind the rooms' protocols, and the tab's rooms built on them."""

from __future__ import annotations

from functools import cache
from typing import Any

from js import window
from pyodide.ffi import JsException

from shashki.app.rooms.room_store import RoomStore
from shashki.app.rooms.tab_rooms import TabRooms
from shashki.room.invitation import Invitation
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.room_rows import ROOM_ROWS
from shashki.store.records.rooms import SeatKey
from shashki.store.records.settings import LiveSettings
from shashki.web.platform import bundles, locks
from shashki.web.platform.channel_crypto import WebChannelCrypto
from shashki.web.platform.listeners import Listeners
from shashki.web.platform.storage import as_storage_error
from shashki.web.platform.transport import this_transport
from shashki.web.screens.rooms.attention import RoomAlerts
from shashki.web.screens.rooms.badge import update_badge
from shashki.web.ui.screen import Visit

_scripts: dict[str, Any] = {}


class WebKeys:
    def __init__(self, public: str, bound: Any) -> None:
        self.public, self._bound = public, bound

    async def sign(self, statement: str) -> str:
        return str(await self._bound.sign(statement))

    async def verify(self, key: str, statement: str, signature: str) -> bool:
        return bool(await self._bound.verify(key, statement, signature))

    async def seal(self, text: str, peer: str | None) -> str:
        return str(await self._bound.seal(text, peer))

    async def unseal(self, sealed: str, peer: str | None) -> str | None:
        text: str | None = await self._bound.unseal(sealed, peer)
        return text

    async def seal_under(self, secret: str, text: str) -> str:
        return str(await self._bound.sealUnder(secret, text))

    async def unseal_under(self, secret: str, sealed: str) -> str | None:
        text: str | None = await self._bound.unsealUnder(secret, sealed)
        return text

    async def mailbox(self, peer: str) -> str:
        return str(await self._bound.mailbox(peer))


class WebCryptography:
    async def new_key(self) -> SeatKey:
        return SeatKey(*await (await bundles.load("rooms")).newKey())

    async def load(self, key: SeatKey, invitation: Invitation) -> WebKeys:
        script = await bundles.load("rooms")
        try:
            pair = await script.importPair(key.signing, key.agreement)
        except JsException as error:
            raise ValueError("not a key") from error
        return WebKeys(key.public, await script.bindPair(pair, invitation.key))

    async def released_keys(self, invitation: Invitation) -> WebKeys | None:
        script = await bundles.load("rooms")
        with as_storage_error():
            pair = await script.releasedPair(invitation.room)
        return WebKeys(pair.public, await script.bindPair(pair, invitation.key)) if pair else None


async def tab_rooms(visit: Visit) -> TabRooms | None:
    """The same for every screen of the tab. None in a browser that cannot keep a seat."""
    if not await locks.is_supported():
        return None
    _scripts.setdefault("channel", await bundles.load("channel"))
    return _tab_rooms(visit.store, visit.settings)


@cache
def _tab_rooms(store: Store, settings: LiveSettings) -> TabRooms:
    stored = RoomStore(store, WebCryptography(), lambda: settings.current.name, now)
    transport, listeners = this_transport(), Listeners()
    crypto = WebChannelCrypto(_scripts["channel"])
    rooms = TabRooms(stored, transport.pool, locks.WebLocks("room"), transport.prepare, crypto)
    for event in ("online", "offline"):
        listeners.on(window, event, lambda _event: rooms.network_changed())
    listeners.on(window, "pagehide", lambda _event: rooms.say_farewell())
    store.watch(ROOM_ROWS.prefix, lambda _ids: update_badge(store))
    store.watch(ROOM_ROWS.prefix, RoomAlerts(rooms).changed)
    return rooms
