"""A room's rounds as records of games."""

from __future__ import annotations

from dataclasses import replace

from shashki.room.record import RoomRecord
from shashki.room.state import RoomState, Round
from shashki.store.content_ids import round_id
from shashki.store.game import LAST_NUMBER, GameRecord, Mode, Stop, name_tags
from shashki.store.moves import GameMoves


def as_game(played: Round, record: RoomRecord, my_name: str, when: int) -> GameRecord:
    me, friend = my_name, record.friend_name
    saved = GameRecord(
        Mode.FRIEND,
        GameMoves.of(played.game),
        player=played.color(record.role),
        tags=name_tags(me, friend) if played.white is record.role else name_tags(friend, me),
        id=round_id(record.invitation.room, played.number),
        # Rounds that are saved together list the latest first.
        number=LAST_NUMBER - played.number,
    )
    if played.resigned:
        saved = saved.with_game(played.game, Stop.RESIGNATION, played.color(played.resigned.other))
    else:
        saved = saved.with_game(played.game, Stop.AGREEMENT if played.drawn_by_agreement else None)
    return replace(saved, created=when, updated=when)


def ended_between(before: RoomState, after: RoomState) -> list[Round]:
    """The rounds that came to a result, or gave way to a new one, and had a move."""
    ended = [*after.earlier, after.round] if after.round.over else after.earlier
    already = len(before.earlier) + before.round.over
    return [played for played in ended[already:] if played.game.ply]
