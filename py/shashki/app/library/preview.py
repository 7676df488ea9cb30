"""What a text or a file is understood to hold, and the player's changes before it is taken."""

from __future__ import annotations

import asyncio
import codecs
import re
from dataclasses import dataclass, field, replace

from shashki.app.library.corrections import Correction, corrections, written_moves
from shashki.app.library.input_file import InputFile
from shashki.app.library.reading import read_games
from shashki.notation import NotationError, PdnGame, write_pdn
from shashki.notation.decoding import CODE_PAGES, SAMPLE, encoding_of
from shashki.notation.raw_game import RawGame
from shashki.notation.replay import read_game
from shashki.notation.tags import stated_variant
from shashki.rules import VARIANTS, Color, IllegalMoveError, Position, Variant

ENCODINGS = ("utf-8", *CODE_PAGES)
#: Games are read until one of these is reached. The import's report tells of the rest.
MOST_ENTRIES, _MOST_PLIES = 400, 4_000
#: Looking for corrections takes long, so only the first faulty games get them.
_MOST_CORRECTED = 5
_SAMPLE_WORDS = 6


@dataclass(eq=False)
class PreviewEntry:
    """One game or position."""

    number: int
    record: RawGame
    game: PdnGame
    #: The side to move that the player has chosen.
    turn: Color | None = None
    corrections: list[Correction] = field(default_factory=list)
    corrected: list[Correction] = field(default_factory=list)
    #: Whether it is all that the player has brought.
    is_only: bool = False

    @property
    def is_empty(self) -> bool:
        """Whether a fault has left nothing of it, not even a position."""
        usual = self.game.root.position == Position.start(self.game.variant)
        return bool(self.game.error) and usual and not self.game.root.children

    @property
    def can_turn(self) -> bool:
        """Whether it has a position in which no move has settled whose turn it is."""
        unsettled = self.game.turn_assumed or self.turn or not self.game.root.children
        return bool(unsettled) and "FEN" in self.record.tags and not self.is_empty

    @property
    def unread(self) -> list[str]:
        """The moves of the main line from the first that cannot be played."""
        is_move = isinstance(self.game.error, IllegalMoveError)
        return [text for _, text, _ in written_moves(self.record)[self.game.end.ply :] if is_move]

    @property
    def is_sheet(self) -> bool:
        """Whether it is a single game whose moves stop fitting, which the score sheet can mend."""
        return self.is_only and bool(self.unread)

    @property
    def is_doubtful(self) -> bool:
        return bool(self.game.error or self.game.left_out or self.game.turn_assumed)


class Preview:
    """Of a file's start. Make one with `of`."""

    def __init__(
        self, file: InputFile, head: bytes, variant: Variant, *, whole: bool, alone: bool
    ) -> None:
        self._file, self._head, self._whole, self._alone = file, head, whole, alone
        self._preferred, self._chosen = variant, False
        self.name = file.name
        self.encoding = codecs.lookup(file.encoding or encoding_of(head)).name
        #: Whether the encoding is a guess that the player should see.
        self.has_menu = not file.encoding and self.encoding in CODE_PAGES
        self.entries: list[PreviewEntry] = []
        #: Whether the file goes on after the entries.
        self.has_more = False
        #: The variants in which it can be read, where its games do not all name their own.
        self.variants: list[Variant] = []

    @classmethod
    async def of(
        cls, file: InputFile, variant: Variant, *, whole: bool = False, alone: bool = True
    ) -> Preview:
        """With `whole`, long games do not shorten the list. Raises `NotationError`.

        `alone` says that no other file has come with this one.
        """
        preview = cls(file, await file.read(0, SAMPLE), variant, whole=whole, alone=alone)
        await preview._split()
        return preview

    @property
    def is_clean(self) -> bool:
        """Whether it is plain FEN or PDN, which is taken without asking."""
        doubts = (each.is_doubtful or each.record.is_listed for each in self.entries)
        return not (self.has_menu or any(doubts))

    @property
    def only_fault(self) -> NotationError | None:
        """That of a text with one entry, where there is nothing else to show or to choose."""
        if len(self.entries) != 1 or self.has_menu or self.has_more:
            return None
        (entry,) = self.entries
        return entry.game.error if entry.is_empty and not entry.corrections else None

    @property
    def variant(self) -> Variant:
        """That of the first game that does not name its own."""
        return next((each.game.variant for each in self._unstated()), self._preferred)

    @property
    def sample(self) -> str:
        """The first words that depend on the encoding, wherever they stand."""
        text = self._head.decode(self.encoding, "replace")
        first = re.search(r"[^\0-\x7f]", text)
        text = text[max(first.start() - 20, 0) :][:2000] if first else ""
        words = [word for word in re.findall(r'[^\s"\[\]{}]+', text) if not word.isascii()]
        return " ".join(list(dict.fromkeys(words))[:_SAMPLE_WORDS])[:80]

    @property
    def file(self) -> InputFile:
        """The file with the player's choices, for an import."""
        amended = {
            str(each.number): write_pdn(each.game)
            for each in self.entries
            if (each.turn or each.corrected or (self._chosen and each.record.is_numeric))
            and not each.game.error
        }
        return self._file._replace(encoding=self.encoding, variant=self._preferred, amended=amended)

    async def set_encoding(self, name: str) -> None:
        """Raises `NotationError`, and then keeps what it had."""
        before, self.encoding = self.encoding, name
        try:
            await self._split()
        except NotationError:
            self.encoding = before
            raise

    def set_variant(self, variant: Variant) -> None:
        self._preferred, self._chosen = variant, True
        for entry in self._unstated():
            entry.game, entry.corrections = self._read(entry.record, entry.turn), []

    def set_turn(self, entry: PreviewEntry, turn: Color) -> None:
        entry.turn, entry.game, entry.corrections = turn, self._read(entry.record, turn), []

    def correct(self, entry: PreviewEntry, correction: Correction) -> None:
        entry.record, entry.game, entry.corrections = correction.record, correction.game, []
        entry.corrected.append(correction)

    async def suggest(self) -> None:
        """Look for corrections, which a change of side, variant or move has cleared."""
        for entry in [each for each in self.entries if each.game.error][:_MOST_CORRECTED]:
            game = entry.game
            found = entry.corrections or await corrections(entry.record, game)
            entry.corrections = found if entry.game is game else entry.corrections

    def _read(self, record: RawGame, turn: Color | None = None) -> PdnGame:
        record = replace(record, is_numeric=False) if self._chosen else record
        return read_game(record, self._preferred, turn)

    def _unstated(self) -> list[PreviewEntry]:
        return [each for each in self.entries if not (each.is_empty or _is_stated(each.record))]

    async def _split(self) -> None:
        reader = read_games(self._head, self._preferred, self.encoding)
        entries, plies, is_cut = list[PreviewEntry](), 0, self._file.size > len(self._head)
        has_more = is_cut
        while True:
            await asyncio.sleep(0)
            if not reader.advance():
                continue
            if (is_cut and reader.progress == 1) or not (record := reader.next_record()):
                break
            if len(entries) == MOST_ENTRIES or (plies > _MOST_PLIES and not self._whole):
                has_more = True
                break
            entries.append(PreviewEntry(reader.count, record, self._read(record)))
            plies += entries[-1].game.end.ply
        self.entries, self.has_more = entries, has_more
        if len(entries) == 1:
            entries[0].is_only = self._alone and not has_more
        self.has_menu |= not self._file.encoding and any(
            "\ufffd" in part.text for each in entries for part in each.game.left_out
        )
        if not self.is_clean:
            self.variants = [each for each in VARIANTS.values() if self._fits(each)]
            await self.suggest()

    def _fits(self, variant: Variant) -> bool:
        records = [replace(each.record, is_numeric=False) for each in self._unstated()[:1]]
        return any(read_game(record, variant).variant is variant for record in records)


def _is_stated(record: RawGame) -> bool:
    try:
        return stated_variant(record.tags) is not None
    except NotationError:
        return True
