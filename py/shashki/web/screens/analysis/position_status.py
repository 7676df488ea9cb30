"""The status line of the analysis board."""

from __future__ import annotations

from shashki.app.jobs.analysis import Finding
from shashki.coach import opening_of
from shashki.rules import RUSSIAN, Game
from shashki.store.records.games.record import GameEnd
from shashki.web.screens.analysis.engine_panel import verdict_words
from shashki.web.ui import words
from shashki.web.ui.html import Child
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.layout import result_status, status
from shashki.web.ui.opening_names import opening_name

#: A game is no longer in its opening this many plies after the named position.
_PLIES_OF_AN_OPENING = 16


def position_status(game: Game, finding: Finding | None, *, table_missing: bool) -> Child:
    if game.outcome:
        return result_status(GameEnd(game.outcome.reason, game.outcome.winner), game, None)
    to_move, verdict = words.to_move(game.position.turn), verdict_words(finding)
    if verdict and finding:
        source = finding.verdict is not None and _("Exact, by the endgame tables.")
        return status(verdict, (f"{to_move}. ", source), _time_to_win(game, finding))
    if finding and finding.lacks_table and table_missing:
        why = _(
            "Until it comes, the figures are only estimates. It is fetched once you are online."
        )
        headline = _("This ending's table is not on this device")
        return status(headline, f"{why} {to_move}.", words.countdown(game), tone="warning")
    if finding and finding.lacks_table:
        return status(to_move, _("Fetching this ending's table…"), words.countdown(game))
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
