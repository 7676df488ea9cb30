"""A file or a text that the player has brought. It can be read in pieces."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from shashki.rules import Variant


class InputFile(NamedTuple):
    #: Empty for pasted text.
    name: str
    size: int
    #: The bytes from one place to another. Raises `NotationError` if the file has gone.
    read: Callable[[int, int], Awaitable[bytes]]
    #: What the player has settled in the preview, if anything.
    encoding: str | None = None
    variant: Variant | None = None
    #: PDN to take in place of a game of the file, by its number.
    amended: Mapping[str, str] | None = None

    @classmethod
    def of(cls, content: bytes | str, name: str = "") -> InputFile:
        data = content if isinstance(content, bytes) else content.encode(errors="replace")

        async def read(start: int, end: int) -> bytes:
            return data[start:end]

        return cls(name, len(data), read, None if isinstance(content, bytes) else "utf-8")

    async def whole(self) -> bytes:
        return await self.read(0, self.size)
