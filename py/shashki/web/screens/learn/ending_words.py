"""What is said during an ending against the tables."""

from __future__ import annotations

from shashki.app.drill.drill import Stage
from shashki.app.drill.ending_drill import MOVES_TO_HOLD, EndingDrill
from shashki.store.records.games.record import GameEnd
from shashki.web.ui import words
from shashki.web.ui.celebration import success
from shashki.web.ui.html import Html
from shashki.web.ui.i18n import _, ngettext
from shashki.web.ui.layout import status


def ending_status(drill: EndingDrill, task: str, hint: str = "") -> Html:
    game, outcome = drill.game, drill.game.outcome
    ended = words.ending(GameEnd(outcome.reason, outcome.winner), game) if outcome else ""
    if drill.stage is Stage.SOLVED:
        headline = _("You won!") if drill.result > 0 else _("You held the draw!")
        return success(headline, ended)
    if drill.stage is Stage.WRONG:
        headline = _("That lets the win go") if drill.must_win else _("That lets the draw go")
        return status(headline, ended or _verdict(drill), tone="bad")
    if drill.stage is Stage.STOPPED:
        cause = _("A file could not be downloaded. Check the connection and try again.")
        return status(_("The computer has stopped"), cause, tone="bad")
    if drill.stage is Stage.WAITING:
        return status(_("The computer is thinking…"), tone="busy")
    if not game.ply:
        return status(words.to_move(game.position.turn), task, hint)
    # The task speaks of the first position, so it is not repeated.
    reply = _("The reply was {move}.").format(move=game.moves[-1])
    return status(_on_course(drill), hint or reply, drill.must_win and words.countdown(game))


def _verdict(drill: EndingDrill) -> str:
    text = _("After {reply} it is a draw.") if drill.result == 0 else _("After {reply} you lose.")
    return text.format(reply=drill.reply)


def _on_course(drill: EndingDrill) -> str:
    if drill.result > 0 and (count := drill.moves_to_end):
        text = ngettext("You can win in {count} move", "You can win in {count} moves", count)
    elif not drill.must_win:
        by_rule = (drill.game.countdowns[0].plies_left + 1) // 2
        count = min(MOVES_TO_HOLD - drill.game.ply // 2, by_rule)
        text = ngettext("Hold for {count} more move", "Hold for {count} more moves", count)
    else:
        return _("Your move")
    return text.format(count=count)
