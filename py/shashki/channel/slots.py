"""A slot as a sealed frame, and back."""

from __future__ import annotations

import hmac
import os
import struct
from dataclasses import dataclass

from shashki.channel.keys import (
    PUBLIC_KEY_BYTES,
    SIGNATURE_BYTES,
    ChannelCrypto,
    MemberKey,
    fingerprint,
)
from shashki.links.codec import DamagedLinkError, decode, encode

SECRET_BYTES = 16
#: With its header and seal, and as text, a slot stays under the 32 kB that any relay takes.
LARGEST_CONTENT = 22_500
_VERSION = 1
#: The version, the author, the counter and the length of the name.
_HEADER = struct.Struct(f">B{PUBLIC_KEY_BYTES}sQB")


class NewerSlotError(ValueError):
    """A member runs a later version of the app."""


@dataclass(frozen=True)
class Slot:
    """A whole document. Of an author's slots with one name, the highest counter stands."""

    #: The author's public key.
    author: str
    name: str
    counter: int
    content: bytes

    @property
    def member(self) -> str:
        return fingerprint(self.author)


def new_secret() -> str:
    return encode(os.urandom(SECRET_BYTES))


def _derived(secret: bytes, use: str) -> bytes:
    return hmac.digest(secret, f"shashki channel {use}".encode(), "sha256")


class Channel:
    """One member's view of the channel that has this secret."""

    def __init__(self, secret: str, key: MemberKey, crypto: ChannelCrypto) -> None:
        self.secret, self.key, self._crypto = secret, key, crypto
        self.member = fingerprint(key.public)
        #: The member's Nostr key. It outlasts a change of secret, so new copies replace the old.
        self.relay_key = encode(_derived(key.signing.encode(), "relay"))
        self._sealing = _derived(decode(secret), "seal")

    def address(self, group: str) -> str:
        """What relays know a group of slots by. Readers fetch each group by itself."""
        return encode(_derived(decode(self.secret), f"address {group}")[:12])

    def relay_name(self, name: str) -> str:
        """What relays know one of this member's slots by."""
        return encode(_derived(self.key.signing.encode(), f"slot {name}")[:6])

    async def frame(self, name: str, counter: int, content: bytes) -> str:
        if len(content) > LARGEST_CONTENT:
            raise ValueError("too large for a slot")
        label = name.encode()
        body = (
            _HEADER.pack(_VERSION, decode(self.key.public), counter, len(label)) + label + content
        )
        signature = await self._crypto.sign(self.key, self._statement(body))
        return encode(await self._crypto.seal(self._sealing, body + signature))

    async def open(self, frame: str) -> Slot | None:
        """None for what is forged, damaged or of another channel. Raises `NewerSlotError`."""
        try:
            opened = await self._crypto.unseal(self._sealing, decode(frame))
        except DamagedLinkError:
            return None
        if opened and opened[0] > _VERSION:
            raise NewerSlotError
        if not opened or len(opened) < _HEADER.size + SIGNATURE_BYTES:
            return None
        body, signature = opened[:-SIGNATURE_BYTES], opened[-SIGNATURE_BYTES:]
        _, author, counter, length = _HEADER.unpack_from(body)
        if not await self._crypto.verify(encode(author), self._statement(body), signature):
            return None
        label, content = body[_HEADER.size :][:length], body[_HEADER.size + length :]
        return Slot(encode(author), label.decode(errors="replace"), counter, content)

    async def seal_for(self, reader: str, content: bytes) -> bytes:
        """For a slot, or a part of one, that only the member with this public key may read."""
        return await self._crypto.seal(await self._shared(reader), content)

    async def open_from(self, author: str, sealed: bytes) -> bytes | None:
        return await self._crypto.unseal(await self._shared(author), sealed)

    async def _shared(self, other: str) -> bytes:
        # Nobody can compute the secret for a malformed key.
        agreed = await self._crypto.agree(self.key, other) or os.urandom(SECRET_BYTES)
        return _derived(agreed + decode(self.secret), "pair")

    def _statement(self, body: bytes) -> bytes:
        """A slot that a member signed for one channel does not pass in another."""
        return _derived(decode(self.secret), "statement") + body
