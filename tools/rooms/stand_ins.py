"""What a room needs of a browser, in plain Python: keys, and a way to run coroutines."""

from __future__ import annotations

from collections.abc import Coroutine
from hashlib import shake_128
from itertools import count
from typing import Any, TypeVar

from shashki.links.codec import encode
from shashki.room.digest import digest
from shashki.room.invitation import Invitation
from shashki.store.records.rooms import SeatKey

T = TypeVar("T")


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never really waits."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("the coroutine waited for something")


def _word(text: str, size: int) -> str:
    return encode(shake_128(text.encode(errors="replace")).digest(size))


def public_key(owner: str) -> str:
    """As long, and as hard to compress, as a real one."""
    return _word(owner, 130)


class PaperKeys:
    """Keys that check as real ones do and hide nothing. A forger is trusted to use their own."""

    def __init__(self, public: str, invitation: Invitation | None = None) -> None:
        self.public, self._shared = public, invitation.key if invitation else ""
        self._nonces = count()

    async def sign(self, statement: str) -> str:
        return _word(f"{self.public} {statement}", 64)

    async def verify(self, key: str, statement: str, signature: str) -> bool:
        return signature == _word(f"{key} {statement}", 64)

    async def seal(self, text: str, peer: str | None) -> str:
        """The padding stands for what base64 adds to a real frame."""
        body = f"{self.public[:8]}.{next(self._nonces)}{'.' * (len(text) // 3)} {text}"
        return f"{self._tag(peer, body)} {body}"

    async def unseal(self, sealed: str, peer: str | None) -> str | None:
        tag, _, body = sealed.partition(" ")
        return body.partition(" ")[2] if tag == self._tag(peer, body) else None

    async def seal_under(self, secret: str, text: str) -> str:
        return f"{digest(secret, text)} {text}"

    async def unseal_under(self, secret: str, sealed: str) -> str | None:
        tag, _, text = sealed.partition(" ")
        return text if tag == digest(secret, text.encode(errors="replace").decode()) else None

    async def mailbox(self, peer: str) -> str:
        return self._tag(peer, "mailbox")

    def _tag(self, peer: str | None, body: str) -> str:
        pair = sorted((self.public, peer)) if peer else ()
        return digest(self._shared, *pair, body.encode(errors="replace").decode())


class PaperCryptography:
    def __init__(self, owner: str) -> None:
        self._owner, self._made = owner, count()
        #: By room, the keys that a released version stored.
        self.released: dict[str, PaperKeys] = {}

    async def new_key(self) -> SeatKey:
        public = public_key(f"{self._owner} {next(self._made)}")
        return SeatKey(public, f"signing {public}", "agreement")

    async def load(self, key: SeatKey, invitation: Invitation) -> PaperKeys:
        if not key.signing.startswith("signing") or key.agreement != "agreement":
            raise ValueError("not a key")
        return PaperKeys(key.public, invitation)

    async def released_keys(self, invitation: Invitation) -> PaperKeys | None:
        return self.released.get(invitation.room)
