"""A game in which each of the player's moves is rated before the computer answers it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from shashki.app.coach.mistakes import keep_mistakes, makes_a_puzzle
from shashki.app.jobs import coach as jobs
from shashki.app.jobs.client import WorkerError
from shashki.app.play.match import Activity, Match
from shashki.coach import Assessment, Combination, Hint, Rating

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
    """A blunder's rating is saved only when the player plays on, so a reload pauses on it again."""

    _assessment: Assessment | None = None
    #: The answer to the player's last question about this position.
    advice: ShownHint | Threat | None = None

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
        return assessment if str(game.moves[assessment.ply - 1]) == assessment.move else None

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
            self._think(Activity.ADVISING, self._find_hint)

    def offer_draw(self) -> None:
        self.advice = None
        super().offer_draw()

    def ask_threat(self) -> None:
        if self.players_turn:
            self._think(Activity.ADVISING, self._find_threat)

    @property
    def _awaits_rating(self) -> bool:
        saved, game = self.saved, self.game
        players_move = game.ply > 0 and game.position.turn is not saved.player
        return players_move and not saved.play.stopped and len(saved.play.ratings) < game.ply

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
        # Only a head start for the rating, so its failure is no news to the player.
        with suppress(WorkerError):
            await self._worker.ask(jobs.study(self.game))

    async def _rate(self) -> None:
        before, move = self.game.until(self.game.ply - 1), str(self.game.moves[-1])
        assessment = await self._worker.ask(jobs.rate(before, move))
        if makes_a_puzzle(assessment):
            await keep_mistakes(self._store, before.variant, [assessment])
        self._assessment = assessment
        if self._assessment.rating is Rating.BLUNDER:
            self.activity = Activity.IDLE
            self._changed()
        else:
            self._keep_rating(self._assessment)

    def _keep_rating(self, assessment: Assessment) -> None:
        earlier = (*self.saved.play.ratings, *[""] * assessment.ply)[: assessment.ply - 1]
        self._change(self.saved.with_play(ratings=(*earlier, assessment.rating.value)))

    async def _find_hint(self) -> None:
        await self._advise(ShownHint(await self._worker.ask(jobs.hint(self.game)), 1))

    async def _find_threat(self) -> None:
        await self._advise(Threat(await self._worker.ask(jobs.threat(self.game))))

    async def _advise(self, advice: ShownHint | Threat) -> None:
        self.advice, self.activity = advice, Activity.IDLE
        self._changed()
        await self._study()
