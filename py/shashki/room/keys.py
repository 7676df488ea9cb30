"""The cryptographic operations that the protocol needs."""

from __future__ import annotations

from typing import Protocol


class Keys(Protocol):
    """One seat's keys in one room. The methods are coroutines because WebCrypto's are."""

    @property
    def public(self) -> str:
        """The seat's public signing and agreement keys, as one base64url word."""

    async def sign(self, statement: str) -> str: ...

    async def verify(self, key: str, statement: str, signature: str) -> bool:
        """False too where any part of the key or the signature is malformed."""

    async def seal(self, text: str, peer: str | None) -> str:
        """Encrypt for the seat with the key `peer`, or with None for everyone with the link."""

    async def unseal(self, sealed: str, peer: str | None) -> str | None:
        """The text, or None if it was not sealed with that key or has been changed."""

    async def seal_under(self, secret: str, text: str) -> str:
        """Encrypt under 32 bytes in base64url."""

    async def unseal_under(self, secret: str, sealed: str) -> str | None: ...

    async def mailbox(self, peer: str) -> str:
        """The Nostr secret key that only this seat and `peer` can derive."""
