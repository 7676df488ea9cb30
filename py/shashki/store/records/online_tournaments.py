"""A player's part in an online tournament. The tournament itself is under the same key."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from shashki.channel.keys import MemberKey, fingerprint
from shashki.club.tournament import LONGEST_ENTRANT
from shashki.store.core.kind import Format, Kind
from shashki.store.records.classes import ChannelSecret, short_id
from shashki.store.records.club_keys import TAKING_PART
from shashki.typed_text import clean_line


@dataclass(frozen=True)
class Participation:
    """That of the organiser, of a player or of a watcher. The organiser may play too."""

    member: MemberKey
    #: The organiser's fingerprint.
    owner: str
    #: Of the watch link, and of the link to join, from which the first follows.
    secret: ChannelSecret
    entry_secret: ChannelSecret | None = None
    #: Empty for one who does not play.
    name: Annotated[str, partial(clean_line, longest=LONGEST_ENTRANT)] = ""

    @property
    def key(self) -> str:
        return short_id(self.owner)

    @property
    def player(self) -> str:
        """The id among the tournament's players."""
        return fingerprint(self.member.public)

    @property
    def organises(self) -> bool:
        return self.player == self.owner


def _merge(_base: object, new: Participation, stored: Participation) -> Participation:
    return max(new, stored, key=lambda p: (p.organises, bool(p.name), p.player, p.name, p.secret))


PARTICIPATIONS = Kind[Participation](TAKING_PART, Format(Participation), _merge)
