"""Lines of text over a data channel. The receiver asks for each piece, so it is never flooded."""

from __future__ import annotations

import zlib
from collections.abc import AsyncIterator, Callable

from shashki.channel.exchange import Relays
from shashki.links.codec import DamagedLinkError, LinkFormat, decode, encode
from shashki.net.direct import DirectCarrier, DirectConnection

_PIECE, _LONGEST_LINE = 60_000, 8 << 20
_PIECES = LinkFormat("piece", 1, longest_code=0, longest_data=_PIECE)
_RAW_DEFLATE = -15
#: Seconds without a word from the other device.
_PATIENCE = 30.0
MORE = "more"


class DirectLine:
    """A connection to one device: it answers `offer`, or makes one."""

    def __init__(
        self, member: str, relays: Relays, changed: Callable[[], None], offer: str | None = None
    ) -> None:
        self.member, self._relays = member, relays
        self._carrier = DirectCarrier(relays.pool.transport, relays.config.rtc, changed)
        self.connection = DirectConnection(self._carrier, offer)
        self._heard_at, self._described = relays.clock(), False
        #: How many pieces have crossed.
        self._pieces = 0
        self._unsent = self._unended = b""

    @property
    def has_failed(self) -> bool:
        silent = self._relays.clock() > self._heard_at + _PATIENCE
        gone = self.connection.is_closed or self.connection.description == ""
        return not self._carrier.inbox and (silent or gone)

    def new_description(self) -> str | None:
        """This side's offer or answer, once."""
        if self._described or not self.connection.description:
            return None
        self._described = True
        return self.connection.description

    def send(self, text: str) -> None:
        self._heard_at = self._relays.clock()
        self._carrier.send(text)

    def receive(self) -> str | None:
        if not self._carrier.inbox:
            return None
        self._heard_at = self._relays.clock()
        return self._carrier.inbox.popleft()

    async def send_piece(self, lines: AsyncIterator[str]) -> None:
        """An empty piece is the last."""
        while len(self._unsent) < _PIECE and (line := await anext(lines, None)) is not None:
            self._unsent += f"{line}\n".encode()
        piece, self._unsent = self._unsent[:_PIECE], self._unsent[_PIECE:]
        self.send(f"{self._pieces} {encode(zlib.compress(piece, 1, _RAW_DEFLATE))}")
        self._pieces += 1

    def read_piece(self, text: str) -> list[str] | None:
        """The lines that it completes, or None after the last. Raises `DamagedLinkError`."""
        number, _, code = text.partition(" ")
        if number != str(self._pieces) or len(self._unended) > _LONGEST_LINE:
            raise DamagedLinkError("not the next piece")
        self._pieces += 1
        if not (piece := _PIECES.inflate(decode(code))):
            return None
        *lines, self._unended = (self._unended + piece).split(b"\n")
        return [line.decode(errors="replace") for line in lines]

    def close(self) -> None:
        self._carrier.close()
