"""What the players may do, and what follows from it: rounds, requests and results."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from shashki.notation import parse_move
from shashki.rules import Color, Game

#: No request is taken once the log is this long. The rules then bound what is left of the round.
MAX_ENTRIES = 5000


class RefusedError(ValueError):
    """This player may not do this now."""


class Role(Enum):
    INVITER = "inviter"
    GUEST = "guest"

    @property
    def other(self) -> Role:
        return Role.GUEST if self is Role.INVITER else Role.INVITER


class Verb(Enum):
    OPEN = "open"
    SEAT = "seat"
    MOVE = "move"
    RESIGN = "resign"
    ASK = "ask"
    ACCEPT = "accept"
    DECLINE = "decline"


class Wish(Enum):
    """What needs the other player's consent."""

    DRAW = "draw"
    TAKE_BACK = "take-back"
    NEW_ROUND = "new-round"
    SWAPPED_ROUND = "swapped-round"


@dataclass(frozen=True)
class Act:
    """`detail` is the terms, a key, a move, a wish, or the number of the request answered."""

    verb: Verb
    detail: str = ""


@dataclass(frozen=True)
class Request:
    by: Role
    wish: Wish
    #: The entry that made it. An answer names this, so it cannot land on a later request.
    number: int


@dataclass(frozen=True)
class Round:
    number: int
    #: Shared between states, so never changed in place.
    game: Game
    white: Role = Role.INVITER
    resigned: Role | None = None
    drawn_by_agreement: bool = False

    @property
    def over(self) -> bool:
        return bool(self.game.outcome or self.resigned or self.drawn_by_agreement)

    def color(self, role: Role) -> Color:
        return Color.WHITE if role is self.white else Color.BLACK

    def is_turn_of(self, role: Role) -> bool:
        return not self.over and self.game.position.turn is self.color(role)

    def before_last_move_of(self, role: Role) -> int:
        """The ply to which a take-back by this player returns; negative if they have not moved."""
        return self.game.ply - (2 if self.is_turn_of(role) else 1)


@dataclass(frozen=True)
class RoomState:
    """The room after some entries of its log."""

    round: Round
    earlier: tuple[Round, ...] = ()
    #: How many entries led here.
    length: int = 0
    #: The key of the seated guest.
    guest: str | None = None
    request: Request | None = None
    #: The request that the last entry declined or granted, if it did.
    declined: Request | None = None
    granted: Request | None = None

    def after(self, by: Role, act: Act) -> RoomState:
        """The state after one more entry, or `RefusedError`."""
        state = replace(self, length=self.length + 1, declined=None, granted=None)
        if self.length == 0 or act.verb is Verb.OPEN:
            terms = f"{self.round.game.variant.name},{self.round.game.draws.value}"
            _require((self.length, by, act) == (0, Role.INVITER, Act(Verb.OPEN, terms)), "terms")
            return state
        if act.verb is Verb.SEAT:
            _require(by is Role.INVITER and bool(act.detail), "only the inviter seats a guest")
            _require(self.length < MAX_ENTRIES, "the log is full")
            return replace(state, guest=act.detail, request=None)
        _require(self.guest is not None, "there is no guest yet")
        if act.verb is Verb.MOVE:
            return state._moved(by, act.detail)
        if act.verb is Verb.RESIGN:
            _require(not self.round.over and not act.detail, "the round is over")
            return replace(state, round=replace(self.round, resigned=by), request=None)
        if act.verb is Verb.ASK:
            _require(act.detail in {wish.value for wish in Wish}, "no such request")
            return state._asked(Request(by, Wish(act.detail), self.length))
        request = self.request
        if request is None or request.by is by or act.detail != str(request.number):
            raise RefusedError("there is no such request to answer")
        if act.verb is Verb.ACCEPT:
            return state._granted(request)
        return replace(state, request=None, declined=request)

    def allows(self, by: Role, act: Act) -> bool:
        try:
            self.after(by, act)
        except RefusedError:
            return False
        return True

    def still_allows(self, by: Role, act: Act, meant_for: RoomState) -> bool:
        """Whether an act that other entries have overtaken still means what the player meant."""
        then, now = meant_for.round, self.round
        taken_back = now.game.moves[: then.game.ply] != then.game.moves
        if now.number != then.number or (taken_back and act.verb is not Verb.RESIGN):
            return False
        return self.allows(by, act)

    def _moved(self, by: Role, text: str) -> RoomState:
        _require(self.round.is_turn_of(by), "it is not this player's move")
        game = self.round.game.until(self.round.game.ply)
        try:
            move = parse_move(text, game.position)
        except ValueError as error:
            raise RefusedError(str(error)) from None
        # Only full routes: a lenient reading could differ between two versions of the app.
        _require(any(route.text == text for route in move.routes), "not a full route")
        game.push(move)
        # A move answers the other's request with no. One's own offer stands, as over the board.
        request = self.request
        stands = request and request.by is by and request.wish is not Wish.TAKE_BACK
        kept = request if stands and not game.outcome else None
        return replace(self, round=replace(self.round, game=game), request=kept)

    def _asked(self, request: Request) -> RoomState:
        _require(request.number < MAX_ENTRIES, "the log is full")
        if request.wish in (Wish.DRAW, Wish.TAKE_BACK):
            _require(not self.round.over, "the round is over")
        if request.wish is Wish.TAKE_BACK:
            _require(self.round.before_last_move_of(request.by) >= 0, "no move to take back")
        if self.request is None:
            return replace(self, request=request)
        # Two players who ask for the same thing have agreed. Take-backs are of different moves.
        crossed = self.request.by is not request.by and self.request.wish is request.wish
        _require(crossed and request.wish is not Wish.TAKE_BACK, "another request is open")
        return self._granted(self.request)

    def _granted(self, request: Request) -> RoomState:
        state, now = replace(self, request=None, granted=request), self.round
        if request.wish is Wish.DRAW:
            return replace(state, round=replace(now, drawn_by_agreement=True))
        if request.wish is Wish.TAKE_BACK:
            game = now.game.until(now.before_last_move_of(request.by))
            return replace(state, round=replace(now, game=game))
        white = now.white.other if request.wish is Wish.SWAPPED_ROUND else now.white
        fresh = Round(now.number + 1, now.game.until(0), white)
        return replace(state, round=fresh, earlier=(*self.earlier, now))


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise RefusedError(reason)
