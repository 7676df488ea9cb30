"""The errors of the player's own games, by kind and by phase. Games are reviewed as needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from shashki.app.coach.mistakes import keep_mistakes
from shashki.app.coach.reviews import make_review, stored_review
from shashki.app.jobs.client import WorkerClient, WorkerError
from shashki.app.routes import AppRoute
from shashki.coach import Assessment, Flaw, Motif, Review
from shashki.rules import Position
from shashki.store.core.store import Store
from shashki.store.records.analysis import REVIEWS, StoredReview
from shashki.store.records.games.kind import GAMES, game_rows
from shashki.store.records.games.record import GameRecord, Mode
from shashki.store.records.games.row import PLAYED

MOST_GAMES = 20
_FEWEST_PLIES, _MOST_PLIES = 10, 200
#: A trend is shown once the earlier and the later half each have this many games.
_FEWEST_TO_COMPARE = 2

Phase = Literal["opening", "middlegame", "ending"]
Heading = Motif | Flaw | Phase


_LESSONS = {
    "choosing": (Motif.WRONG_CAPTURE,),
    "plan": ("opening",),
    "centre": (Flaw.CENTRE, Flaw.CENTRE_MISSED, Flaw.UNSUPPORTED, Flaw.ATTACKED),
    "back-row-guard": (Flaw.BACK_ROW, Flaw.OUTPOST),
    "flanks": (Flaw.FLANK, Flaw.DEVELOPMENT),
    "edge-men": (Flaw.EDGE,),
    "bind": (Flaw.BIND, Flaw.BIND_MISSED, Flaw.CRAMPED),
    "exchange": (Flaw.EXCHANGE_MISSED,),
    "tempo": (Flaw.TEMPO, Flaw.OPPOSITION),
    "main-road": (Flaw.MAIN_ROAD,),
}
_PUZZLES = {
    "shot": (Motif.SHOT, Motif.MISSED_SHOT, "middlegame"),
    "win-piece": (Motif.WIN_PIECE, Motif.MISSED_GAIN, Flaw.SLOW_LOSS, Flaw.SLOW_GAIN),
    "breakthrough": (Motif.BREAKTHROUGH, Flaw.LETS_CROWN, Flaw.SLOW_TO_CROWN),
    "king-trap": (Motif.KING_TRAP,),
    "turkish-strike": (Motif.TURKISH_STRIKE,),
    "shut-in": (Motif.SHUT_IN,),
    "endgame": (Motif.THROWN_WIN, Motif.THROWN_DRAW, Flaw.FORCED_LOSS, Flaw.WIN_LET_GO, "ending"),
}


def training_for(heading: Heading, *, club: bool = False) -> str:
    """The address of a lesson or of puzzles. Failing those, of the player's own mistakes."""
    if club and heading == "opening":
        return AppRoute.LESSON.address("opening-traps")
    for route, table in ((AppRoute.LESSON, _LESSONS), (AppRoute.NEXT_PUZZLE, _PUZZLES)):
        for name, headings in table.items():
            if heading in headings:
                return route.address(name)
    return AppRoute.MISTAKES.address()


def phase_of(position: Position) -> Phase:
    share = (position.white | position.black).bit_count() / (2 * position.variant.men)
    return "opening" if share > 3 / 4 else "middlegame" if share > 1 / 3 else "ending"


@dataclass(frozen=True)
class Weakness:
    heading: Heading
    errors: int
    #: Errors a game in the earlier half of the games and in the later, if there are enough.
    change: tuple[float, float] | None


def weaknesses(games: Sequence[Counter[Heading]]) -> list[Weakness]:
    """From each game's counts, newest game first. The commonest error comes first."""
    half = len(games) // 2
    later, earlier = games[:half], games[half:]

    def change(heading: Heading) -> tuple[float, float] | None:
        if half < _FEWEST_TO_COMPARE:
            return None
        before, after = (sum(g[heading] for g in part) / len(part) for part in (earlier, later))
        return before, after

    totals = sum(games, Counter[Heading]())
    return [Weakness(heading, count, change(heading)) for heading, count in totals.most_common()]


class Survey:
    """Of the player's latest games. `changed` is called as each one's review comes in."""

    def __init__(self, store: Store, worker: WorkerClient, changed: Callable[[], None]) -> None:
        self._store, self._worker, self._changed = store, worker, changed
        self.games: list[GameRecord] = []
        self._errors: dict[str, list[Assessment]] = {}
        self.failed = False

    @property
    def reviewed(self) -> int:
        return len(self._errors)

    def by_reason(self) -> list[Weakness]:
        return self._tally(lambda _saved, error: error.reason)

    def by_phase(self) -> list[Weakness]:
        return self._tally(lambda saved, error: phase_of(saved.game.positions[error.ply - 1]))

    async def load(self) -> None:
        rows = [row for group in (PLAYED, Mode.IMPORTED.value) for row in await self._latest(group)]
        for _order, game_id in sorted(rows, reverse=True)[:MOST_GAMES]:
            if saved := await self._store[GAMES].get(game_id):
                self.games.append(saved)
                review = await stored_review(self._store, game_id)
                if review and tuple(m.move for m in review.moves) == tuple(
                    map(str, saved.game.moves)
                ):
                    self._note(saved, review)

    async def review_the_rest(self) -> None:
        self.failed = False
        for saved in self.games:
            if saved.id in self._errors:
                continue
            try:
                review = await make_review(self._worker, saved.game)
            except WorkerError:
                self.failed = True
                return
            await self._keep(saved, review)
            self._note(saved, review)
            self._changed()

    async def _latest(self, group: str) -> list[tuple[str, str]]:
        """Of a library of other people's games, only the newest are read."""
        found, seen = [], 0
        async for row in game_rows(self._store, group):
            if row.player and _FEWEST_PLIES <= row.plies <= _MOST_PLIES:
                found.append((row.order, row.id))
            if len(found) == MOST_GAMES or (seen := seen + 1) == 10 * MOST_GAMES:
                break
        return found

    async def _keep(self, saved: GameRecord, review: Review) -> None:
        store, stored = self._store, StoredReview(review.to_dict())
        current = await store[GAMES].get(saved.id)
        if current and current.moves == saved.moves:
            store[REVIEWS].put(saved.id, stored)
            store[GAMES].put(saved.id, replace(current, review=stored.summary), current)
            await keep_mistakes(store, saved.game.variant, review.mistakes(saved.player))

    def _note(self, saved: GameRecord, review: Review) -> None:
        self._errors[saved.id] = list(review.mistakes(saved.player))

    def _tally(self, heading: Callable[[GameRecord, Assessment], Heading | None]) -> list[Weakness]:
        counts = [
            Counter(filter(None, (heading(saved, error) for error in self._errors[saved.id])))
            for saved in self.games
            if saved.id in self._errors
        ]
        return weaknesses(counts)
