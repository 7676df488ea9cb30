"""The watcher's page: one board with its moves, or several for a projector."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shashki.app.routes import AppRoute
from shashki.app.watching.links import (
    MOST_BOARDS,
    WatchLink,
    pasted_boards,
    read_boards,
    watch_address,
)
from shashki.app.watching.reader import BoardState
from shashki.links.codec import DamagedLinkError, NewerLinkError
from shashki.rules import Color, Game, Move
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import GameRecord, Mode
from shashki.web.platform import bundles, locks
from shashki.web.screens.watching.boards import LiveBoards, state_words
from shashki.web.ui import words
from shashki.web.ui.controls import action_button, button
from shashki.web.ui.dialogs import dialog
from shashki.web.ui.full_screen import FullScreen
from shashki.web.ui.game_panel import GamePanel
from shashki.web.ui.html import Child, Fields, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.screen import Panel, Screen, Visit
from shashki.web.ui.widgets import empty_state, field, link


async def open_screen(visit: Visit) -> Screen:
    if not await locks.is_supported():
        return NoBoardScreen(visit, _https_words)
    try:
        links = read_boards(visit.argument)
    except NewerLinkError:
        return NoBoardScreen(visit, lambda: state_words(BoardState.TOO_NEW))
    except DamagedLinkError:
        return NoBoardScreen(visit, _damage_words)
    return WatchScreen(visit, links[0]) if len(links) == 1 else BoardsScreen(visit, links)


def _https_words() -> tuple[str, str]:
    return _("Watching"), _("A watch link needs a site that is served over HTTPS.")


def _damage_words() -> tuple[str, str]:
    return _("This link is damaged"), _("Ask for the link again. Your own games are untouched.")


def _no_board(title: str, text: str, *steps: Child) -> Child:
    home = link(_("To the first page"), AppRoute.HOME.address())
    return h("h1.unseen", _("Watching")), empty_state("i-eye", title, text, steps or home)


class NoBoardScreen(Screen):
    def __init__(self, visit: Visit, why: Callable[[], tuple[str, str]]) -> None:
        super().__init__(visit)
        self._why = why

    def title(self) -> str:
        return self._why()[0]

    def view(self) -> Html:
        return h("div.watching", _no_board(*self._why()))


class MoreBoards(Panel):
    """The page's address holds its boards, so a projector's page can be bookmarked or sent."""

    def __init__(self, visit: Visit, links: Sequence[WatchLink]) -> None:
        super().__init__(visit)
        self._links, self._complaint = links, ""

    def show(self) -> None:
        self._complaint, self.page.dialog = "", self._view

    def _view(self) -> Html:
        box = h("input", id="pasted", name="text", required=True, autocomplete="off")
        form = h(
            "form.stack",
            field(_("Paste another watch link, or several"), box),
            self._complaint and h("div.message.warning", h("p", self._complaint), role="alert"),
            h("button.button.primary", _("Add")),
            on_submit=self._add,
        )
        others = len(self._links) > 1 and [
            button(_("Take board {number} off").format(number=number), self._remove, each)
            for number, each in enumerate(self._links, 1)
        ]
        return dialog(_("Several boards"), form, others and h("div.row", others))

    def _add(self, fields: Fields) -> None:
        try:
            links = list(dict.fromkeys((*self._links, *pasted_boards(fields["text"]))))
        except DamagedLinkError:
            self._complaint = _("That is not a whole watch link.")
        except NewerLinkError:
            self._complaint = state_words(BoardState.TOO_NEW)[0]
        else:
            if len(links) > MOST_BOARDS:
                text = _("The most boards on one page: {count}")
                self._complaint = text.format(count=MOST_BOARDS)
            else:
                self.page.go(watch_address(links))

    def _remove(self, unwanted: WatchLink) -> None:
        self.page.go(watch_address(each for each in self._links if each != unwanted))


class BoardsScreen(Screen):
    def __init__(self, visit: Visit, links: Sequence[WatchLink]) -> None:
        super().__init__(visit)
        self._links, self._boards = links, self.add(LiveBoards(visit))
        self._more = self.add(MoreBoards(visit, links))
        self._full = self.add(FullScreen(visit))
        self._boards.follow(links)

    def title(self) -> str:
        return _("Watching")

    def view(self) -> Html:
        more = button(_("Several boards"), self._more.show, image="i-layout-grid")
        if not self._links:
            text = _("A player makes a watch link under the board. Here you can show several.")
            return h("div.watching", _no_board(self.title(), text, more))
        return h(
            "div.watching.projected",
            h("div.row.watch-head", h("h1", self.title()), more, self._full.view()),
            self._boards.grid([self._boards.board_card(each) for each in self._links]),
        )


class WatchScreen(Screen):
    """It is its own `LiveGame`, in which nothing can be played."""

    may_move = may_premove = False

    def __init__(self, visit: Visit, watched: WatchLink) -> None:
        super().__init__(visit)
        self._link, self._boards = watched, self.add(LiveBoards(visit, self._changed))
        self.saved = GameRecord(Mode.FRIEND, GameMoves.of(Game()))
        self._game = self.add(GamePanel(visit, self, self._name, stored=False))
        self._more = self.add(MoreBoards(visit, [watched]))
        self._boards.follow([watched])

    def play(self, _move: Move) -> None:
        """The board takes none."""

    def seconds_left(self, side: Color) -> float | None:
        return self._boards.board(self._link).seconds_left(side)

    def title(self) -> str:
        if not self._boards.board(self._link).game:
            return _("Watching")
        return f"{self._name(Color.WHITE)} – {self._name(Color.BLACK)}"

    def view(self) -> Html:
        board, saved = self._boards.board(self._link), self.saved
        if not board.game:
            body = _no_board(*state_words(board.state))
            return h("div.watching", body, data_watch=board.state.value)
        if saved.ending:
            state = result_status(saved.ending, saved.game, None)
        elif board.is_paused:
            turn = words.to_move(saved.game.position.turn)
            state = status(_("The clocks are stopped"), turn, tone="warning")
        else:
            about = words.countdown(saved.game) or _("You are watching.")
            state = status(words.to_move(saved.game.position.turn), about)
        cut = board.state is BoardState.UNREACHABLE
        actions = (
            bool(saved.ending) and action_button(_("Analyse"), "i-microscope", self._analyse),
            action_button(_("Several boards"), "i-layout-grid", self._more.show),
        )
        game = self._game.view(
            self.title(),
            state=(cut and status(*state_words(board.state), tone="warning"), state),
            actions=actions,
        )
        return h(f"div.watching{'.paused' * board.is_paused}", game, data_watch=board.state.value)

    def drawn(self) -> None:
        if self._boards.board(self._link).game:
            self._game.board.board.mark_accepted(self.saved.game.position, connected=False)

    def _name(self, side: Color) -> str:
        return words.player(self.saved, side)

    def _changed(self) -> None:
        before, self.saved = self.saved, self._boards.board(self._link).saved or self.saved
        if not self.saved.moves.continues(before.moves):
            self._game.cursor.follow()
        if self.saved.ending and not before.ending and before.game.ply:
            self.page.sound("end")

    async def _analyse(self) -> None:
        await bundles.load("game-link")
        from shashki.app.analysis.link import game_query

        names = self._name(Color.WHITE), self._name(Color.BLACK)
        query = game_query(as_pdn(self.saved, names), self._game.cursor.ply(self.saved.game))
        self.page.go(AppRoute.ANALYSIS.address() + (query or ""))
