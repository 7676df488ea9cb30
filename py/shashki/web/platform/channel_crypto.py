"""WebCrypto, behind a channel's `ChannelCrypto`."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException, to_js

from shashki.channel.exchange import Relays
from shashki.channel.keys import MemberKey
from shashki.web.platform import bundles
from shashki.web.platform.transport import this_transport


class WebChannelCrypto:
    """`script` is that of the bundle "channel"."""

    def __init__(self, script: Any) -> None:
        self._script = script

    async def new_key(self) -> MemberKey:
        return MemberKey(*await self._script.newKey())

    async def sign(self, key: MemberKey, data: bytes) -> bytes:
        return _bytes(await self._script.sign(await self._pair(key), to_js(data)))

    async def verify(self, public: str, data: bytes, signature: bytes) -> bool:
        with suppress(JsException):
            return bool(await self._script.verify(public, to_js(data), to_js(signature)))
        return False

    async def agree(self, key: MemberKey, public: str) -> bytes:
        with suppress(JsException):
            return _bytes(await self._script.agree(await self._pair(key), public))
        return b""

    async def seal(self, secret: bytes, data: bytes) -> bytes:
        return _bytes(await self._script.seal(to_js(secret), to_js(data)))

    async def unseal(self, secret: bytes, sealed: bytes) -> bytes | None:
        with suppress(JsException):
            return _bytes(await self._script.unseal(to_js(secret), to_js(sealed)))
        return None

    async def _pair(self, key: MemberKey) -> Any:
        return await self._script.importPair(key.signing, key.agreement)


async def channel_services() -> tuple[Relays, WebChannelCrypto]:
    """What a channel runs on. No relay is contacted yet."""
    transport = this_transport()
    relays = Relays(transport.pool, await transport.prepare())
    return relays, WebChannelCrypto(await bundles.load("channel"))


def _bytes(buffer: Any) -> bytes:
    return bytes(buffer.to_bytes())
