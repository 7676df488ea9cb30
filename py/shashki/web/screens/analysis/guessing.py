"""Guess the move, in any stored game."""

from __future__ import annotations

from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.guessing import FULL_POINTS, Guess, Guessing, choices_of
from shashki.app.analysis.opening import resumed
from shashki.app.coach.demonstration import Demonstration
from shashki.app.coach.reviews import stored_review
from shashki.app.routes import AppRoute
from shashki.coach import Review
from shashki.rules import Color, Move, Node
from shashki.store.records.games.kind import find_game
from shashki.store.records.games.record import GameRecord
from shashki.web.board.view import Mark, View, arrow
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.coach.demonstration import demonstration_status, demonstration_view
from shashki.web.screens.drill.parts import heading
from shashki.web.screens.library.words import names_in
from shashki.web.ui import words
from shashki.web.ui.board_panel import BoardPanel
from shashki.web.ui.celebration import success
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, status
from shashki.web.ui.screen import Screen, Visit
from shashki.web.ui.widgets import empty_state, link


async def open_screen(visit: Visit) -> Screen:
    await visit.maintenance.before_library()
    store, query = visit.store, visit.query
    saved = (
        await find_game(store, query["game"]) if "game" in query else (await resumed(store, ""))[0]
    )
    await (fair_play := FairPlay(store)).look()
    if not saved or fair_play.bars(Node(saved.game.position)):
        return SideChoice(visit, None, barred=bool(saved and saved.moves.texts))
    side = next((each for each in Color if each.value == query.get("side")), None)
    if not (side and choices_of(saved.game, side)):
        return SideChoice(visit, saved)
    return GuessScreen(visit, saved, side, await stored_review(store, saved.id))


class SideChoice(Screen):
    def __init__(self, visit: Visit, saved: GameRecord | None, *, barred: bool = False) -> None:
        super().__init__(visit)
        self._saved, self._barred = saved, barred

    def title(self) -> str:
        return _("Guess the move")

    def view(self) -> Html:
        saved = self._saved
        sides = [side for side in Color if saved and choices_of(saved.game, side)]
        if not (saved and sides):
            text = _("Open a game in Games, and choose Guess the move under Review.")
            if self._barred:
                text = _("This position is being played in your room, so the engine is off.")
            games = link(_("Games"), AppRoute.GAMES.address(), kind="primary")
            return empty_state("i-target", self.title(), text, games)
        names = dict(zip(Color, names_in(self.visit)(saved), strict=True))
        links = [
            link(
                " · ".join(dict.fromkeys((words.color(side), names[side] or words.color(side)))),
                AppRoute.GUESS.address(game=saved.id, side=side.value),
                kind="primary",
            )
            for side in sides
        ]
        text = _("Take one side, and find its moves. A sound move of your own scores as much.")
        return empty_state("i-target", self.title(), text, links)


class GuessScreen(Screen):
    def __init__(self, visit: Visit, saved: GameRecord, side: Color, review: Review | None) -> None:
        super().__init__(visit)
        self._saved, self._side, self._review = saved, side, review
        self._guessing = self._begin(visit.memo)
        self._board = self.add(BoardPanel(visit, self._board_view, self._guess))
        #: What is being shown in place of the game, and whether it is the best line.
        self._shown: tuple[Demonstration, bool] | None = None

    def title(self) -> str:
        return _("Guess the move")

    def view(self) -> Html:
        guessing, board = self._guessing, self._board
        number = min(len(guessing.guesses) + (guessing.asking or guessing.judging), guessing.total)
        back = AppRoute.ANALYSIS.address(game=self._saved.id)
        layout = board_layout(
            self.title(),
            board.view(),
            far=heading(
                back, _("Back to the analysis"), self.title(), f"{number} / {guessing.total}"
            ),
            status=board.status_line(self._state()),
            actions=self._actions(back),
            panel=(self._tally(), h("div.tools", board.tools()), board.move_field()),
        )
        return h(f"div.coached{'.demonstration' * bool(self._shown)}", layout)

    def drawn(self) -> None:
        if self._guessing.record != self.page.memo:
            self.page.remember(self._guessing.record)

    def close(self) -> None:
        self._stop_showing()
        self._guessing.close()

    def _begin(self, record: str) -> Guessing:
        game, worker = self._saved.game, self.visit.worker
        return Guessing(game, self._side, self._review, worker, self.page.refresh, record)

    def _guess(self, move: Move) -> None:
        self._guessing.guess(move)

    def _skip(self) -> None:
        self._guessing.skip()

    def _go_on(self) -> None:
        self._stop_showing()
        self._guessing.go_on()

    def _again(self) -> None:
        self.close()
        self._guessing = self._begin("")

    def _show_why(self) -> None:
        self._show(best=False)

    def _show_best(self) -> None:
        self._show(best=True)

    def _show(self, *, best: bool) -> None:
        self._stop_showing()
        if rated := self._guessing.assessment:
            variant, line = self._saved.moves.variant, rated.instead if best else rated.why
            self._shown = Demonstration.of(variant, rated, line, self.page.refresh), best

    def _stop_showing(self) -> None:
        if self._shown:
            self._shown[0].close()
        self._shown = None

    def _board_view(self) -> View:
        guessing = self._guessing
        if self._shown:
            return demonstration_view(self._shown[0], self._side)
        marks: tuple[Mark, ...] = ()
        if guessing.tried and guessing.assessment and guessing.played != guessing.tried:
            marks = (arrow(str(guessing.played), "note"),)
        return View(*guessing.shown, guessing.asking, self._side, marks)

    def _state(self) -> Html:
        guessing, rated = self._guessing, self._guessing.assessment
        if self._shown and rated:
            tell = coach_words.instead if self._shown[1] else coach_words.sentence
            return demonstration_status(tell(rated), rated)
        if guessing.failed:
            return status(_("The computer has stopped"), _("Make your move again."), tone="bad")
        if guessing.judging:
            return status(_("The coach is looking at your move…"), tone="busy")
        if guessing.finished:
            return success(_("The game is over"), self._points())
        played = _("In the game: {move}.").format(move=guessing.played) if guessing.played else ""
        if guessing.tried and rated and guessing.guesses[-1] is Guess.SAME:
            remark = f"{coach_words.headline(rated)}. {coach_words.explanation(rated, brief=True)}"
            return status(_("That was played, but the coach disagrees"), remark, tone="warning")
        if guessing.tried and rated and rated.rating.is_marked:
            why, tone = coach_words.sentence(rated), coach_words.tone(rated.rating)
            return status(coach_words.headline(rated), why, played, tone=tone)
        if guessing.tried:
            return status(_("A sound move too"), played, tone="good")
        task = guessing.asking and _("Find the next move.")
        if played and guessing.guesses[-1] is Guess.SAME:
            return status(
                _("Yes, {move} was played").format(move=guessing.played), task, tone="good"
            )
        return status(words.to_move(guessing.shown[0].turn), guessing.moving_on and played, task)

    def _actions(self, back: str) -> Child:
        guessing, rated = self._guessing, self._guessing.assessment
        if guessing.finished:
            again = button(_("Start again"), self._again, image="i-rotate-ccw")
            return again, link(_("Analyse"), back, kind="primary", image="i-microscope")
        answered = bool(guessing.tried and rated)
        marked = answered and bool(rated and rated.rating.is_marked)
        return (
            action_button(_("Skip"), "i-skip-forward", self._skip, enabled=guessing.asking),
            action_button(_("Show me"), "i-eye", self._show_why, enabled=marked),
            action_button(_("Best move"), "i-star", self._show_best, enabled=marked),
            action_button(
                _("Next"), "i-chevron-right", self._go_on, primary=answered, enabled=answered
            ),
        )

    def _points(self) -> str:
        guessing = self._guessing
        most = FULL_POINTS * len(guessing.guesses)
        return _("Points: {count} of {total}").format(count=guessing.points, total=most)

    def _tally(self) -> Html:
        names = {
            Guess.SAME: _("As in the game"),
            Guess.SOUND: _("Different, and sound"),
            Guess.INACCURATE: _("Inaccuracies"),
            Guess.WRONG: _("Mistakes"),
            Guess.SKIPPED: _("Skipped"),
        }
        count = self._guessing.guesses.count
        rows = [(h("dt", name), h("dd", count(guess))) for guess, name in names.items()]
        players = " — ".join(names_in(self.visit)(self._saved))
        return h(
            "div.tally",
            h("bdi.hint", players),
            h("strong", self._points()),
            h("dl", rows),
            id="tally",
        )
