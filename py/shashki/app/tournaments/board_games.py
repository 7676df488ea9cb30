"""The record of a board's game, and the position that a round's ballot gives."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from shashki.club.steps import GamePlace
from shashki.club.tournament import Tournament
from shashki.notation import NotationError, PdnGame, Result
from shashki.rules import Draws, Game, Position
from shashki.store.core.ids import now
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import from_pdn, pdn_date
from shashki.store.records.games.record import GameRecord, Mode

_RESULTS: dict[str, Result] = {"2-0": "1-0", "1-1": "1/2-1/2", "0-2": "0-1"}


def round_opening(tournament: Tournament, number: int) -> Game:
    """The ballot's moves, or the usual start."""
    variant = tournament.rules.variant
    if ballot := tournament.rounds[number - 1].ballot:
        with suppress(NotationError):
            return GameMoves(variant, Draws.OFFICIAL, ballot.fen, ballot.moves).game
    return Game(Position.start(variant))


def sides_at(place: GamePlace) -> tuple[str, str]:
    """White and Black, who change colours for a micro-match's second game."""
    return (place.black, place.white) if place.game else (place.white, place.black)


def blank_record(tournament: Tournament, place: GamePlace) -> GameRecord:
    """A score sheet with the names, the ballot and the result filled in."""
    white, black = map(tournament.name, sides_at(place))
    tags = {"Event": tournament.rules.title, "Round": str(place.round), "Date": pdn_date(now())}
    tags = {name: text for name, text in (tags | {"White": white, "Black": black}).items() if text}
    meeting = tournament.rounds[place.round - 1].meeting_of(place.white)
    result: str = meeting.results[place.game] if meeting else ""
    game = PdnGame.from_game(round_opening(tournament, place.round))
    told = _RESULTS.get(result[::-1] if place.game else result, "*")
    return from_pdn(replace(game, tags=tags, result=told), Mode.ANALYSED)
