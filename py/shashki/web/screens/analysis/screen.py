"""The analysis board."""

from __future__ import annotations

from js import document, window

from shashki.app.analysis.evaluation import Evaluation
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.link import position_query
from shashki.app.analysis.opening import keep_analysis
from shashki.app.board.playback import Playback
from shashki.app.jobs.analysis import Finding, Opinion
from shashki.coach import OPENINGS, Assessment
from shashki.notation import PdnGame, parse_fen
from shashki.notation.commands import Drawing, toggled, words_of
from shashki.rules import Color, Move, Node, Position
from shashki.store.records.analysis import Place
from shashki.store.records.games.record import GameRecord
from shashki.store.records.room_rows import ROOM_ROWS
from shashki.web.board.pen import Pen, marks_of
from shashki.web.board.view import View
from shashki.web.screens.analysis import dialogs, openings, opinion, panels, review
from shashki.web.screens.analysis.exploring_screen import ExploringScreen
from shashki.web.screens.analysis.tree import Tree
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, language
from shashki.web.ui.layout import board_layout, steppers
from shashki.web.ui.screen import Visit
from shashki.web.ui.widgets import icon_button


class AnalysisScreen(ExploringScreen):
    def __init__(self, visit: Visit, saved: GameRecord, place: Place, fair_play: FairPlay) -> None:
        super().__init__(visit, saved, place)
        self._evaluation = Evaluation(visit.worker, self.page.refresh)
        self._fair_play, self._unwatch = (
            fair_play,
            visit.store.watch(ROOM_ROWS.prefix, self._rooms_changed),
        )
        self._tab, self._tab_asked_for, self._visible = "moves", False, False
        #: What the status line last had to be brought into sight for.
        self._announced: object = None
        self._playback: Playback | None = None
        self._pen = Pen(self.board, self._drew, self.page.refresh)
        #: The engine's line that is shown in full, and the node that it starts from.
        self._opened: tuple[Node, Opinion] | None = None
        self._tree: tuple[object, Tree] | None = None
        #: The bar stays where it was until the next position has been weighed.
        self._expected: float | None = None

    def title(self) -> str:
        return _("Analysis")

    @property
    def in_game(self) -> bool:
        return bool(self.reviewer.progress)

    def choose_first_tab(self) -> None:
        self._tab = "review" if self.reviewer.whole else "moves"
        if self.visit.query.keys() & {"player", "at"}:
            self._tab = "explorer"
        elif self.visit.query.get("tab") == "openings":
            self._tab = "openings"
        self._tab_asked_for = self._tab in ("explorer", "openings")

    def board_view(self) -> View:
        bottom, node = self.analysis.saved.player or Color.WHITE, self.analysis.node
        if self._playback:
            return View(self._playback.position, self._playback.last, bottom=bottom)
        movable = self.analysis.can_play and not self._pen.is_on
        marks = *opinion.arrows(self._finding), *marks_of(self.analysis.drawings), *self._pen.marks
        return View(node.position, node.move, movable, bottom, marks)

    def view(self) -> Html:
        node = self.analysis.node
        tools = (
            steppers(can_go_back=bool(node.parent), can_go_on=bool(node.children)),
            icon_button(
                _("Draw on the board"),
                "i-pen-line",
                "pen",
                aria_pressed=str(self._pen.is_on).lower(),
            ),
            self.board_tools(),
        )
        can_play = self.analysis.can_play and not self._barred
        return h(
            "div.analysis",
            board_layout(
                self.title(),
                self.board.slot(),
                far=self._bar(),
                near=(h("div.tools", tools), panels.glance(self.analysis, self._best_line())),
                status=self.status_line(),
                actions=panels.actions(position_query(node.position), can_play=can_play),
                panel=(panels.tabs(self._tab, ending=bool(self._results)), self._tab_content()),
            ),
        )

    def state(self) -> Child:
        if self._pen.is_on:
            return panels.drawing(self._pen)
        showing = bool(self._playback)
        return panels.position_status(
            self.analysis, self._finding, self._assessment, showing=showing
        )

    def drawn(self) -> None:
        super().drawn()
        analysis, thinking = self.analysis, self._evaluation.thinking
        idle = not self._visible or self.reviewer.progress or self._barred or analysis.game.outcome
        if idle or not (analysis.engine_on or self._tab == "openings"):
            self._evaluation.stop()
        else:
            self._evaluation.follow(analysis.node, analysis.game, search=analysis.engine_on)
        if self._tab == "explorer" and not self._barred:
            self.explorer.follow(analysis.node.position)
        if self._tab_asked_for and (self._tab != "explorer" or self.explorer.found):
            # On a phone it lies below the board, and nothing would seem to have opened.
            self._tab_asked_for = False
            document.getElementById("panel").scrollIntoView(block="nearest")
        self._reveal_status()
        if thinking != self._evaluation.thinking:
            self.page.refresh()

    def _reveal_status(self) -> None:
        """On a phone it may have been scrolled under the board."""
        rated = self._assessment
        news = (
            self._answer or self.board.picker.choices or (rated and rated.rating.is_error and rated)
        )
        if news and news != self._announced and not self.reviewer.progress:
            document.getElementById("status").scrollIntoView(block="nearest")
        self._announced = news

    def seen(self, *, visible: bool) -> None:
        self._visible = visible

    def close(self) -> None:
        self.on_stop_showing()
        self._evaluation.stop()
        self._unwatch()
        self._pen.close()
        super().close()

    def key(self, name: str) -> bool:
        if used := self.analysis.step(name):
            self.on_stop_showing()
        return used

    def play(self, move: Move) -> None:
        self.analysis.play(move)

    def on_step(self, key: str) -> None:
        self.key(key)

    def on_node(self, index: str) -> None:
        self.on_stop_showing()
        if self._tree:
            self.analysis.go(self._tree[1].nodes[int(index)])

    def on_ply(self, ply: str) -> None:
        self.on_stop_showing()
        self.analysis.go_to_ply(int(ply))

    def on_turning_point(self, ply: str) -> None:
        self.on_ply(ply)
        window.scrollTo(0, 0)

    def on_line(self, moves: str) -> None:
        self.on_stop_showing()
        self.analysis.play_line(moves.split())

    def on_open_line(self, rank: str) -> None:
        lines = self._finding.lines[int(rank) :] if rank and self._finding else ()
        self._opened = (self.analysis.node, lines[0]) if lines else None

    def on_pen(self, _value: str) -> None:
        self.on_stop_showing()
        self._pen.switch()

    def on_pen_colour(self, colour: str) -> None:
        self._pen.colour = colour

    def on_rub_out(self, _value: str) -> None:
        self.analysis.draw([])

    def _drew(self, drawing: Drawing) -> None:
        if not self._playback:
            self.analysis.draw(toggled(self.analysis.drawings, drawing))

    async def on_opening(self, opening_id: str) -> None:
        """The opening joins the player's own analysis, but never somebody's game."""
        self.on_stop_showing()
        opening, analysis = next(o for o in OPENINGS if o.id == opening_id), self.analysis
        if analysis.is_sketch and analysis.root.position == Position.start():
            analysis.go(analysis.root)
            analysis.play_line(opening.moves)
            window.scrollTo(0, 0)
        else:
            saved = await keep_analysis(self.visit.store, PdnGame.from_game(opening.game()))
            self.show(saved, len(opening.moves))

    def on_tab(self, name: str) -> None:
        self._tab, self._tab_asked_for = name, True

    def on_engine(self, _value: str) -> None:
        self.analysis.switch_engine()

    def on_deeper(self, _value: str) -> None:
        self._evaluation.go_deeper(self.analysis.node, self.analysis.game)

    def on_promote(self, _value: str) -> None:
        self.analysis.promote()

    def on_delete(self, _value: str) -> None:
        self.on_stop_showing()
        if not self.analysis.delete():
            self.answer(lambda: _("The game's own moves stay. Only a variation can be deleted."))

    def on_undo(self, _value: str) -> None:
        self.analysis.undo()

    def on_ask_comment(self, _value: str) -> None:
        node = self.analysis.node
        text = words_of(node.comment)
        lead_in = words_of(node.lead_in) if node.lead_in or self.analysis.can_lead_in else None
        self.dialog = lambda: dialogs.comment(self.analysis.pdn, node, text, lead_in)

    def on_lead_in(self, text: str) -> None:
        self.analysis.lead_in(text)

    def on_comment(self, text: str) -> None:
        self.analysis.comment(text)

    def on_judge(self, glyph: str) -> None:
        self.analysis.judge(int(glyph))

    def on_review(self, _value: str) -> None:
        self._evaluation.stop()
        self.reviewer.start()

    def on_cancel_review(self, _value: str) -> None:
        self.reviewer.cancel()

    def on_side(self, side: str) -> None:
        self.page.run(self.reviewer.claim(Color(side) if side else None))

    def on_show(self, which: str) -> None:
        self.on_stop_showing()
        if (assessment := self._assessment) and (
            line := assessment.best if which == "best" else assessment.refutation
        ):
            start = parse_fen(line.fen, self.analysis.pdn.variant)
            self._playback = Playback(start, line.moves, self.page.refresh)

    def on_stop_showing(self, _value: str = "") -> None:
        if self._playback:
            self._playback.close()
        self._playback = None

    @property
    def _barred(self) -> bool:
        return self._fair_play.bars(self.analysis.node)

    @property
    def _finding(self) -> Finding | None:
        shown = self.analysis.engine_on and not self._barred
        return self._evaluation.finding(self.analysis.node) if shown else None

    @property
    def _assessment(self) -> Assessment | None:
        return self.reviewer.assessments().get(self.analysis.node)

    def _bar(self) -> Child:
        finding, outcome = self._finding, self.analysis.game.outcome
        label = "…" if self._evaluation.thinking else ""
        if outcome:
            self._expected = {Color.WHITE: 1.0, Color.BLACK: 0.0, None: 0.5}[outcome.winner]
            label = {Color.WHITE: "1–0", Color.BLACK: "0–1", None: "½–½"}[outcome.winner]
        elif finding and finding.lines:
            self._expected, label = finding.expected, opinion.figure(finding.lines[0])
        elif not self._evaluation.thinking:
            self._expected = None
        return opinion.bar(self._expected, label), panels.engine_switch(on=self.analysis.engine_on)

    @property
    def _results(self) -> dict[str, int | None]:
        finding = self._finding
        return finding.results if finding else {}

    def _tab_content(self) -> Child:
        analysis = self.analysis
        if self._tab == "review":
            barred = self._fair_play.bars(self.analysis.pdn.end)
            content = review.panel(self.analysis, self.reviewer, analysis.node, barred=barred)
        elif self._tab != "moves" and self._barred:
            content = panels.barred()
        elif self._tab == "explorer":
            content = self.explorer_panel()
        elif self._tab == "openings" and self._results:
            content = opinion.move_results(self._results)
        elif self._tab == "openings":
            book = openings.panel(analysis.game, self._evaluation.finding(analysis.node))
            content = self.repertoire_panel(), book
        else:
            return (
                panels.barred() if self._barred else self._engine_lines(),
                self._drawn_tree().html,
                panels.move_tools(analysis),
                self.move_field(),
            )
        return h("div.leaf", content, id=f"{self._tab}-leaf")

    def _engine_lines(self) -> Child:
        analysis, finding = self.analysis, self._finding
        if not analysis.engine_on or analysis.game.outcome:
            return None
        opened = self._opened[1] if self._opened and self._opened[0] is analysis.node else None
        return (
            opinion.lines(finding, self._line_writer, opened),
            panels.engine_state(self._evaluation, finding, paused=bool(self.reviewer.progress)),
        )

    def _best_line(self) -> Child:
        analysis, finding = self.analysis, self._finding
        if not analysis.engine_on or analysis.game.outcome or self._barred:
            return None
        if not (finding and finding.lines):
            return h("div.line")
        return opinion.line_button(finding.lines[0], self._line_writer)

    @property
    def _line_writer(self) -> opinion.LineWriter:
        node, short = self.analysis.node, self.settings.current.short_moves
        return opinion.LineWriter(node.position, self.analysis.pdn.move_number(node), short)

    def _drawn_tree(self) -> Tree:
        """The engine redraws the page many times a second, and the tree is its largest part."""
        analysis = self.analysis
        reviewed = id(self.reviewer.review), self.reviewer.progress
        short = self.settings.current.short_moves
        state = analysis.revision, analysis.node, reviewed, language(), short
        if not self._tree or self._tree[0] != state:
            rated, editable = self.reviewer.assessments(), analysis.can_describe
            self._tree = (
                state,
                Tree(analysis.pdn, analysis.node, rated, short=short, editable=editable),
            )
        return self._tree[1]

    def _rooms_changed(self, _ids: set[str]) -> None:
        self.page.run(self._fair_play.look())
