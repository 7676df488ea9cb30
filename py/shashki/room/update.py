"""The one signed message. It is the same in a link, on a relay and on a data channel."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from shashki.links.codec import LinkFormat
from shashki.room.acts import Role
from shashki.room.digest import digest
from shashki.room.history import MAX_LOG
from shashki.room.invitation import fingerprint
from shashki.room.keys import Keys
from shashki.room.log import LogEntry

#: Two full logs fit.
UPDATE_FORMAT = LinkFormat("letter", 1, 150_000, 600_000, version_in_data=True)
_WORD = r"([\w,.-]{0,400})"
_HEADER = re.compile(
    " ".join(["(inviter|guest)", *[r"([0-9]{1,5})"] * 3, *[_WORD] * 7]), flags=re.ASCII
)


def tag(key: str | None) -> str:
    """Enough of a key's fingerprint to tell whom an update is for."""
    return fingerprint(key)[:8] if key else ""


class Grounds(Enum):
    """Why a key should have a seat."""

    #: The guest's seat has never been taken.
    FREE = "free"
    #: The other player has offered it in a link. The proof is that link's ticket.
    TICKET = "ticket"
    #: Its holder has passed it on. The proof is their log's length and their signature.
    VOUCHER = "voucher"
    #: It was lost, so the other player is asked. The proof is the asker's name.
    CONSENT = "consent"


@dataclass(frozen=True)
class SeatClaim:
    grounds: Grounds
    proof: str = ""

    def __str__(self) -> str:
        return f"{self.grounds.value} {self.proof}"

    @classmethod
    def parse(cls, text: str) -> SeatClaim:
        grounds, _, proof = text.partition(" ")
        if len(proof) > 200 or "\n" in proof:
            raise ValueError("not a proof")
        return cls(Grounds(grounds), proof)


@dataclass(frozen=True)
class SignedUpdate:
    """The unconfirmed tail of the writer's log, and how much of the reader's log they have."""

    by: Role
    #: The number of the first of `entries`, and the log's hash after the last.
    start: int
    entries: tuple[LogEntry, ...]
    head: str
    #: The length and the hash of the writer's copy of the reader's log.
    seen: int = 0
    seen_head: str = ""
    #: The `tag` of the key that holds the other seat, if one does.
    to: str = ""
    #: The writer's key where the reader may lack it. A link without it has its fingerprint.
    key: str = ""
    #: Present until the writer knows that they are seated.
    claim: SeatClaim | None = None
    #: The reader's own log, for a browser that comes to the seat without it.
    returned: tuple[LogEntry, ...] = ()
    #: The tags of keys whose claims were refused. A key lists itself to withdraw.
    refused: tuple[str, ...] = ()
    #: In a move's link: the round, for a browser that has no seat. In a link that moves a seat:
    #: the secret that becomes `RoomRecord.moving`.
    preview: str = ""
    signature: str = ""

    def __str__(self) -> str:
        return self._packed

    @classmethod
    def parse(cls, text: str) -> SignedUpdate:
        """Raises `ValueError`."""
        lines = UPDATE_FORMAT.read(text).decode().split("\n", 2 * MAX_LOG + 3)
        header, claim, *rest = lines
        if not (match := _HEADER.fullmatch(header)):
            raise ValueError("not an update")
        start, count, seen = map(int, match.groups()[1:4])
        head, seen_head, to, key, refused, preview, signature = match.groups()[4:]
        entries = tuple(map(LogEntry.parse, rest))
        if len(entries) - count not in (0, seen):
            raise ValueError("entries are missing")
        return cls(
            *(Role(match[1]), start, entries[:count], head, seen, seen_head, to, key),
            claim=SeatClaim.parse(claim) if claim else None,
            returned=entries[count:],
            refused=tuple(filter(None, refused.split(","))),
            preview=preview,
            signature=signature,
        )

    @property
    def length(self) -> int:
        return self.start + len(self.entries)

    @property
    def whole(self) -> bool:
        """Whether it holds both logs from their start, and the writer's key."""
        from_start = self.start == 0 and self.seen == len(self.returned)
        return from_start and bool(self.key and (self.entries or self.returned))

    async def signed(self, room: str, keys: Keys) -> SignedUpdate:
        return replace(self, signature=await keys.sign(self._statement(room)))

    async def is_from(self, key: str, room: str, keys: Keys) -> bool:
        return await keys.verify(key, self._statement(room), self.signature)

    def _statement(self, room: str) -> str:
        return f"letter {room} {digest(self._text(''))}"

    def _text(self, signature: str) -> str:
        numbers = self.by.value, self.start, len(self.entries), self.seen
        words = self.head, self.seen_head, self.to, self.key, ",".join(self.refused), self.preview
        header = " ".join(map(str, (*numbers, *words, signature)))
        return "\n".join(map(str, (header, self.claim or "", *self.entries, *self.returned)))

    @cached_property
    def _packed(self) -> str:
        return UPDATE_FORMAT.write(self._text(self.signature).encode())
