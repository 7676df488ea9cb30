"""Which study a visit to analysis opens, and where in it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from shashki.app.analysis.link import linked_game
from shashki.app.analysis.place import PLACE, Place
from shashki.app.library.catalogue import Catalogue
from shashki.app.library.notes import notes_on
from shashki.app.library.study import NOTES, Study
from shashki.app.library.study_store import StudyStore
from shashki.app.play.opening import linked_position
from shashki.notation import PdnGame, write_fen
from shashki.rules import Node, Position
from shashki.store.backend import StorageError
from shashki.store.game import Mode, SavedGame
from shashki.store.game_store import GameStore

_MOST_DIGITS = 5


class MissingGameError(ValueError):
    """The address names a game that is not in this browser."""


class Opener(NamedTuple):
    studies: StudyStore
    games: GameStore
    catalogue: Catalogue
    #: White's name and Black's, for a played game.
    names: Callable[[SavedGame], tuple[str, str]]

    async def asked(self, query: Mapping[str, str]) -> tuple[Study, Place] | None:
        """What the address asks for, if anything. Raises `ValueError` where it cannot be had."""
        last = await self._last_place()
        if "game" in query or "round" in query:
            wanted = query["game"] if "game" in query else await self._round(query["round"])
            if not (study := await self._load(wanted)):
                raise MissingGameError(wanted)
        elif "pdn" in query:
            study = await self.keep(linked_game(query["pdn"]))
        elif position := linked_position(query):
            study = await self.keep(PdnGame(Node(position)))
        else:
            return None
        ply = query.get("ply", "")
        if ply.isascii() and ply.isdigit() and len(ply) <= _MOST_DIGITS:
            return study, Place(study.id, (0,) * int(ply), last.engine)
        return study, _within(study, last)

    async def resumed(self, study_id: str) -> tuple[Study, Place]:
        """That study, or else the one last open, or else an empty board."""
        last = await self._last_place()
        study = await self._load(study_id) or await self._load(last.study)
        study = study or Study(PdnGame(Node(Position.start())))
        return study, _within(study, last)

    async def keep(self, record: PdnGame) -> Study:
        study = Study(record)
        if not study.blank:
            await self.studies.save(study)
        return study

    async def _round(self, fen: str) -> str:
        """The id of the latest game with a friend that ended in a position: a room knows no id."""
        with suppress(StorageError):
            async for entry in self.catalogue.played():
                saved = entry.kind == Mode.FRIEND.value and await self.games.load(entry.id)
                if saved and write_fen(saved.game.position) == fen:
                    return saved.id
        return ""

    async def _last_place(self) -> Place:
        return await self.studies.read(PLACE, Place.decode) or Place()

    async def _load(self, study_id: str) -> Study | None:
        if not study_id:
            return None
        study = await self.studies.load(study_id)
        if (not study or study.kind == NOTES) and (saved := await self.games.load(study_id)):
            return notes_on(saved, self.names(saved), study)
        return study


def _within(study: Study, last: Place) -> Place:
    return last if last.study == study.id else Place(study.id, (), last.engine)
