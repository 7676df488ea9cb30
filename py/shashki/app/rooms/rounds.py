"""A room's rounds as saved games."""

from __future__ import annotations

from shashki.room.record import RoomRecord
from shashki.room.state import RoomState, Round
from shashki.store.game import GameEnd, Mode, SavedGame, Stop


def as_game(played: Round, record: RoomRecord, my_name: str) -> SavedGame:
    stopped = None
    if played.resigned:
        stopped = GameEnd(Stop.RESIGNATION, played.color(played.resigned.other))
    elif played.drawn_by_agreement:
        stopped = GameEnd(Stop.AGREEMENT, None)
    me, friend = my_name, record.friend_name
    names = (me, friend) if played.white is record.role else (friend, me)
    return SavedGame(
        Mode.FRIEND, played.game, played.color(record.role), stopped=stopped, names=names
    )


def ended_between(before: RoomState, after: RoomState) -> list[Round]:
    """The rounds that came to a result, or gave way to a new one, and had a move."""
    ended = [*after.earlier, after.round] if after.round.over else after.earlier
    already = len(before.earlier) + before.round.over
    return [played for played in ended[already:] if played.game.ply]
