"""Every state that a room can be in, as a player would tell them apart."""

from enum import Enum

from shashki.room.record import RoomRecord
from shashki.room.update import Grounds


class Status(Enum):
    #: Nobody has taken the guest's seat.
    WAITING = "waiting"
    CONNECTING = "connecting"
    DIRECT = "direct"
    RELAYED = "relayed"
    FRIEND_AWAY = "friend-away"
    NO_RELAY = "no-relay"
    FRIEND_TOO_NEW = "friend-too-new"
    FRIEND_LEFT = "friend-left"
    DISPUTED = "disputed"
    # From here on there is no board.
    #: The link had no game in it, and the inviter's has not come yet.
    JOINING = "joining"
    #: The friend has been asked to give the seat back.
    ASKING = "asking"
    FULL = "full"
    SEAT_REFUSED = "seat-refused"
    SEAT_LOST = "seat-lost"
    LEFT = "left"
    EXPIRED = "expired"
    #: This seat has entries on a relay that do not follow on from this browser's.
    BEHIND = "behind"
    # From here on there is no session.
    #: A link with a move has come to a browser that has no seat.
    NO_SEAT = "no-seat"
    ELSEWHERE = "elsewhere"
    OTHER_DEVICE = "other-device"
    LINK_DAMAGED = "link-damaged"
    LINK_TOO_NEW = "link-too-new"
    NO_STORAGE = "no-storage"
    UNSUPPORTED = "unsupported"


def why_no_board(record: RoomRecord) -> Status | None:
    if record.shut_out and record.claim:
        return Status.FULL if record.provisional else Status.SEAT_REFUSED
    if record.shut_out:
        return Status.SEAT_LOST
    if not record.state.terms:
        asking = record.claim and record.claim.grounds is Grounds.CONSENT
        return Status.ASKING if asking else Status.JOINING
    return Status.LEFT if record.role in record.state.left else None
