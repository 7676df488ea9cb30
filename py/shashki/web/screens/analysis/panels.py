"""The analysis board's status line and its rows of controls."""

from __future__ import annotations

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.evaluation import Evaluation
from shashki.app.jobs.analysis import Finding
from shashki.coach import Assessment, opening_of
from shashki.notation.commands import words_of
from shashki.rules import RUSSIAN, Game
from shashki.store.records.games.record import GameEnd
from shashki.web.board.pen import Pen
from shashki.web.screens.analysis import opinion, review
from shashki.web.screens.coach import words as coach_words
from shashki.web.ui import words
from shashki.web.ui.html import Child, Html, h
from shashki.web.ui.i18n import _, ngettext, pgettext
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.opening_names import opening_name
from shashki.web.ui.widgets import action, button, link

#: A game is no longer in its opening this many plies after the named position.
_PLIES_OF_AN_OPENING = 16


def position_status(
    analysis: Analysis, finding: Finding | None, assessment: Assessment | None, *, showing: bool
) -> Child:
    game = analysis.game
    if analysis.can_undo:
        return status(_("The moves were deleted")), button(_("Bring back"), "undo")
    if assessment and (assessment.praise or coach_words.better(assessment)):
        return _assessment(assessment, showing=showing)
    if game.outcome:
        return result_status(GameEnd(game.outcome.reason, game.outcome.winner), game, None)
    to_move, verdict = words.to_move(game.position.turn), opinion.verdict(finding)
    if verdict and finding:
        source = finding.verdict is not None and _("Exact, by the endgame tables.")
        return status(verdict, (f"{to_move}. ", source), _time_to_win(game, finding))
    about = words.variant(game.variant) if game.variant is not RUSSIAN else ""
    if (opening := opening_of(game)) and game.ply <= len(opening.moves) + _PLIES_OF_AN_OPENING:
        about = opening_name(opening)
    return status(to_move, about, words.countdown(game))


def _time_to_win(game: Game, finding: Finding) -> str:
    """Beside a proven win, the draw count is told as the time that there is for it."""
    countdown = words.countdown(game)
    if finding.verdict == 0 or not countdown or game.repetitions > 1:
        return countdown
    moves = (game.countdowns[0].plies_left + 1) // 2
    return ngettext(
        "Without progress, the rules make it a draw after {count} more move.",
        "Without progress, the rules make it a draw after {count} more moves.",
        moves,
    ).format(count=moves)


def glance(analysis: Analysis, best: Child) -> Html:
    """On a phone, what would otherwise be out of sight below the board."""
    node = analysis.node
    text = " ".join(filter(None, map(words_of, (node.lead_in, node.comment))))
    return h("div.glance", best, text and h("p.comment", text, tabindex=0), id="glance")


def drawing(pen: Pen) -> Child:
    advice = _("Tap two squares for an arrow, or one twice for a ring.")
    done = button(_("Done"), "pen", kind="primary")
    return h("div.message", h("p", advice), h("div.row", pen.tools(), done))


def _assessment(assessment: Assessment, *, showing: bool) -> Child:
    steps: Child = (
        bool(assessment.refutation) and button(_("Show me"), "show", "refutation", image="i-eye"),
        button(
            _("Show the line") if assessment.praise else _("Best move"),
            "show",
            "best",
            image="i-star",
        ),
        showing and button(_("Back to the game"), "stop_showing", kind="primary"),
    )
    return status(
        review.headline(assessment),
        coach_words.explanation(assessment),
        tone=coach_words.tone(assessment.rating),
    ), h("div.row.replays", steps)


def actions(query: str, *, can_play: bool) -> Child:
    """`query` names the position on the board."""
    play = pgettext("from this position", "Play from here")
    return (
        action(pgettext("analysis", "New"), "ask_new", "i-plus"),
        action(_("Open"), "ask_open", "i-folder-open"),
        link(_("Set up"), f"#/analysis/edit{query}", kind="stacked", image="i-pencil"),
        link(play, f"#/play/computer{query}&new", kind="stacked", image="i-cpu")
        if can_play
        else action(play, "", "i-cpu", enabled=False),
        action(pgettext("analysis", "Share"), "ask_share", "i-share-2"),
    )


def tabs(chosen: str, *, ending: bool) -> Html:
    """In an `ending` that the tables hold, they take the place of the openings."""
    known = pgettext("tab", "Ending") if ending else _("Openings")
    names = {
        "moves": _("Moves"),
        "review": _("Review"),
        "openings": known,
        "explorer": pgettext("tab", "Explorer"),
    }
    return h(
        "div.tabs",
        [
            button(label, "tab", name, kind="quiet", aria_pressed=str(name == chosen).lower())
            for name, label in names.items()
        ],
    )


def engine_switch(*, on: bool) -> Html:
    image = "i-toggle-right" if on else "i-toggle-left"
    return button(_("Engine"), "engine", kind="quiet", image=image, aria_pressed=str(on).lower())


def engine_state(evaluation: Evaluation, finding: Finding | None, *, paused: bool) -> Html:
    text, step = "", ""
    if paused:
        text = _("Reviewing the game…")
    elif evaluation.failed:
        text, step = _("The computer has stopped"), _("Try again")
    elif not (finding and finding.lines):
        text = _("The computer is thinking…")
    elif not opinion.verdict(finding):
        text = _("Depth {depth}").format(depth=finding.depth) + "…" * evaluation.thinking
        step = "" if evaluation.thinking else _("Go deeper")
    return h(
        "div.depth",
        h("span.hint", text),
        step and button(step, "deeper", kind="quiet"),
        id="depth",
        data_depth=finding.depth if finding else None,
    )


def barred() -> Html:
    return h(
        "p.hint.barred", _("This position is being played in your room, so the engine is off.")
    )


def move_tools(analysis: Analysis) -> Html:
    def tool(label: str, name: str, image: str, *, enabled: bool = True) -> Html:
        return button(label, name, kind="quiet.stacked", image=image, disabled=not enabled)

    promote = _("Move up") if analysis.fixed else _("Make main line")
    return h(
        "div.tools.edits",
        tool(_("Comment"), "ask_comment", "i-message-square"),
        tool(promote, "promote", "i-arrow-up-to-line", enabled=analysis.can_promote),
        tool(_("Delete from here"), "delete", "i-trash-2", enabled=bool(analysis.node.parent)),
    )
