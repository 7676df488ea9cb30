"""A study: a game with its tags, comments and variations, as it is stored."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field

from shashki.app.library.entry import ANALYSED, IMPORTED, Entry, pdn_date
from shashki.notation import NotationError, PdnGame, read_pdn, write_fen, write_pdn
from shashki.rules import Color, Position
from shashki.store.formats import DamagedError, decode, encode
from shashki.store.game import new_id, now

VERSION = 1
STUDIES, ENTRIES, REVIEWS = "studies/", "entries/", "reviews/"
#: The kind of a study that holds the notes on a played game. It has that game's id, and no entry.
NOTES = "notes"
_LONGEST_TAG, _LONGEST_OTHER_TAGS, _FIRST_PLIES = 120, 400, 4
_NOT_SEARCHED = frozenset({"White", "Black", "Event", "Date", "Result", "GameType", "FEN", "SetUp"})


def fingerprint_of(pdn: str) -> str:
    data = pdn.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"


@dataclass(eq=False)
class Study:
    record: PdnGame
    kind: str = ANALYSED
    id: str = field(default_factory=new_id)
    #: The side that the player had, which sits nearest.
    side: Color | None = None
    #: Of an imported game as it arrived, or of the played game that the notes last followed.
    fingerprint: str = ""
    started: int = field(default_factory=now)
    updated: int = field(default_factory=now)
    #: The text that storage last held, by which another tab's change is noticed.
    stored: str | None = field(default=None, repr=False)

    @property
    def blank(self) -> bool:
        """Whether there is nothing to keep: the usual start, with no move, tag or comment."""
        root = self.record.root
        usual = root.position == Position.start(self.record.variant)
        return usual and not (root.children or root.comment or self.record.tags)

    @property
    def pristine(self) -> bool:
        """Whether it is an imported game, just as it arrived."""
        return self.kind == IMPORTED and self.updated == self.started

    @property
    def is_own(self) -> bool:
        """Whether the player made its moves. An imported game may be anybody's."""
        return self.kind != IMPORTED

    def encode(self, pdn: str | None = None) -> str:
        """`pdn` saves writing the record again, where that has just been done."""
        return encode(
            VERSION,
            {
                "id": self.id,
                "kind": self.kind,
                "side": self.side.value if self.side else None,
                "fingerprint": self.fingerprint,
                "started": self.started,
                "updated": self.updated,
                "pdn": pdn or write_pdn(self.record),
            },
        )

    @classmethod
    def decode(cls, text: str) -> Study:
        fields = decode(text, VERSION)
        try:
            record = next(read_pdn(fields.get("pdn", str)))
        except NotationError as error:
            raise DamagedError(str(error)) from error
        if record.error:
            raise DamagedError(str(record.error))
        return cls(
            record=record,
            kind=fields.choice("kind", (IMPORTED, ANALYSED, NOTES)),
            id=fields.get("id", str),
            side=fields.member("side", Color) if fields.has("side") else None,
            fingerprint=fields.get("fingerprint", str),
            started=fields.get("started", int),
            updated=fields.get("updated", int),
            stored=text,
        )

    def texts(self, pdn: str | None = None) -> dict[str, str]:
        """The records that hold the study, by key."""
        return {STUDIES + self.id: self.encode(pdn), **self.entry_text()}

    def entry_text(self) -> dict[str, str]:
        return {} if self.kind == NOTES else {ENTRIES + self.id: self.entry().encode()}

    def entry(self) -> Entry:
        record, nodes = self.record, list(self.record.root.main_line())
        tags = {name: value[:_LONGEST_TAG] for name, value in record.tags.items()}
        known = {name: value for name, value in tags.items() if value.strip("?.-* ")}
        beginning = " ".join(str(node.move) for node in nodes[:_FIRST_PLIES])
        others = " ".join(value for name, value in known.items() if name not in _NOT_SEARCHED)
        return Entry(
            id=self.id,
            kind=self.kind,
            variant=record.variant.name,
            result=record.result,
            plies=len(nodes),
            white=known.get("White", ""),
            black=known.get("Black", ""),
            date=known.get("Date") or (pdn_date(self.started) if self.kind == ANALYSED else ""),
            event=known.get("Event", ""),
            beginning=beginning or write_fen(record.root.position),
            other_tags=others[:_LONGEST_OTHER_TAGS],
            fingerprint=self.fingerprint,
        )
