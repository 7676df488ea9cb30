"""What a channel needs of cryptography. The methods are coroutines because WebCrypto's are."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol

from shashki.links.codec import encode

PUBLIC_KEY_BYTES, SIGNATURE_BYTES = 130, 64


@dataclass(frozen=True)
class MemberKey:
    """A member's keys in one channel, as data."""

    #: The public signing and agreement keys, as one base64url word.
    public: str
    signing: str
    agreement: str


def fingerprint(public: str) -> str:
    """A member's id."""
    return encode(sha256(public.encode()).digest()[:12])


class ChannelCrypto(Protocol):
    async def new_key(self) -> MemberKey: ...

    async def sign(self, key: MemberKey, data: bytes) -> bytes: ...

    async def verify(self, public: str, data: bytes, signature: bytes) -> bool:
        """False too where the key or the signature is malformed."""

    async def agree(self, key: MemberKey, public: str) -> bytes:
        """A secret that only these two members can compute. Empty if `public` is malformed."""

    async def seal(self, secret: bytes, data: bytes) -> bytes:
        """Encrypt and authenticate under a secret of 32 bytes."""

    async def unseal(self, secret: bytes, sealed: bytes) -> bytes | None:
        """None if it was sealed under another secret, or has been changed."""
