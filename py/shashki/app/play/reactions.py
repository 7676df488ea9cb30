"""How the computer takes what happens in a game. It follows from the moves, with no search."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from shashki.characters import CHARACTERS
from shashki.openings import Opening, opening_at
from shashki.rules import Color, Game, Position
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.record import GameRecord

#: It speaks of one kind of event so many times in a game. Its face reacts every time.
_MOST_REMARKS = 2
#: A lead of so many pieces shows in its face.
_CLEAR_LEAD = 2


class Mood(Enum):
    CALM = "calm"
    THINKING = "thinking"
    PLEASED = "pleased"
    SURPRISED = "surprised"
    WORRIED = "worried"


class Occasion(Enum):
    """Seen from the computer's side."""

    START = auto()
    FAVOURITE_OPENING = auto()
    #: The player gave up a piece, and took more.
    FELL_FOR_SHOT = auto()
    LOST_PIECE = auto()
    WON_PIECE = auto()
    PLAYER_CROWNED = auto()
    WON = auto()
    LOST = auto()
    RESIGNED = auto()
    DRAWN = auto()


_MOODS = {
    Occasion.START: Mood.CALM,
    Occasion.FELL_FOR_SHOT: Mood.SURPRISED,
    Occasion.LOST_PIECE: Mood.SURPRISED,
    Occasion.PLAYER_CROWNED: Mood.WORRIED,
    Occasion.LOST: Mood.WORRIED,
    Occasion.RESIGNED: Mood.WORRIED,
    Occasion.DRAWN: Mood.CALM,
}


@dataclass(frozen=True)
class Remark:
    occasion: Occasion
    #: Chooses among the ways to say it, so that the second time differs from the first.
    wording: int = 0
    opening: Opening | None = None


@dataclass(frozen=True)
class Reaction:
    mood: Mood
    remark: Remark | None = None


def reaction(saved: GameRecord) -> Reaction:
    """What happens stays on its face until the player has moved again."""
    game, computer, player = saved.game, saved.play.computer, saved.player
    if not (computer and player):
        return Reaction(Mood.CALM)
    if ending := saved.ending:
        occasion = {None: Occasion.DRAWN, player: Occasion.LOST}.get(ending.winner, Occasion.WON)
        resigned = saved.play.stopped and saved.play.conceded is not None
        return _reacting(Remark(Occasion.RESIGNED if resigned else occasion))
    own_turn = game.position.turn is not player
    if game.ply + own_turn < 2:
        return _reacting(Remark(Occasion.START, saved.created % 2))
    remarks = _remarks(saved.moves, player.other, computer.level)
    for ply in (game.ply, game.ply - (not own_turn)):
        if remark := remarks.get(ply):
            return _reacting(remark)
    if own_turn:
        return Reaction(Mood.THINKING)
    behind = _lead(game.position, player) - _lead(game.start, player) >= _CLEAR_LEAD
    settled = not game.position.legal_moves[0].captured and not game.variant.no_move_wins
    return Reaction(Mood.WORRIED if behind and settled else Mood.CALM)


def _reacting(remark: Remark) -> Reaction:
    mood = _MOODS.get(remark.occasion, Mood.PLEASED)
    return Reaction(mood, remark if remark.wording < _MOST_REMARKS else None)


@lru_cache(maxsize=1)
def _remarks(moves: GameMoves, side: Color, level: str) -> dict[int, Remark]:
    """By the ply after which each is made. Giveaway has none, since a capture is no gain there."""
    game, remarks = moves.game, dict[int, Remark]()
    favourites = CHARACTERS[level].openings if level in CHARACTERS else ()
    for ply in range(1, 0 if game.variant.no_move_wins else game.ply + 1):
        opening, occasion = opening_at(game.positions[ply]), _occasion(game, ply, side)
        if opening and opening.id in favourites:
            remarks[ply] = Remark(Occasion.FAVOURITE_OPENING, 0, opening)
        elif occasion:
            earlier = sum(each.occasion is occasion for each in remarks.values())
            remarks[ply] = Remark(occasion, earlier)
    return remarks


def _occasion(game: Game, ply: int, side: Color) -> Occasion | None:
    """Captures are judged together, once the last of them has been made."""
    position, first = game.positions[ply], ply
    if any(move.captured for move in position.legal_moves[:1]):
        return None
    while first and game.moves[first - 1].captured:
        first -= 1
    gain = _lead(position, side) - _lead(game.positions[first], side)
    if gain < 0:
        took_first = game.positions[first].turn is side
        return Occasion.FELL_FOR_SHOT if took_first else Occasion.LOST_PIECE
    if gain > 0:
        return Occasion.WON_PIECE
    crowned = game.moves[ply - 1].crowns and position.turn is side
    return Occasion.PLAYER_CROWNED if crowned else None


def _lead(position: Position, side: Color) -> int:
    lead = position.white.bit_count() - position.black.bit_count()
    return lead if side is Color.WHITE else -lead
