"""Playing on one device. The screens against the computer build on it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import replace

from shashki.app.play.match import Activity, Match
from shashki.app.play.opening import game_from, game_to_resume
from shashki.rules import Color, Move, Position
from shashki.store.records.games.kind import GAMES
from shashki.store.records.games.record import GameRecord, LevelName, Mode
from shashki.store.records.setup import matched_after
from shashki.web.screens.play.setup_form import SetupForm
from shashki.web.ui import words
from shashki.web.ui.game_screen import GameScreen
from shashki.web.ui.html import Child, Html
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.links import position_in
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, button, confirmation


async def open_screen(visit: Visit) -> PlayScreen:
    return await open_game(visit, PlayScreen)


async def open_game(visit: Visit, make: Callable[[Visit, GameRecord], PlayScreen]) -> PlayScreen:
    """Open the linked position, the wanted game, the unfinished one or a new one, in that order."""
    mode, settings = Mode(visit.path.split("/")[2]), visit.settings.current
    position, complaint = position_in(visit.query)
    if position:
        saved = game_from(position, mode, settings)
        visit.store[GAMES].put(saved.id, saved)
    else:
        resumed = await game_to_resume(visit.store, mode, visit.query.get("game") or visit.memo)
        saved = resumed or settings.setup(mode).new_game(mode, settings.matched)
    screen = make(visit, saved)
    screen.dialog = complaint
    if "new" in visit.query:
        screen.ask_choices(position)
        if (side := visit.query.get("side")) in ("white", "black"):
            screen.on_setup(f"side={side}")
    return screen


class PlayScreen(GameScreen):
    def __init__(self, visit: Visit, saved: GameRecord) -> None:
        super().__init__(visit)
        self._form: SetupForm | None = None
        self._visible = self._ended = False
        self._remembered = ""
        self._tick: asyncio.TimerHandle | None = None
        self._begin(saved)

    def new_match(self, saved: GameRecord) -> Match:
        return Match(saved, self.visit.store, self.visit.worker, self.match_changed)

    @property
    def saved(self) -> GameRecord:
        return self.match.saved

    @property
    def may_move(self) -> bool:
        return self.match.players_turn

    @property
    def may_premove(self) -> bool:
        return self.saved.mode is Mode.COMPUTER and self.match.activity is not Activity.FAILED

    def title(self) -> str:
        return words.mode(self.saved.mode)

    def seconds_left(self, side: Color) -> float | None:
        return self.match.seconds_left(side)

    def level_chooser(self, _chosen: LevelName) -> Child:
        return None

    def play(self, move: Move) -> None:
        self.match.play(move)

    def game_status(self) -> Child:
        saved, activity = self.saved, self.match.activity
        if saved.ending:
            return result_status(saved.ending, saved.game, saved.player)
        if activity is Activity.FAILED:
            failure = status(_("The computer has stopped"), _("Your game is safe."), tone="bad")
            return failure, button(_("Try again"), "retry", kind="primary")
        if activity is Activity.WEIGHING_DRAW:
            return status(_("The computer is weighing your offer…"), tone="busy")
        if not self.may_move:
            return status(_("The computer is thinking…"), words.countdown(saved.game), tone="busy")
        turn = _("Your move") if saved.player else words.to_move(saved.game.position.turn)
        return status(turn, *self.turn_notes())

    def turn_notes(self) -> list[str]:
        """What the player should know before moving."""
        game = self.saved.game
        notes = (
            self.match.activity is Activity.DECLINED_DRAW and _("The computer declines the draw."),
            bool(game.position.legal_moves[0].captured) and _("You must capture."),
            words.countdown(game) or words.aim(game.variant),
        )
        return [note for note in notes if note]

    def actions(self) -> Child:
        undo = action(_("Undo"), "undo", "i-undo-2", enabled=self.match.can_undo)
        if self.saved.ending:
            return undo, action(_("New game"), "ask_new", "i-plus", primary=True)
        return (
            undo,
            action(_("Draw"), "ask_draw", "i-handshake", enabled=self.may_move),
            action(_("Resign"), "ask_resign", "i-flag"),
            action(_("New game"), "ask_new", "i-plus"),
        )

    def drawn(self) -> None:
        super().drawn()
        if self._tick:
            self._tick.cancel()
        left = self.seconds_left(self.saved.game.position.turn)
        if self.match.clock_runs and left is not None:
            self._tick = asyncio.get_event_loop().call_later(left % 1 + 0.01, self._second_passed)

    def seen(self, *, visible: bool) -> None:
        self._visible = visible
        self._run_or_pause()

    def close(self) -> None:
        if self._tick:
            self._tick.cancel()
        self._keep_choices()
        self.match.close()
        super().close()

    def match_changed(self) -> None:
        saved = self.saved
        if saved.id != self._remembered:
            self._remembered = saved.id
            self.page.remember(saved.id, f"#/play/{saved.mode.value}")
        if saved.ending and not self._ended:
            self.sound("end")
        if bool(saved.ending) != self._ended and (strength := matched_after(saved)) is not None:
            self.settings.update(matched=strength)
        self._ended = bool(saved.ending)
        self.page.refresh()

    def on_undo(self, _value: str) -> None:
        self.cursor.follow()
        self.match.undo()

    def on_retry(self, _value: str) -> None:
        self.match.resume()

    def on_ask_draw(self, _value: str) -> None:
        if self.saved.play.computer:
            self.on_draw()
        else:
            self._confirm(
                _("Agree to a draw?"),
                _("Both players must agree."),
                button(_("We agree"), "draw", kind="primary"),
            )

    def on_draw(self, _value: str = "") -> None:
        self.on_close_dialog()
        self.cursor.follow()
        self.match.offer_draw()

    def on_ask_resign(self, _value: str) -> None:
        if player := self.saved.player:
            answers = [button(_("Resign"), "resign", player.value, kind="primary")]
        else:
            answers = [
                button(_("White resigns"), "resign", "white"),
                button(_("Black resigns"), "resign", "black"),
            ]
        self._confirm(_("Resign the game?"), _("The other side wins."), answers)

    def on_resign(self, side: str) -> None:
        self.on_close_dialog()
        self.cursor.follow()
        self.match.resign(Color(side))

    def on_ask_new(self, _value: str) -> None:
        self.ask_choices()

    def ask_choices(self, start: Position | None = None) -> None:
        mode = self.saved.mode
        form = self._form = SetupForm(mode, self.settings.current.setup(mode), start)

        def view() -> Html:
            note = _("Your unfinished game will move from Continue to Games.") * self.in_game
            return form.view(self.level_chooser(form.setup.level), note)

        self.dialog = view
        self._run_or_pause()

    def on_setup(self, choice: str) -> None:
        if self._form:
            self._form.change(choice)

    def on_start(self, _value: str) -> None:
        if not self._form:
            return
        self._keep_choices()
        self.match.abandon()
        saved = self._form.setup.new_game(
            self.saved.mode, self.settings.current.matched, self._form.start
        )
        self.visit.store[GAMES].put(saved.id, saved)
        self.page.flipped = False
        self._begin(saved)
        self.on_close_dialog()

    def on_close_dialog(self, _value: str = "") -> None:
        self.dialog = self._form = None
        self._run_or_pause()

    def _begin(self, saved: GameRecord) -> None:
        self.match = self.new_match(saved)
        self._ended, self._remembered = bool(saved.ending), ""
        self.cursor.follow()
        self.match_changed()
        if saved.play.computer:
            self.page.run(self.visit.worker.wake(saved.game, after=0.1))

    def _keep_choices(self) -> None:
        if form := self._form:
            # The side taken in one position says nothing of the next game.
            mode = self.saved.mode
            side = self.settings.current.setup(mode).side if form.start else form.setup.side
            self.settings.keep_setup(mode, replace(form.setup, side=side))

    def _run_or_pause(self) -> None:
        if self._visible and not self._form:
            self.match.resume()
        else:
            self.match.pause()

    def _second_passed(self) -> None:
        self.match.check_flag()
        self.page.refresh()

    def _confirm(self, question: str, detail: str, answers: Child) -> None:
        def view() -> Html | None:
            asked = confirmation(question, detail, answers, cancel=_("Play on"))
            return None if self.saved.ending else asked

        self.dialog = view
