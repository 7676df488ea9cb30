"""Retrying the mistakes that a review found."""

from __future__ import annotations

from urllib.parse import quote

from shashki.app.analysis.retry import Retry, Stage
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.board.playback import Playback
from shashki.app.library.study import Study
from shashki.app.library.study_store import StudyStore
from shashki.coach import Combination
from shashki.notation import parse_fen
from shashki.rules import Color, Move
from shashki.web.board.view import View, arrow
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui import words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import action, button, empty_state, link


def _way_back(study: Study, kind: str = "") -> Html:
    address = f"#/analysis?game={quote(study.id, safe='')}" if not study.blank else "#/analysis"
    return link(_("Back to the analysis"), address, kind=kind, image="i-microscope")


class _NothingToRetry(Screen):
    def __init__(self, visit: Visit, study: Study) -> None:
        super().__init__(visit)
        self._study = study

    def title(self) -> str:
        return _("No mistake to retry")

    def view(self) -> Html:
        text = _("Review a game, and its mistakes can be tried again here.")
        return empty_state("i-rotate-ccw", self.title(), text, _way_back(self._study, "primary"))


class RetryScreen(BoardScreen):
    @classmethod
    async def open(cls, visit: Visit, study: Study, store: StudyStore) -> Screen:
        reviewer = Reviewer(study, store, visit.thinker, visit.page.refresh)
        await reviewer.load()
        side = Color.BLACK if visit.query.get("side") == Color.BLACK.value else Color.WHITE
        mistakes = [
            (node, assessment)
            for node, assessment in reviewer.assessments().items()
            if assessment.rating.is_error and assessment.side is side
        ]
        if not mistakes:
            return _NothingToRetry(visit, study)
        return cls(
            visit, study, Retry(mistakes, study.record.draws, visit.thinker, visit.page.refresh)
        )

    def __init__(self, visit: Visit, study: Study, retry: Retry) -> None:
        super().__init__(visit)
        self._study, self._retry = study, retry
        self._playback: Playback | None = None

    def title(self) -> str:
        return _("Retry your mistakes")

    def board_view(self) -> View:
        retry, playback = self._retry, self._playback
        position, side = retry.game.position, retry.mistake.side
        if playback and playback.last:
            return View(playback.position, playback.last, bottom=side)
        if retry.tried:
            return View(position.play(retry.tried), retry.tried, bottom=side)
        marks = (arrow(retry.mistake.move, "bad"),)
        if retry.stage is Stage.SHOWN:
            marks = (arrow(retry.mistake.best_move, "good"),)
        if retry.stage is Stage.FINISHED:
            return View(position, bottom=side)
        return View(position, movable=retry.stage is Stage.ASKING, bottom=side, marks=marks)

    def view(self) -> Html:
        retry = self._retry
        count = _("Mistake {number} of {total}").format(number=retry.index + 1, total=retry.total)
        layout = board_layout(
            self.title(),
            self.board.slot(),
            far=h("div.seat.active", count),
            status=self.board_status() or self._status(),
            actions=self._actions(),
            panel=(
                h("div.tools", _way_back(self._study, "quiet"), self.board_tools()),
                self.move_field(),
            ),
        )
        return h("div.retry", layout)

    def play(self, move: Move) -> None:
        self._retry.play(move)

    def close(self) -> None:
        self._show(None)
        self._retry.close()
        super().close()

    def on_again(self, _value: str) -> None:
        self._show(None)
        self._retry.ask()

    def on_reveal(self, _value: str) -> None:
        self._retry.reveal()
        self._show(self._retry.mistake.best)

    def on_refute(self, _value: str) -> None:
        self._show(self._retry.assessment.refutation if self._retry.assessment else None)

    def on_next(self, _value: str) -> None:
        self._show(None)
        self._retry.next()

    def _show(self, line: Combination | None) -> None:
        if self._playback:
            self._playback.close()
        self._playback = None
        if line:
            start = parse_fen(line.fen, self._study.record.variant)
            self._playback = Playback(start, line.moves, self.page.refresh)

    def _status(self) -> Html:
        retry, stage, mistake = self._retry, self._retry.stage, self._retry.mistake
        gain = coach_words.gain(mistake.best)
        if stage is Stage.FINISHED:
            tally = _("You found {count} of {total}.").format(count=retry.solved, total=retry.total)
            return status(_("That was the last one"), tally, tone="good")
        if stage is Stage.JUDGING:
            return status(_("The coach is looking at your move…"), tone="busy")
        if stage is Stage.FAILED:
            return status(_("The computer has stopped"), tone="bad")
        if stage is Stage.SHOWN:
            return status(coach_words.better(mistake), gain)
        if stage is Stage.RIGHT:
            other = retry.assessment and _("The coach chose {move}.").format(move=mistake.best_move)
            return status(_("Yes, that is better!"), other or gain, tone="good")
        if assessment := retry.assessment:
            return status(
                coach_words.headline(assessment), coach_words.sentence(assessment), tone="bad"
            )
        task = _("{move} was played here. Find a better move.").format(move=mistake.move)
        return status(words.to_move(mistake.side), task)

    def _actions(self) -> Child:
        retry, stage = self._retry, self._retry.stage
        if stage is Stage.FINISHED:
            return _way_back(self._study, "primary")
        if stage in (Stage.RIGHT, Stage.SHOWN):
            return button(_("Next"), "next", kind="primary", image="i-arrow-right")
        refutable = bool(retry.assessment and retry.assessment.refutation)
        return (
            refutable and action(_("Show me"), "refute", "i-eye"),
            bool(retry.tried) and action(_("Try again"), "again", "i-undo-2", primary=True),
            action(_("Best move"), "reveal", "i-star"),
            action(_("Skip"), "next", "i-arrow-right"),
        )
