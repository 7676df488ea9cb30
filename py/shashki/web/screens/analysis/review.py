"""The review of a game: its progress, then the graph, the accuracy and the turning points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from js import window

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.fair_play import FairPlay
from shashki.app.analysis.reviewer import MOST_PLIES, Reviewer
from shashki.app.coach.mistakes import makes_a_puzzle
from shashki.app.routes import AppRoute
from shashki.coach import Assessment, Combination, Praise, Rating, Review
from shashki.coach.game_review import for_white
from shashki.notation import PdnGame
from shashki.rules import Color, Node
from shashki.web.screens.analysis.tree import numbered
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui import words
from shashki.web.ui.controls import button, choices
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _
from shashki.web.ui.layout import disc, status
from shashki.web.ui.screen import Panel, Visit
from shashki.web.ui.widgets import link

_WIDTH, _HEIGHT, _MARGIN = 360, 84, 6


def headline(assessment: Assessment) -> str:
    """The coach's headline, but not spoken to the player, whose game this may not be."""
    if assessment.praise:
        return _("A shot!") if assessment.praise is Praise.FOUND_SHOT else _("The only good move!")
    return coach_words.headline(assessment)


def as_comment(assessment: Assessment) -> str:
    title = headline(assessment)
    return f"{title}{'.' * (title[-1] != '!')} {coach_words.explanation(assessment)}".strip()


def _player(record: PdnGame, side: Color) -> str:
    return record.tags.get(side.value.capitalize(), "").strip("? ") or words.color(side)


class ReviewPanel(Panel):
    def __init__(
        self, visit: Visit, analysis: Analysis, reviewer: Reviewer, fair_play: FairPlay
    ) -> None:
        super().__init__(visit)
        self._analysis, self._reviewer, self._fair_play = analysis, reviewer, fair_play

    @property
    def assessment(self) -> Assessment | None:
        """Of the move on the board."""
        return self._reviewer.assessments().get(self._analysis.node)

    def view(self) -> Child:
        analysis, reviewer, review = self._analysis, self._reviewer, self._reviewer.review
        if reviewer.progress:
            return self._progress(*reviewer.progress)
        if not review:
            return self._offer(_("Review the game"))
        assessed, current = reviewer.assessments(), analysis.node
        shown_ply = current.ply if current in assessed or not current.parent else None
        listed = [
            self._turning_point(node, each)
            for node, each in assessed.items()
            if each.ply in review.turning_points
        ]
        plies = len(review.moves)
        return (
            _graph(review.graph, review.moves, plies, shown_ply, analysis.go_to_ply, "graph"),
            _accuracy(analysis, review),
            reviewer.asks_side and self._side_question(review),
            _retry_links(analysis, review),
            h("h2", _("Turning points")),
            h("div", listed or h("p.hint", _("No single move turned this game.")), id="turns"),
            not reviewer.whole and self._offer(_("Review again")),
        )

    def status(self) -> Child:
        """Nothing, unless the coach has something to say of the move on the board."""
        rated, analysis = self.assessment, self._analysis
        if not (rated and (rated.praise or coach_words.better(rated))):
            return None
        best = _("Show the line") if rated.praise else _("Best move")
        steps = (
            (line := rated.refutation) is not None
            and button(_("Show me"), self._show, line, image="i-eye"),
            button(best, self._show, rated.best, image="i-star"),
            bool(analysis.playback)
            and button(_("Back to the game"), analysis.stop_playback, kind="primary"),
        )
        tone = coach_words.tone(rated.rating)
        said = status(headline(rated), coach_words.explanation(rated), tone=tone)
        return said, h("div.row.replays", steps)

    def close(self) -> None:
        self._reviewer.cancel()

    def _show(self, line: Combination) -> None:
        self._analysis.play_back(line, self.page.refresh)

    def _go_to_turn(self, ply: int) -> None:
        self._analysis.go_to_ply(ply)
        window.scrollTo(0, 0)

    def _progress(self, done: int, total: int) -> Child:
        """The graph grows from the right, as the review works back from the last move."""
        label, moves = _("Reviewing the game…"), self._reviewer.rated[::-1]
        values = [for_white(move.before, move.side) for move in moves]
        values.append(for_white(moves[-1].after, moves[-1].side) if moves else 0.5)
        return (
            h("h2", label),
            _graph(values, moves, total, None, self._analysis.go_to_ply, "growing-graph"),
            h("progress", value=done, max=total, aria_label=label),
            button(_("Cancel"), self._reviewer.cancel),
        )

    def _offer(self, label: str) -> Child:
        end, start, obstacle = self._analysis.pdn.end, self._reviewer.start, ""
        if self._fair_play.bars(end):
            obstacle = _("This position is being played in your room, so the engine is off.")
        elif not end.ply:
            obstacle = _("There is nothing to review yet. Make some moves, or open a game.")
        elif end.ply > MOST_PLIES:
            obstacle = _("Only games of up to {count} moves can be reviewed.")
        text = _("The coach rates every move, and explains where the game turned.")
        return (
            h("p.hint", obstacle.format(count=MOST_PLIES // 2) or text),
            self._reviewer.failed and h("p.refusal", _("The computer has stopped"), role="alert"),
            button(label, start, kind="primary", image="i-chart-spline", disabled=bool(obstacle)),
        )

    def _side_question(self, review: Review) -> Html:
        record, side = self._analysis.pdn, self._analysis.saved.player
        options = {each: _player(record, each) if each else _("Neither") for each in (*Color, None)}
        hint = _(
            "Its blunders and missed shots come back as puzzles, where one move is clearly best."
        )
        if side:
            count = sum(makes_a_puzzle(move) for move in review.moves if move.side is side)
            kept = _("Positions from this game in My mistakes: {count}").format(count=count)
            hint = kept if count else f"{kept}. {hint}"
        question = _("Which side did you play?")
        return h("div.sides", choices(question, self._reviewer.claim, options, side, hint=hint))

    def _turning_point(self, node: Node, rated: Assessment) -> Html:
        return h(
            "button.entry",
            h("strong", numbered(self._analysis.pdn, node), coach_words.rating_mark(rated.rating)),
            h("span", as_comment(rated)),
            on_click=partial(self._go_to_turn, rated.ply),
            aria_current=node is self._analysis.node,
        )


def _graph(
    values: Sequence[float],
    moves: Sequence[Assessment],
    plies: int,
    shown_ply: int | None,
    go: Callable[[int], None],
    element_id: str,
) -> Html:
    """White's chances. `values` and `moves` may cover only the last of the game's `plies`."""
    step, first = (_WIDTH - 2 * _MARGIN) / plies, plies - len(moves)
    points = {
        ply: (
            round(_MARGIN + ply * step, 1),
            round(_MARGIN + (1 - value) * (_HEIGHT - 2 * _MARGIN), 1),
        )
        for ply, value in enumerate(values, first)
    }
    left = points[first][0] if first else 0
    corners = [(left, _HEIGHT), (left, points[first][1]), *points.values()]
    corners += [(_WIDTH, points[plies][1]), (_WIDTH, _HEIGHT)]
    dots = [
        h(
            f"circle.{assessment.rating.value}",
            cx=points[assessment.ply][0],
            cy=points[assessment.ply][1],
            r=3.5,
        )
        for assessment in moves
        if assessment.rating.is_error
    ]
    columns = [
        h("rect", x=x - step / 2, width=step, height=_HEIGHT, on_click=partial(go, ply))
        for ply, (x, _y) in points.items()
    ]
    return h(
        "svg.graph",
        h("polygon", points=" ".join(f"{x},{y}" for x, y in corners)),
        left > 0 and h("path.pending", d=f"M0 0H{left}V{_HEIGHT}H0"),
        h("path.level", d=f"M0 {_HEIGHT / 2}h{_WIDTH}"),
        shown_ply is not None and h("path.now", d=f"M{points[shown_ply][0]} 0v{_HEIGHT}"),
        dots,
        columns,
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=_("White's chances, move by move"),
        id=element_id,
    )


def _accuracy(analysis: Analysis, review: Review) -> Html:
    faults = (Rating.INACCURACY, Rating.MISTAKE, Rating.BLUNDER)
    heads = (_("Accuracy"), *map(coach_words.rating_mark, faults))

    def row(side: Color, accuracy: float | None) -> Html:
        ratings = [assessment.rating for assessment in review.moves if assessment.side is side]
        return h(
            "tr",
            h("th", h("div", disc(side), h("bdi", _player(analysis.pdn, side))), scope="row"),
            h("td", h("strong", "—" if accuracy is None else f"{accuracy:.0f}%")),
            [h("td", ratings.count(fault)) for fault in faults],
        )

    return h(
        "table.results",
        h("tr", h("td"), [h("th", head, scope="col") for head in heads]),
        row(Color.WHITE, review.white_accuracy),
        row(Color.BLACK, review.black_accuracy),
        id="accuracy",
    )


def _retry_links(analysis: Analysis, review: Review) -> Child:
    labels = {Color.WHITE: _("Retry White's mistakes"), Color.BLACK: _("Retry Black's mistakes")}
    if analysis.saved.player:
        labels = {analysis.saved.player: _("Retry your mistakes")}
    address = partial(AppRoute.RETRY.address, game=analysis.saved.id)
    return [
        link(label, address(side=side.value), image="i-rotate-ccw")
        for side, label in labels.items()
        if review.mistakes(side)
    ]
