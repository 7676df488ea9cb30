"""What the engine thinks in analysis: the bar, the best lines and their arrows."""

from __future__ import annotations

from functools import partial

from js import window

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.evaluation import Evaluation
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.line_text import numbered_line
from shashki.app.analysis.reviewer import Reviewer
from shashki.app.jobs.analysis import Finding, Opinion
from shashki.rules import Color, Node
from shashki.store.records.room_rows import ROOM_ROWS
from shashki.web.board.view import Mark, arrow
from shashki.web.platform.listeners import Listeners
from shashki.web.ui.controls import button, icon_button
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.screen import Panel, Visit

_LINES, _SHOWN_PLIES = 3, 10


def _moves_to_end(plies: int) -> int:
    return (abs(plies) + 1) // 2


def _proven(plies: int) -> str:
    return f"{'+' if plies > 0 else '−'}#{_moves_to_end(plies)}"


def _figure(line: Opinion) -> str:
    """In men, for White; or the moves to a proven end."""
    if line.plies_to_end:
        return _proven(line.plies_to_end)
    return f"{line.score / 100:+.2f}".replace("-", "−") if line.score else "0.00"


def verdict_words(finding: Finding | None) -> str:
    """The result with best play, where it is proven."""
    if not finding:
        return ""
    if finding.verdict == 0:
        return _("A draw with best play")
    plies = finding.verdict or (finding.lines and finding.lines[0].plies_to_end)
    if not plies:
        return ""
    count = _moves_to_end(plies)
    if plies > 0:
        text = ngettext("White wins in {count} move", "White wins in {count} moves", count)
    else:
        text = ngettext("Black wins in {count} move", "Black wins in {count} moves", count)
    return text.format(count=count)


def _bar(expected: float | None, label: str) -> Html:
    """White's share of the bar is White's expected result. Without one, the bar is greyed."""
    percent = round(100 * (0.5 if expected is None else expected))
    return h(
        f"div.evaluation{'.unknown' * (expected is None)}",
        h("strong", label),
        h(
            "svg",
            h("rect", width=f"{percent}%", height="100%"),
            h("line", x1="50%", x2="50%", y2="100%"),
            role="meter",
            aria_label=_("White's chances"),
            aria_valuenow=percent,
        ),
        id="evaluation",
    )


def barred_note() -> Html:
    text = _("This position is being played in your room, so the engine is off.")
    return h("p.hint.barred", text)


class EnginePanel(Panel):
    def __init__(
        self, visit: Visit, analysis: Analysis, reviewer: Reviewer, fair_play: FairPlay
    ) -> None:
        super().__init__(visit)
        self._analysis, self._reviewer, self._fair_play = analysis, reviewer, fair_play
        self.evaluation = Evaluation(visit.worker, self.page.refresh)
        self._unwatch = visit.store.watch(
            ROOM_ROWS.prefix, lambda _ids: self.page.run(fair_play.look())
        )
        self._listeners = Listeners()
        self._listeners.on(window, "online", lambda _event: self.evaluation.reconnected())
        #: The line that is shown in full, and the node that it starts from.
        self._opened: tuple[Node, Opinion] | None = None
        #: The bar stays where it was until the next position has been evaluated.
        self._expected: float | None = None

    @property
    def barred(self) -> bool:
        return self._fair_play.bars(self._analysis.node)

    @property
    def finding(self) -> Finding | None:
        shown = self._analysis.engine_on and not self.barred
        return self.evaluation.finding(self._analysis.node) if shown else None

    def follow(self, *, book: bool) -> None:
        """Think about the position on the board. With the engine off, only read a wanted `book`."""
        analysis, thinking = self._analysis, self.evaluation.thinking
        idle = self._reviewer.progress or self.barred or analysis.game.outcome
        if idle or not (self.page.visible and (analysis.engine_on or book)):
            self.evaluation.stop()
        else:
            self.evaluation.follow(analysis.node, analysis.game, search=analysis.engine_on)
        if thinking != self.evaluation.thinking:
            self.page.refresh()

    def close(self) -> None:
        self.evaluation.stop()
        self._unwatch()
        self._listeners.close()

    def arrows(self) -> tuple[Mark, ...]:
        """The best move's is drawn last, over the others."""
        lines = list(enumerate(self.finding.lines if self.finding else ()))[::-1]
        return tuple(arrow(line.moves[0], "faint" if rank else "good") for rank, line in lines)

    def bar(self) -> Child:
        analysis, finding, outcome = self._analysis, self.finding, self._analysis.game.outcome
        label = "…" if self.evaluation.thinking else ""
        if outcome:
            self._expected = {Color.WHITE: 1.0, Color.BLACK: 0.0, None: 0.5}[outcome.winner]
            label = {Color.WHITE: "1–0", Color.BLACK: "0–1", None: "½–½"}[outcome.winner]
        elif finding and finding.lacks_table and not verdict_words(finding):
            self._expected, label = None, "?"
        elif finding and finding.lines:
            self._expected, label = finding.expected, _figure(finding.lines[0])
        elif not self.evaluation.thinking:
            self._expected = None
        image = "i-toggle-right" if analysis.engine_on else "i-toggle-left"
        on = str(analysis.engine_on).lower()
        switch = button(
            _("Engine"), analysis.switch_engine, kind="quiet", image=image, aria_pressed=on
        )
        return _bar(self._expected, label), switch

    def best_line(self) -> Child:
        if not self._analysis.engine_on or self._analysis.game.outcome or self.barred:
            return None
        finding = self.finding
        return self._line_button(finding.lines[0]) if finding and finding.lines else h("div.line")

    def view(self) -> Child:
        if self.barred:
            return barred_note()
        if not self._analysis.engine_on or self._analysis.game.outcome:
            return None
        if self._opened and self._opened[0] is self._analysis.node:
            return self._whole_line(self._opened[1]), self._depth()
        rows = [
            h(
                "div.line-row",
                self._line_button(line),
                icon_button(_("Show the whole line"), "i-chevron-down", self._open_line, rank),
            )
            for rank, line in enumerate(self.finding.lines if self.finding else ())
        ]
        # As many rows as there will be, so that nothing jumps.
        return h(
            "div.lines", rows, [h("div.line")] * (_LINES - len(rows)), id="lines"
        ), self._depth()

    def move_results(self) -> Child:
        """Each move's result by the endgame tables; nothing where they do not hold the position."""
        if not (results := self.finding.results if self.finding else {}):
            return None
        buttons = [
            h(
                "button.button",
                move,
                h("span.hint", "?" if plies is None else _proven(plies) if plies else _("Draw")),
                on_click=partial(self._analysis.play_line, (move,)),
            )
            for move, plies in results.items()
        ]
        unsettled = _("A question mark is a win that a draw count may cut off.")
        return (
            h("h2", _("Each move's result")),
            h("div.row.book", buttons, id="results"),
            h("p.hint", _("+#5 means that White wins in five moves, and −#5 that Black does.")),
            None in results.values() and h("p.hint", unsettled),
        )

    def _open_line(self, rank: int | None) -> None:
        lines = self.finding.lines[rank:] if rank is not None and self.finding else ()
        self._opened = (self._analysis.node, lines[0]) if lines else None

    def _go_deeper(self) -> None:
        self.evaluation.go_deeper(self._analysis.node, self._analysis.game)

    def _whole_line(self, line: Opinion) -> Html:
        moves = [
            h("button.move", text, on_click=partial(self._analysis.play_line, line.moves[:count]))
            for count, text in enumerate(self._numbered(line.moves), 1)
        ]
        close = icon_button(_("Close"), "i-x", self._open_line, None)
        return h("div.whole-line", h("strong", _figure(line)), h("div", moves), close, id="lines")

    def _line_button(self, line: Opinion) -> Html:
        text = h("span", " ".join(self._numbered(line.moves[:_SHOWN_PLIES])))
        play = partial(self._analysis.play_line, line.moves[:1])
        return h("button.line", h("strong", _figure(line)), text, on_click=play)

    def _numbered(self, moves: tuple[str, ...]) -> list[str]:
        node, short = self._analysis.node, self.settings.current.short_moves
        return numbered_line(
            moves, node.position, self._analysis.pdn.move_number(node), short=short
        )

    def _depth(self) -> Html:
        evaluation, finding, text, step = self.evaluation, self.finding, "", ""
        if self._reviewer.progress:
            text = _("Reviewing the game…")
        elif evaluation.failed:
            text, step = _("The computer has stopped"), _("Try again")
        elif not (finding and finding.lines):
            text = _("The computer is thinking…")
        elif not verdict_words(finding):
            text = _("Depth {depth}").format(depth=finding.depth) + "…" * evaluation.thinking
            step = "" if evaluation.thinking else _("Go deeper")
        deeper = step and button(step, self._go_deeper, kind="quiet")
        depth = finding.depth if finding else None
        return h("div.depth", h("span.hint", text), deeper, id="depth", data_depth=depth)
