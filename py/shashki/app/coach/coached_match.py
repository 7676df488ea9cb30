"""A game in which each of the player's moves is rated before the computer answers it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from shashki.app.coach.mistakes import keep_mistakes, makes_a_puzzle
from shashki.app.coach.review_team import review_team
from shashki.app.coach.verdicts import earlier_verdict, keep_verdict, verdicts_in
from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerError
from shashki.app.play.match import Activity, Match
from shashki.coach import Assessment, Combination, Hint, Merit, Rating
from shashki.coach.coach import RATING_NODES, STUDY_FACTOR, STUDY_NODES
from shashki.notation import write_fen
from shashki.rules import Move
from shashki.store.core.ids import now

HINT_STEPS = 3


@dataclass(frozen=True)
class ShownHint:
    hint: Hint
    #: 1 is the idea, 2 the piece, 3 the move.
    step: int


@dataclass(frozen=True)
class Threat:
    #: None where the opponent threatens nothing plain.
    line: Combination | None


class CoachedMatch(Match):
    """A blunder's rating is saved only when the player plays on, so a reload pauses on it again.

    The clock stands while the coach rates a move, looks for advice or shows a line.
    """

    _assessment: Assessment | None = None
    #: The answer to the player's last question about this position.
    advice: ShownHint | Threat | None = None
    _showing = False
    #: Whether the player has moved since the game was opened.
    _has_moved = False

    @property
    def clock_runs(self) -> bool:
        advises = self.activity is Activity.ADVISING
        return super().clock_runs and not (self._awaits_rating or advises or self._showing)

    def set_showing(self, *, showing: bool) -> None:
        if showing != self._showing:
            self._book_time()
            self._showing = showing

    def play(self, move: Move) -> None:
        self._has_moved = True
        super().play(move)

    @property
    def assessment(self) -> Assessment | None:
        """What the coach said of the player's latest move."""
        assessment, game = self._assessment, self.game
        if (
            not assessment
            or self.saved.play.stopped
            or assessment.ply not in (game.ply, game.ply - 1)
        ):
            return None
        if str(move := game.moves[assessment.ply - 1]) != assessment.move:
            return None
        # The computer need not have replied as the coach foresaw.
        gone = not game.position.piece_at(move.end)
        praised = assessment.merit in (Merit.CENTRE, Merit.CROWNS, Merit.SAVES)
        return replace(assessment, merit=None) if gone and praised else assessment

    @property
    def paused_on_blunder(self) -> bool:
        return self._awaits_rating and bool(self.assessment)

    def play_on(self) -> None:
        if self.paused_on_blunder and self.assessment:
            self._keep_rating(self.assessment)

    def go_back(self, ply: int) -> None:
        self._assessment = None
        super().go_back(ply)

    def ask_hint(self) -> None:
        if isinstance(self.advice, ShownHint):
            self.advice = replace(self.advice, step=min(HINT_STEPS, self.advice.step + 1))
        elif self.players_turn:
            self._book_time()
            self._think(Activity.ADVISING, self._find_hint)

    def offer_draw(self) -> None:
        self._book_time()
        self.advice = None
        super().offer_draw()

    def ask_threat(self) -> None:
        if self.players_turn:
            self._book_time()
            self._think(Activity.ADVISING, self._find_threat)

    @property
    def _awaits_rating(self) -> bool:
        saved, game = self.saved, self.game
        players_move = game.ply > 0 and game.position.turn is not saved.player
        return players_move and not saved.play.stopped and len(saved.play.ratings) < game.ply

    def _book_time(self) -> None:
        """Call it before the clock stops or starts again in the middle of a turn."""
        if self.saved.play.clock and self.clock_runs:
            self._save(self.saved.with_play(clock=self._clock_now()))
        self._since = self._timer()

    def _start_thinking(self) -> None:
        self.advice = None
        if self._awaits_rating:
            if not self.assessment:
                self._think(Activity.RATING, self._rate)
        elif self.players_turn:
            self._think(Activity.IDLE, self._study)
        else:
            super()._start_thinking()

    async def _study(self) -> None:
        if not (self._has_moved or self._assessment):
            await self._recall()
        # Only a head start for the rating, so its failure is no news to the player.
        with suppress(WorkerError):
            await self._worker.ask(jobs.study(self.game, RATING_NODES * STUDY_FACTOR))
            await review_team(self._worker).wait_until_idle()
            await self._worker.ask(jobs.study(self.game, STUDY_NODES))

    async def _recall(self) -> None:
        """After a reload, say again what was said of the last move."""
        ply = self.game.ply - 1
        if ply > 0 and (verdict := await self._verdict_on(ply)):
            self._assessment = verdict
            self._changed()

    async def _verdict_on(self, ply: int) -> Assessment | None:
        """What the coach has already said of that move of the game."""
        move = ply, write_fen(self.game.positions[ply - 1]), str(self.game.moves[ply - 1])
        said = await verdicts_in(self._store, self.saved.id)
        return next((each for each in said if (each.ply, each.best.fen, each.move) == move), None)

    async def _rate(self) -> None:
        before, move = self.game.until(self.game.ply - 1), str(self.game.moves[-1])
        known = await self._verdict_on(self.game.ply)
        assessment = known or await earlier_verdict(self._store, before, move)
        if not assessment:
            assessment = await self._worker.ask(jobs.rate(before, move))
        if self._has_moved or not known:
            await keep_verdict(self._store, self.saved.id, assessment)
            if makes_a_puzzle(assessment):
                await keep_mistakes(self._store, before.variant, [assessment], now())
        self._assessment = assessment
        if assessment.rating is Rating.BLUNDER:
            self.activity = Activity.IDLE
            self._changed()
        else:
            self._keep_rating(assessment)

    def _keep_rating(self, assessment: Assessment) -> None:
        earlier = (*self.saved.play.ratings, *[""] * assessment.ply)[: assessment.ply - 1]
        self._change(self.saved.with_play(ratings=(*earlier, assessment.rating.value)))

    async def _find_hint(self) -> None:
        await self._advise(ShownHint(await self._worker.ask(jobs.hint(self.game)), 1))

    async def _find_threat(self) -> None:
        await self._advise(Threat(await self._worker.ask(jobs.threat(self.game))))

    async def _advise(self, advice: ShownHint | Threat) -> None:
        self._book_time()
        self.advice, self.activity = advice, Activity.IDLE
        self._changed()
        await self._study()
