"""WebCrypto and IndexedDB, behind the protocol's `Keys` and `KeyStore`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from shashki.app.rooms.room_store import RoomStore
from shashki.room.invitation import Invitation
from shashki.store.core.ids import now
from shashki.web.platform.storage import as_storage_error
from shashki.web.ui.screen import Visit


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

    async def mailbox(self, peer: str) -> str:
        return str(await self._bound.mailbox(peer))


class WebKeyStore:
    def __init__(self, script: Any) -> None:
        self._script = script

    async def create(self, invite: Callable[[str], Invitation]) -> WebKeys:
        pair = await self._script.makePair()
        invitation = invite(pair.public)
        with as_storage_error():
            await self._script.keepPair(invitation.room, pair)
        return await self._bound(pair, invitation)

    async def find(self, invitation: Invitation) -> WebKeys | None:
        with as_storage_error():
            pair = await self._script.findPair(invitation.room)
        return await self._bound(pair, invitation) if pair else None

    async def discard(self, room: str) -> None:
        with as_storage_error():
            await self._script.discardPair(room)

    async def _bound(self, pair: Any, invitation: Invitation) -> WebKeys:
        return WebKeys(pair.public, await self._script.bindPair(pair, invitation.key))


def room_store(visit: Visit, script: Any) -> RoomStore:
    settings = visit.settings
    return RoomStore(visit.store, WebKeyStore(script), lambda: settings.current.name, now)
