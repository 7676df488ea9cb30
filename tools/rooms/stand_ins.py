"""What a room needs of a browser, in plain Python: keys, and a way to run coroutines."""

from __future__ import annotations

from collections.abc import Coroutine
from itertools import count
from typing import Any, TypeVar

from shashki.room.encoding import digest
from shashki.room.invitation import Invitation

T = TypeVar("T")


def run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never really waits."""
    try:
        coroutine.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("the coroutine waited for something")


class PaperKeys:
    """Keys that check as real ones do and hide nothing. A forger is trusted to use their own."""

    def __init__(self, owner: str, invitation: Invitation | None = None) -> None:
        self.public, self._shared = owner, invitation.key if invitation else ""
        self._nonces = count()

    async def sign(self, statement: str) -> str:
        return digest(self.public, statement)

    async def verify(self, key: str, statement: str, signature: str) -> bool:
        return signature == digest(key, statement)

    async def seal(self, text: str, peer: str | None) -> str:
        body = f"{self.public}.{next(self._nonces)} {text}"
        return f"{self._tag(peer, body)} {body}"

    async def unseal(self, sealed: str, peer: str | None) -> str | None:
        tag, _, body = sealed.partition(" ")
        return body.partition(" ")[2] if tag == self._tag(peer, body) else None

    def _tag(self, peer: str | None, body: str) -> str:
        pair = sorted((self.public, peer)) if peer else ()
        return digest(self._shared, *pair, body.encode(errors="replace").decode())
