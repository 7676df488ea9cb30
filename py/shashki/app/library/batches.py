"""Turning a PDN file into records that are ready to store. It runs in a worker, or in the page."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace

from shashki.app.library.reading import read_games
from shashki.notation import Cause, LeftOut, NotationError, PdnGame
from shashki.notation.pdn_reading import PdnReader
from shashki.rules import Color, Variant
from shashki.serialise import from_data, parse_object, to_json
from shashki.store.catalogue.facts import GameFacts, facts_of
from shashki.store.core.kind import INDEX
from shashki.store.records.games.content_ids import content_id
from shashki.store.records.games.kind import GAME_ROWS, GAMES
from shashki.store.records.games.notes import from_pdn
from shashki.store.records.games.record import LAST_NUMBER, Mode
from shashki.store.records.games.row import row_of

_MOST_CHARACTERS = 400_000
_LONGEST_NAMES = 120


@dataclass(frozen=True)
class BatchRequest:
    variant: Variant
    collection: str
    created: int
    #: The games up to `skip` are passed over, and none after `until` is read.
    skip: int
    until: int
    #: How long one batch may take.
    seconds: float
    encoding: str
    #: PDN to take in place of a game, by its number.
    amended: dict[str, str]
    #: Whether the games become the player's own.
    own: bool


@dataclass(frozen=True)
class ReadGame:
    text: str
    row_key: str
    row: str
    facts: GameFacts
    #: Its variant, if it names none and could not be read in the usual one.
    guessed: Variant | None
    turn_assumed: bool
    left_out: tuple[LeftOut, ...]


@dataclass(frozen=True)
class ReadFault:
    """A `NotationError` as plain data, with the names of the game's players."""

    players: str
    cause: Cause
    message: str
    text: str
    candidates: tuple[str, ...]
    count: int
    game: int | None
    line: int | None
    move_number: int | None
    turn: Color | None

    @classmethod
    def of(cls, error: NotationError, players: str = "") -> ReadFault:
        facts = error.cause, error.message, error.text, error.candidates, error.count
        return cls(players, *facts, error.game, error.line, error.move_number, error.turn)

    @property
    def error(self) -> NotationError:
        error = NotationError(self.cause, self.message)
        vars(error).update(vars(self))
        return error


@dataclass(frozen=True)
class Batch:
    games: tuple[ReadGame, ...]
    faults: tuple[ReadFault, ...]
    #: The games read so far, and their share of the file.
    read: int
    progress: float
    ended: bool
    #: Why the rest of the file cannot be read.
    refusal: ReadFault | None


class BatchReader:
    """Takes the file as pieces of bytes, and then answers each `BatchRequest` with a `Batch`."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._games: PdnReader | None = None
        self._ended = False

    def handle(self, text: str | bytes) -> str:
        if isinstance(text, bytes):
            self._pieces.append(text)
            return ""
        request: BatchRequest = from_data(BatchRequest, parse_object(text))
        deadline, characters = time.monotonic() + request.seconds, 0
        games: list[ReadGame] = []
        faults: list[ReadFault] = []
        ended, refusal = False, None
        if self._ended:
            return to_json(Batch((), (), request.skip, 1.0, True, None))
        try:
            if not self._games:
                data, self._pieces = b"".join(self._pieces), []
                self._games = read_games(data, request.variant, request.encoding)
            while self._games.count < request.until and characters < _MOST_CHARACTERS:
                if not self._games.advance():
                    pass
                elif self._games.count < request.skip:
                    ended = not self._games.skip()
                elif not (game := _next_game(self._games, request)):
                    ended = True
                elif game.error:
                    names = " — ".join(filter(None, map(game.tags.get, ("White", "Black"))))
                    faults.append(ReadFault.of(game.error, names[:_LONGEST_NAMES]))
                else:
                    games.append(_prepared(game, request, self._games.count - 1))
                    characters += len(games[-1].text)
                if ended or time.monotonic() > deadline:
                    break
        except NotationError as error:
            ended, refusal = True, ReadFault.of(error)
        self._ended = ended
        read, progress = (self._games.count, self._games.progress) if self._games else (0, 0.0)
        return to_json(Batch(tuple(games), tuple(faults), read, progress, ended, refusal))


def _next_game(games: PdnReader, request: BatchRequest) -> PdnGame | None:
    game, amended = next(games, None), request.amended.get(str(games.count))
    return next(read_games(amended, request.variant)) if game and amended else game


def _prepared(game: PdnGame, request: BatchRequest, number: int) -> ReadGame:
    saved = from_pdn(game, Mode.IMPORTED)
    saved = replace(
        saved,
        id=content_id(saved),
        created=request.created,
        number=min(number, LAST_NUMBER),
        collections=(request.collection,),
        own=request.own,
    )
    nodes, (order, row) = [game.root, *game.root.main_line()], row_of(saved)
    moves = [node.move for node in nodes if node.move]
    return ReadGame(
        GAMES.format.encode(saved),
        f"{INDEX}{GAMES.prefix}{order}/{saved.id}",
        GAME_ROWS.rows.encode(row),
        facts_of(saved, row, [node.position for node in nodes], moves),
        game.variant if game.variant_guessed else None,
        game.turn_assumed,
        game.left_out,
    )
