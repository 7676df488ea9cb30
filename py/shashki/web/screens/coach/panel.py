"""What the coach says and shows during a game, and what the player can ask of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shashki.app.coach.coached_match import HINT_STEPS, CoachedMatch, ShownHint, Threat
from shashki.app.coach.demonstration import Demonstration
from shashki.app.play.match import Activity
from shashki.app.play.session import PlaySession
from shashki.coach import Assessment, Combination, Rating
from shashki.coach.facts import ShownLine
from shashki.notation import parse_fen
from shashki.store.records.games.record import Mode
from shashki.web.board.view import Mark, View, arrow
from shashki.web.screens.coach import words
from shashki.web.screens.coach.demonstration import demonstration_status, demonstration_view
from shashki.web.screens.play.computer_match_panel import ComputerMatchPanel
from shashki.web.ui import words as game_words
from shashki.web.ui.actions import Action
from shashki.web.ui.controls import action_button, button, icon_button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import status
from shashki.web.ui.screen import Panel, Visit


class CoachPanel(Panel):
    def __init__(
        self,
        visit: Visit,
        session: PlaySession[CoachedMatch],
        game: GamePanel,
        controls: ComputerMatchPanel,
    ) -> None:
        super().__init__(visit)
        self._session, self._game, self._controls = session, game, controls
        #: What is being shown in place of the game, and its caption.
        self._shown: tuple[Demonstration, Callable[[], str]] | None = None
        session.listeners.append(self._stop_showing)

    @property
    def demonstrating(self) -> bool:
        return bool(self._shown)

    def with_advice(self, view: View) -> View:
        if not self._shown:
            back = self._game.cursor.is_back(self._session.saved.game)
            return view if back else replace(view, marks=self._advice_marks())
        return demonstration_view(self._shown[0], view.bottom)

    def move_marks(self) -> dict[int, Html]:
        ratings = {
            ply: Rating(name)
            for ply, name in enumerate(self._session.saved.play.ratings, 1)
            if name
        }
        if self._session.match.paused_on_blunder:
            ratings[self._session.saved.game.ply] = Rating.BLUNDER
        passed_over = Rating.INACCURACY if self._for_beginner else None
        return {ply: words.rating_mark(it) for ply, it in ratings.items() if it is not passed_over}

    def key(self, name: str) -> bool:
        if used := name == "Escape" and bool(self._shown):
            self._stop_showing()
        return used

    def acting(self, action: Action) -> None:
        if action in (self._game.moves.key, self._game.moves.go):
            self._stop_showing()

    def status(self) -> Child:
        """Nothing where the coach has nothing to say."""
        match, assessment = self._session.match, self._session.match.assessment
        if self._shown:
            about = assessment if not isinstance(match.advice, Threat) else None
            return demonstration_status(self._shown[1](), about)
        if match.paused_on_blunder and assessment:
            said = words.headline(assessment), words.sentence(assessment)
            return status(*(words.simply(assessment) if self._for_beginner else said), tone="bad")
        if self._session.saved.ending or match.activity in (
            Activity.FAILED,
            Activity.WEIGHING_DRAW,
        ):
            return None
        if match.activity is Activity.RATING:
            return status(_("The coach is looking at your move…"), tone="busy")
        if match.activity is Activity.ADVISING:
            return status(_("The coach is thinking…"), tone="busy")
        if isinstance(match.advice, ShownHint):
            return self._hint_status(match.advice)
        if isinstance(match.advice, Threat):
            return self._threat_status(match.advice.line)
        return self._comment(assessment) if assessment else None

    def actions(self) -> Child:
        match, assessment = self._session.match, self._session.match.assessment
        if match.paused_on_blunder and assessment:
            refuted = bool(words.sentence(assessment))
            return (
                action_button(_("Show me"), "i-eye", self._show_why, enabled=refuted),
                action_button(_("Try again"), "i-undo-2", self._controls.undo, primary=True),
                action_button(_("Best move"), "i-star", self._show_best),
                action_button(_("Play on"), "i-arrow-right", self._ask, match.play_on),
            )
        if self._shown:
            rated = assessment and not isinstance(match.advice, Threat)
            return (
                action_button(
                    _("Show me"), "i-eye", self._show_why if rated else self._show_threat
                ),
                action_button(_("Best move"), "i-star", self._show_best, enabled=bool(rated)),
                action_button(_("Back to the game"), "i-undo-2", self._stop_showing, primary=True),
            )
        if match.saved.ending:
            return None
        all_said = isinstance(match.advice, ShownHint) and match.advice.step == HINT_STEPS
        hint, threat = partial(self._ask, match.ask_hint), partial(self._ask, match.ask_threat)
        return (
            action_button(
                _("Hint"), "i-lightbulb", hint, enabled=self._session.may_move and not all_said
            ),
            action_button(_("Threat?"), "i-shield-alert", threat, enabled=self._session.may_move),
            self._controls.undo_button(),
            action_button(_("More"), "i-ellipsis", self._ask_more),
        )

    def close(self) -> None:
        self._stop_showing()

    def _ask(self, request: Callable[[], None]) -> None:
        self._stop_showing()
        self._game.cursor.follow()
        request()

    def _show_threat(self) -> None:
        if isinstance(advice := self._session.match.advice, Threat) and (line := advice.line):
            start = parse_fen(line.fen, self._session.saved.game.variant)
            shown = Demonstration(start, ShownLine(line.moves), self.page.refresh, good=False)
            self._start_showing(shown, partial(words.threat, line))

    def _show_why(self) -> None:
        if assessment := self._session.match.assessment:
            self._show(assessment, assessment.why, words.sentence)

    def _show_best(self) -> None:
        if assessment := self._session.match.assessment:
            self._show(assessment, assessment.instead, words.instead)

    def _ask_more(self) -> None:
        self.page.dialog = lambda: None if self._session.saved.ending else self._menu()

    def _menu(self) -> Html:
        controls, waiting = self._controls, not self._session.may_move
        return dialog(
            game_words.mode(Mode.COACH),
            button(_("Offer a draw"), controls.ask_draw, image="i-handshake", disabled=waiting),
            button(_("Resign"), controls.ask_resign, image="i-flag"),
            button(_("New game"), controls.new_game.ask, image="i-plus"),
        )

    @property
    def _for_beginner(self) -> bool:
        return self.settings.current.experience == "new"

    def _show(self, rated: Assessment, line: ShownLine, tell: Callable[[Assessment], str]) -> None:
        shown = Demonstration.of(self._session.saved.game.variant, rated, line, self.page.refresh)
        self._start_showing(shown, partial(tell, rated))

    def _start_showing(self, shown: Demonstration, caption: Callable[[], str]) -> None:
        self._stop_showing()
        self._game.cursor.follow()
        self._session.match.set_showing(showing=True)
        self._shown = shown, caption

    def _stop_showing(self) -> None:
        if self._shown:
            self._shown[0].close()
            self._session.match.set_showing(showing=False)
        self._shown = None

    def _advice_marks(self) -> tuple[Mark, ...]:
        advice, assessment = self._session.match.advice, self._session.match.assessment
        answer = self._session.match.paused_on_blunder and assessment and assessment.refutation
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
        if not self._session.may_move:
            return _("The computer is thinking…")
        return " ".join([f"{_('Your move')}.", *self._controls.turn_notes()])

    def _comment(self, assessment: Assessment) -> Child:
        headline, text = words.headline(assessment), words.explanation(assessment, brief=True)
        tone, shows = words.tone(assessment.rating), assessment.rating.is_marked
        if self._for_beginner:
            headline, text = words.simply(assessment)
            tone, shows = "good" if assessment.merit else tone, assessment.rating.is_error
            # By now the computer has replied, and it may have missed its chance.
            if words.gives_away(assessment) and not self._session.saved.game.variant.no_move_wins:
                headline, text, shows = (
                    words.cost(self._session.saved.game, self._session.saved.player),
                    "",
                    True,
                )
            elif shows:
                headline, text = _("There was a better move"), ""
        why = (
            shows and self._session.may_move and icon_button(_("Show me"), "i-eye", self._show_why)
        )
        return bool(headline) and (status(headline, text, self._turn_line(), tone=tone), why)

    def _hint_status(self, shown: ShownHint) -> Html:
        hint = shown.hint
        step = (
            _("Press Hint again to see the piece."),
            _("Move the piece on {square}.").format(square=hint.piece),
            _("Play {move}.").format(move=hint.move),
        )[shown.step - 1]
        return status(words.idea(hint), step)

    def _threat_status(self, line: Combination | None) -> Child:
        if not line:
            return status(words.threat(line), self._turn_line())
        step = button(_("Show me"), self._show_threat, image="i-eye")
        return status(words.threat(line), tone="warning"), step
