"""The link that lets someone into a channel."""

from __future__ import annotations

from dataclasses import dataclass

from shashki.channel.slots import SECRET_BYTES
from shashki.links.codec import DamagedLinkError, LinkFormat, decode, encode
from shashki.typed_text import clean_line

_LONGEST_TITLE = 60


def _format(use: str) -> LinkFormat:
    return LinkFormat(f"channel {use}", version=1, longest_code=600, longest_data=400)


@dataclass(frozen=True)
class ChannelLink:
    """`use` says what kind of channel it is, so that a link of one kind never opens as another.

    >>> link = ChannelLink("A" * 22, title="Айгүл")
    >>> ChannelLink.read("devices", link.code("devices")) == link
    True
    """

    secret: str
    #: The fingerprint of the member whose word counts, if there is one.
    owner: str = ""
    #: Shown before anything is contacted.
    title: str = ""

    def code(self, use: str) -> str:
        owner = decode(self.owner)
        data = decode(self.secret) + bytes([len(owner)]) + owner + self.title.encode()
        return _format(use).write(data)

    @classmethod
    def read(cls, use: str, code: str) -> ChannelLink:
        """Raises `DamagedLinkError` or `NewerLinkError`."""
        data = _format(use).read(code)
        if len(data) <= SECRET_BYTES:
            raise DamagedLinkError("no secret")
        length, rest = data[SECRET_BYTES], data[SECRET_BYTES + 1 :]
        title = clean_line(rest[length:].decode(errors="replace"), _LONGEST_TITLE)
        return cls(encode(data[:SECRET_BYTES]), encode(rest[:length]), title)
