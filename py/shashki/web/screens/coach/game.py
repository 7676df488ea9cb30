"""Playing with a coach."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shashki.app.coach.coached_match import HINT_STEPS, CoachedMatch, ShownHint, Threat
from shashki.app.coach.demonstration import Demonstration
from shashki.app.coach.mistakes import keep_mistakes, makes_a_puzzle
from shashki.app.play.match import Activity
from shashki.coach import Assessment, Combination, Rating
from shashki.store.records.games.record import GameRecord
from shashki.web.board.view import Mark, View, arrow
from shashki.web.screens.coach import words
from shashki.web.screens.play.computer import ComputerScreen, open_against
from shashki.web.screens.play.game import PlayScreen
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, button, dialog, icon_button


async def open_screen(visit: Visit) -> PlayScreen:
    return await open_against(visit, CoachScreen)


class CoachScreen(ComputerScreen):
    match: CoachedMatch
    #: What is being shown in place of the game, and its caption.
    _shown: tuple[Demonstration, Callable[[], str]] | None = None

    def new_match(self, saved: GameRecord) -> CoachedMatch:
        return CoachedMatch(saved, self.visit.store, self.visit.worker, self.match_changed)

    def board_view(self) -> View:
        view = super().board_view()
        if not self._shown:
            back = self.cursor.is_back(self.saved.game)
            return view if back else replace(view, marks=self._advice_marks())
        shown, marks = self._shown[0], list[Mark]()
        if not shown.last:
            marks += [arrow(shown.bad, "bad")] if shown.bad else []
            marks += [arrow(shown.good, "good")] if shown.good else []
        elif shown.finished:
            marks += [Mark((square,), "note") for square in shown.squares]
        return View(shown.position, shown.last, bottom=view.bottom, marks=tuple(marks))

    def view(self) -> Html:
        return h(f"div.coached{'.demonstration' * bool(self._shown)}", super().view())

    def move_marks(self) -> dict[int, Html]:
        ratings = {ply: Rating(name) for ply, name in enumerate(self.saved.play.ratings, 1) if name}
        if self.match.paused_on_blunder:
            ratings[self.saved.game.ply] = Rating.BLUNDER
        passed_over = Rating.INACCURACY if self._for_beginner else None
        return {ply: words.rating_mark(it) for ply, it in ratings.items() if it is not passed_over}

    def key(self, name: str) -> bool:
        if used := super().key(name) or (name == "Escape" and bool(self._shown)):
            self._stop_showing()
        return used

    def game_status(self) -> Child:
        match, assessment = self.match, self.match.assessment
        if self._shown:
            back = button(_("Back to the game"), "stop_showing", image="i-undo-2")
            caption = status(_("This is not the game"), self._shown[1](), tone="shown")
            return caption, not match.paused_on_blunder and back
        if match.paused_on_blunder and assessment:
            said = words.headline(assessment), words.sentence(assessment)
            return status(*(words.simply(assessment) if self._for_beginner else said), tone="bad")
        if self.saved.ending or match.activity in (Activity.FAILED, Activity.WEIGHING_DRAW):
            return super().game_status()
        if match.activity is Activity.RATING:
            return status(_("The coach is looking at your move…"), tone="busy")
        if match.activity is Activity.ADVISING:
            return status(_("The coach is thinking…"), tone="busy")
        if isinstance(match.advice, ShownHint):
            return self._hint_status(match.advice)
        if isinstance(match.advice, Threat):
            return self._threat_status(match.advice.line)
        return (assessment and self._comment(assessment)) or super().game_status()

    def actions(self) -> Child:
        match, assessment = self.match, self.match.assessment
        if match.paused_on_blunder and assessment:
            return (
                action(
                    _("Show me"), "show_refutation", "i-eye", enabled=bool(assessment.refutation)
                ),
                action(_("Try again"), "undo", "i-undo-2", primary=True),
                action(_("Best move"), "show_best", "i-star"),
                action(_("Play on"), "play_on", "i-arrow-right"),
            )
        if self.saved.ending:
            return super().actions()
        all_said = isinstance(match.advice, ShownHint) and match.advice.step == HINT_STEPS
        return (
            action(_("Hint"), "hint", "i-lightbulb", enabled=self.may_move and not all_said),
            action(_("Threat?"), "threat", "i-shield-alert", enabled=self.may_move),
            action(_("Undo"), "undo", "i-undo-2", enabled=match.can_undo),
            action(_("More"), "ask_more", "i-ellipsis"),
        )

    def match_changed(self) -> None:
        self._stop_showing()
        if (assessment := self.match.assessment) and makes_a_puzzle(assessment):
            self.page.run(keep_mistakes(self.visit.store, self.saved.game.variant, [assessment]))
        super().match_changed()

    def close(self) -> None:
        self._stop_showing()
        super().close()

    def on_hint(self, _value: str) -> None:
        self._stop_showing()
        self.cursor.follow()
        self.match.ask_hint()

    def on_threat(self, _value: str) -> None:
        self._stop_showing()
        self.cursor.follow()
        self.match.ask_threat()

    def on_go(self, ply: str) -> None:
        self._stop_showing()
        super().on_go(ply)

    def on_show_threat(self, _value: str) -> None:
        if isinstance(advice := self.match.advice, Threat) and (line := advice.line):
            self._show(line, partial(words.threat, line), bad=line.moves[0])

    def on_stop_showing(self, _value: str) -> None:
        self._stop_showing()

    def on_show_why(self, _value: str) -> None:
        if assessment := self.match.assessment:
            shown = Demonstration.why(self.saved.game.variant, assessment, self.page.refresh)
            self._start_showing(shown, partial(words.explanation, assessment))

    def on_show_refutation(self, _value: str) -> None:
        if (assessment := self.match.assessment) and assessment.explanation:
            self.on_show_why("")
        elif assessment and (line := assessment.refutation):
            self._show(line, partial(words.sentence, assessment), bad=line.moves[0])

    def on_show_best(self, _value: str) -> None:
        if assessment := self.match.assessment:
            line = assessment.best
            self._show(
                line, lambda: f"{words.better(assessment)} {words.gain(line)}", good=line.moves[0]
            )

    def on_play_on(self, _value: str) -> None:
        self.cursor.follow()
        self.match.play_on()

    def on_ask_more(self, _value: str) -> None:
        def view() -> Html | None:
            menu = dialog(
                self.title(),
                button(_("Offer a draw"), "draw", image="i-handshake", disabled=not self.may_move),
                button(_("Resign"), "ask_resign", image="i-flag"),
                button(_("New game"), "ask_new", image="i-plus"),
            )
            return None if self.saved.ending else menu

        self.dialog = view

    @property
    def _for_beginner(self) -> bool:
        return self.settings.current.experience == "new"

    def _show(
        self, line: Combination, caption: Callable[[], str], *, good: str = "", bad: str = ""
    ) -> None:
        variant, refresh = self.saved.game.variant, self.page.refresh
        shown = Demonstration(variant, line.fen, line.moves, refresh, good=good, bad=bad)
        self._start_showing(shown, caption)

    def _start_showing(self, shown: Demonstration, caption: Callable[[], str]) -> None:
        self._stop_showing()
        self.cursor.follow()
        self._shown = shown, caption

    def _stop_showing(self) -> None:
        if self._shown:
            self._shown[0].close()
        self._shown = None

    def _advice_marks(self) -> tuple[Mark, ...]:
        advice, assessment = self.match.advice, self.match.assessment
        answer = self.match.paused_on_blunder and assessment and assessment.refutation
        if answer and answer.motifs:
            return (arrow(answer.moves[0], "bad"),)
        if isinstance(advice, Threat) and advice.line:
            return (arrow(advice.line.moves[0], "bad"),)
        if isinstance(advice, ShownHint) and advice.step == HINT_STEPS:
            return (arrow(advice.hint.move, "good"),)
        if isinstance(advice, ShownHint) and advice.step > 1:
            return (Mark((advice.hint.piece,), "note"),)
        return ()

    def _turn_line(self) -> str:
        if not self.may_move:
            return _("The computer is thinking…")
        return " ".join([f"{_('Your move')}.", *self.turn_notes()])

    def _comment(self, assessment: Assessment) -> Child:
        headline, text = words.headline(assessment), words.explanation(assessment)
        tone, shows = words.tone(assessment.rating), assessment.rating.is_marked
        if self._for_beginner:
            headline, text = words.simply(assessment)
            tone, shows = "good" if assessment.merit else tone, assessment.rating.is_error
            # By now the computer has replied, and it may have missed its chance.
            if words.gives_away(assessment) and not self.saved.game.variant.no_move_wins:
                headline, text, shows = words.cost(self.saved.game, self.saved.player), "", True
            elif shows:
                headline, text = _("There was a better move"), ""
        why = shows and self.may_move and icon_button(_("Show me"), "i-eye", "show_why")
        return bool(headline) and (status(headline, text, self._turn_line(), tone=tone), why)

    def _hint_status(self, shown: ShownHint) -> Html:
        hint = shown.hint
        step = (
            _("Press Hint again to see the piece."),
            _("Move the piece on {square}.").format(square=hint.piece),
            _("Play {move}.").format(move=hint.move),
        )[shown.step - 1]
        return status(words.idea(hint, self.saved.game.variant), step)

    def _threat_status(self, line: Combination | None) -> Child:
        if not line:
            return status(words.threat(line), self._turn_line())
        step = button(_("Show me"), "show_threat", image="i-eye")
        return status(words.threat(line), tone="warning"), step
