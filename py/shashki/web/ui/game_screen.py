"""What all screens on which a game is played have in common: seats, move list, review and copy."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from shashki.app.board.cursor import Cursor
from shashki.notation import write_fen, write_pdn
from shashki.rules import Color
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import GameRecord, Mode
from shashki.web.board.view import View
from shashki.web.platform import bundles
from shashki.web.ui import notation_words, words
from shashki.web.ui.board_screen import BoardScreen
from shashki.web.ui.clipboard import copy_text
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import board_layout, move_list, seat, status, steppers
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import action, button, dialog, icon_button

if TYPE_CHECKING:
    from shashki.web.ui.move_aids import MoveAids


class GameScreen(BoardScreen):
    """Give `saved`, `may_move`, `play`, `game_status` and `actions`."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.cursor = Cursor()
        self._aids: MoveAids | None = None
        #: The ply at which their bundle was last asked for: a failed download is retried each ply.
        self._aids_asked_at = -1
        self._closed = False

    @property
    def saved(self) -> GameRecord:
        raise NotImplementedError

    @property
    def may_move(self) -> bool:
        raise NotImplementedError

    @property
    def may_premove(self) -> bool:
        """Whether to take a premove while the opponent is to move. False drops one that waits."""
        return False

    @property
    def may_analyse(self) -> bool:
        """The engine gives no help with a room's round in progress."""
        return bool(self.saved.ending) or self.saved.mode is not Mode.FRIEND

    def game_status(self) -> Child:
        raise NotImplementedError

    def actions(self) -> Child:
        raise NotImplementedError

    def name(self, side: Color) -> str:
        return words.player(self.saved, side, self.settings.current.name)

    def seconds_left(self, _side: Color) -> float | None:
        return None

    def beside_name(self, _side: Color) -> Child:
        return None

    def move_marks(self) -> dict[int, Html]:
        return {}

    @property
    def in_game(self) -> bool:
        return bool(self.saved.game.ply) and not self.saved.ending

    def board_view(self) -> View:
        game = self.saved.game
        ply = self.cursor.ply(game)
        return View(
            game.positions[ply],
            last=game.moves[ply - 1] if ply else None,
            movable=self.may_move and ply == game.ply,
            bottom=self.saved.player or Color.WHITE,
        )

    def show_board(self, view: View) -> None:
        if self._aids:
            self._aids.show(view)
        else:
            super().show_board(view)

    def drawn(self) -> None:
        super().drawn()
        settings, ply = self.settings.current, self.saved.game.ply
        wanted = settings.auto_capture or (settings.premoves and self.may_premove)
        if wanted and not self._aids and ply != self._aids_asked_at:
            self._aids_asked_at = ply
            self.page.run(self._load_aids())

    def acting(self, name: str) -> None:
        super().acting(name)
        if self._aids:
            self._aids.acting(name)

    def close(self) -> None:
        self._closed = True
        if self._aids:
            self._aids.close()
        # The aids refer to the screen, and the cycle collector is slow to come.
        self._aids = None
        super().close()

    def view(self) -> Html:
        game = self.saved.game
        ply = self.cursor.ply(game)
        analyse = action(_("Analyse"), "analyse", "i-microscope")
        tools = (
            steppers(can_go_back=ply > 0, can_go_on=ply < game.ply),
            self.may_analyse and icon_button(_("Open in analysis"), "i-microscope", "analyse"),
            icon_button(_("Copy the game"), "i-copy", "ask_copy"),
            self.board_tools(),
        )
        return board_layout(
            self.title(),
            self.board.slot(),
            far=self._seat(self.bottom.other),
            near=self._seat(self.bottom),
            status=self.status_line(),
            actions=(self.may_analyse and bool(self.saved.ending) and analyse, self.actions()),
            panel=(
                h("div.tools", tools),
                not game.ply and self.before_play(),
                move_list(game, ply, self.move_marks(), short=self.settings.current.short_moves),
                self.move_field(),
            ),
        )

    def before_play(self) -> Child:
        """What stands in the list of moves while it is empty."""
        return None

    def key(self, name: str) -> bool:
        if name == "Escape" and self.board.view.premoves:
            self.board.drop_selection()
            return True
        game = self.saved.game
        ply = self.cursor.ply(game)
        targets = {"ArrowLeft": ply - 1, "ArrowRight": ply + 1, "Home": 0, "End": game.ply}
        if name in targets:
            self.cursor.go(game, targets[name])
        return name in targets

    def on_step(self, key: str) -> None:
        self.key(key)

    def on_go(self, ply: str) -> None:
        self.cursor.go(self.saved.game, int(ply))

    def on_analyse(self, _value: str) -> None:
        saved, game = self.saved, self.saved.game
        fen, ply = write_fen(game.position), self.cursor.ply(game)
        query: dict[str, object] = {"game": saved.id, "ply": ply}
        if not game.ply:
            query = {"fen": fen, "variant": game.variant.name}
        elif saved.mode is Mode.FRIEND:
            query["round"] = fen
        self.page.go(f"#/analysis?{urlencode(query)}")

    def on_ask_copy(self, _value: str) -> None:
        self.dialog = lambda: dialog(
            _("Copy the game"),
            button(_("The moves (PDN)"), "copy", "pdn", image="i-list"),
            button(_("This position (FEN)"), "copy", "fen", image="i-grid-3x3"),
            button(_("The list of pieces"), "copy", "pieces", image="i-book-open"),
        )

    async def on_copy(self, form: str) -> None:
        self.dialog = None
        if form == "fen":
            await copy_text(self, write_fen(self.board_view().position))
        elif form == "pieces":
            await copy_text(self, notation_words.piece_list(self.board_view().position))
        else:
            await copy_text(
                self,
                write_pdn(as_pdn(self.saved, (self.name(Color.WHITE), self.name(Color.BLACK)))),
            )

    async def _load_aids(self) -> None:
        try:
            await bundles.load("move-aids")
        except bundles.DownloadError:
            return
        from shashki.web.ui.move_aids import MoveAids

        if not (self._aids or self._closed):
            self._aids = MoveAids(self)

    def _seat(self, side: Color) -> Html:
        position = self.board_view().position
        active = position.turn is side and not self.saved.ending
        beside, seconds = self.beside_name(side), self.seconds_left(side)
        return seat(self.name(side), side, position, beside, active=active, seconds=seconds)

    def state(self) -> Child:
        if not self.cursor.is_back(self.saved.game):
            return (self._aids and self._aids.status()) or self.game_status()
        back = button(_("Back to the game"), "step", "End", kind="primary")
        return status(_("An earlier position")), back
