"""A channel's cryptography in plain Python. It has the real sizes and checks, and hides nothing."""

from __future__ import annotations

from hashlib import shake_128
from random import Random

from shashki.channel.keys import PUBLIC_KEY_BYTES, SIGNATURE_BYTES, MemberKey
from shashki.links.codec import encode

#: AES-GCM's nonce and tag.
_SEAL_BYTES = 28


def _digest(size: int, *parts: bytes) -> bytes:
    return shake_128(b" ".join(parts)).digest(size)


class PaperCrypto:
    def __init__(self, random: Random) -> None:
        self._random = random

    async def new_key(self) -> MemberKey:
        public = encode(self._random.randbytes(PUBLIC_KEY_BYTES))
        return MemberKey(public, f"signing {public}", "agreement")

    async def sign(self, key: MemberKey, data: bytes) -> bytes:
        return _digest(SIGNATURE_BYTES, key.signing.encode(), data)

    async def verify(self, public: str, data: bytes, signature: bytes) -> bool:
        return signature == _digest(SIGNATURE_BYTES, f"signing {public}".encode(), data)

    async def agree(self, key: MemberKey, public: str) -> bytes:
        return _digest(32, *sorted((key.public.encode(), public.encode())))

    async def seal(self, secret: bytes, data: bytes) -> bytes:
        return _digest(_SEAL_BYTES, secret, data) + data

    async def unseal(self, secret: bytes, sealed: bytes) -> bytes | None:
        data = sealed[_SEAL_BYTES:]
        return data if sealed == await self.seal(secret, data) else None
