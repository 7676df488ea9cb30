"""The coach's positional reasons, its plans and its praise for a beginner, put into words."""

from __future__ import annotations

from shashki.coach import Aim, Explanation, Flaw, Hint, Merit, Plan
from shashki.rules import Color
from shashki.web.ui.i18n import _, ngettext, pgettext

#: A longer line is left to the board.
_LONGEST_WRITTEN = 5


def side_name(side: Color) -> str:
    white, black = pgettext("in a sentence", "White"), pgettext("in a sentence", "Black")
    return white if side is Color.WHITE else black


def flaw(which: Flaw) -> str:
    return {
        Flaw.FORCED_LOSS: _("a forced loss"),
        Flaw.WIN_LET_GO: _("a forced win missed"),
        Flaw.SLOW_LOSS: _("a piece is lost later"),
        Flaw.NOT_WON_BACK: _("a piece not won back"),
        Flaw.LOSES_MORE: _("too much is given up"),
        Flaw.TEMPO: _("running out of moves"),
        Flaw.BIND: _("a bind"),
        Flaw.OPPOSITION: _("the opposition lost"),
        Flaw.BACK_ROW: _("the back row weakened"),
        Flaw.EDGE: _("a man on the edge"),
        Flaw.CENTRE: _("the centre given up"),
        Flaw.CENTRE_MISSED: _("the centre not taken"),
        Flaw.DEVELOPMENT: _("a man left idle"),
        Flaw.UNSUPPORTED: _("a man without support"),
        Flaw.FLANK: _("a weak flank"),
        Flaw.OUTPOST: _("a man let in"),
        Flaw.STAKE: _("a stake allowed"),
        Flaw.CENTRE_TAKEN: _("the other side let into the centre"),
        Flaw.EXCHANGE_MISSED: _("an exchange missed"),
        Flaw.BAD_EXCHANGE: _("a poor exchange"),
        Flaw.MADE_TO_TAKE: _("being made to take"),
        Flaw.GIVEN_TOO_SOON: _("a piece given too soon"),
        Flaw.KEPT: _("a piece kept too long"),
        Flaw.WRONG_GIFT: _("a piece given the wrong way"),
    }[which]


def explained(side: Color, move: str, why: Explanation) -> str:
    """It names neither the best move nor its line."""
    if len(why.moves) <= _LONGEST_WRITTEN:
        lead = _("After {moves}").format(moves=" ".join(why.moves))
    else:
        lead = _("In the line after {move}").format(move=move)
    return _fact(why).format(
        lead=lead,
        move=move,
        mover=side_name(side),
        other=side_name(side.other),
        squares=", ".join(why.squares),
        count=why.count,
    )


def _fact(why: Explanation) -> str:
    count = why.count
    return {
        Flaw.FORCED_LOSS: _("After {move} {other} wins by force."),
        Flaw.WIN_LET_GO: _("There was a move with which {mover} wins by force."),
        Flaw.SLOW_LOSS: ngettext(
            "{lead} {other} wins {count} piece.", "{lead} {other} wins {count} pieces.", count
        ),
        Flaw.NOT_WON_BACK: _("{lead} {mover} does not win back what is taken."),
        Flaw.LOSES_MORE: ngettext(
            "{lead} {mover} loses {count} piece, which is more than need be.",
            "{lead} {mover} loses {count} pieces, which is more than need be.",
            count,
        ),
        Flaw.TEMPO: _("{lead} {mover} runs out of moves, and has to give up a piece."),
        Flaw.BIND: _("{lead} {mover} is caught in a bind, and it costs a piece."),
        Flaw.OPPOSITION: _("{lead} {other} has the opposition."),
        Flaw.BACK_ROW: _("{lead} the back row has no guard on {squares}."),
        Flaw.EDGE: _("{lead} the man on {squares} stands on the edge, away from the play."),
        Flaw.CENTRE: _("{lead} {mover} no longer holds {squares} in the centre."),
        Flaw.CENTRE_MISSED: _("{lead} the centre square {squares} is left empty."),
        Flaw.DEVELOPMENT: _("{lead} the man on {squares} is still out of play."),
        Flaw.UNSUPPORTED: _("{lead} the man on {squares} has gone ahead with no man behind it."),
        Flaw.FLANK: _("{lead} {other} has more men on one flank: {squares}."),
        Flaw.OUTPOST: _("{lead} {other} gets a man near to crowning: {squares}."),
        Flaw.STAKE: _("{lead} {other} plants a stake on {squares}."),
        Flaw.CENTRE_TAKEN: _("{lead} {other} takes {squares} in the centre."),
        Flaw.EXCHANGE_MISSED: _("{lead} {other} keeps the strong man on {squares}."),
        Flaw.BAD_EXCHANGE: _("{lead} the exchange leaves {mover} without the man on {squares}."),
        Flaw.MADE_TO_TAKE: _("{lead} {mover} has had to take, and that helps the other side."),
        Flaw.GIVEN_TOO_SOON: _(
            "{lead} {mover} has given too soon: with fewer men, the waiting moves run out first."
        ),
        Flaw.KEPT: _("{lead} {mover} still has the man on {squares}, and it is a burden."),
        Flaw.WRONG_GIFT: _(
            "{lead} a piece is gone, but that draws the other side's man to {squares},"
            " just where it wants to be."
        ),
    }[why.flaw]


def achieved(side: Color, plan: Plan) -> str:
    """What a move's line does, as a clause: "White takes d4 in the centre". May be empty."""
    text = {
        Aim.WINS_BACK: _("{mover} wins the piece back"),
        Aim.OPPOSITION: _("{mover} gets the opposition"),
        Aim.CROWNS: _("{mover} gets a king on {squares}"),
        Aim.SAVES: _("{mover} meets the threat to {squares}"),
        Aim.ATTACKS: _("{mover} attacks the piece on {squares}"),
        Aim.EXCHANGES: _("{mover} exchanges, and is rid of the man on {squares}"),
        Aim.TRADES: _("{mover} exchanges, and gets a man to {squares}"),
        Aim.STAKE: _("{mover} plants a stake on {squares}"),
        Aim.CENTRE: _("{mover} takes {squares} in the centre"),
        Aim.DEVELOPS: _("{mover} brings the man from {squares} into play"),
        Aim.SUPPORTS: _("{mover} backs up the man on {squares}"),
        Aim.KEEPS: _("{mover} keeps a man on {squares}"),
        Aim.BRINGS: _("{mover} goes on to bring a man to {squares}"),
        Aim.DENIES: _("{mover} keeps the other side off {squares}"),
        Aim.GIVES: _("{mover} gives a piece away in time"),
        Aim.DRAWS: _("{mover} gives a piece, and draws the other side's man to {squares}"),
        Aim.AVOIDS_TAKING: _("{mover} has less to take"),
        Aim.MOVES: "",
    }[plan.aim]
    return text.format(mover=side_name(side), squares=", ".join(plan.squares))


def advice(hint: Hint) -> str:
    """The plan of a quiet position, without its first move."""
    plan = hint.plan or Plan(Aim.MOVES, (hint.move,))
    text = {
        Aim.CROWNS: _("The plan: go for a king."),
        Aim.SAVES: _("The plan: see to your piece on {squares}, which can be taken."),
        Aim.ATTACKS: _("The plan: attack the piece on {squares}."),
        Aim.EXCHANGES: _("The plan: exchange off the man on {squares}."),
        Aim.TRADES: _("The plan: make an exchange that brings your man to {squares}."),
        Aim.STAKE: _("The plan: plant a stake on {squares}."),
        Aim.CENTRE: _("The plan: take {squares} in the centre."),
        Aim.DEVELOPS: _("The plan: bring a man from the side into play."),
        Aim.SUPPORTS: _("The plan: back up your man on {squares}."),
        Aim.BRINGS: _("The plan: bring a man to {squares}."),
        Aim.DRAWS: _("The plan: give a piece so that your opponent's man lands on {squares}."),
    }.get(plan.aim)
    if text:
        return text.format(squares=", ".join(plan.squares))
    if len(plan.moves) > 2:
        return _("The plan: make a move now, and follow it with {move}.").format(move=plan.moves[2])
    return _("The plan: bring a piece to {square}.").format(square=hint.move.rpartition("-")[2])


def merit(which: Merit) -> str:
    return {
        Merit.WINS_MATERIAL: _("You took more than you gave!"),
        Merit.CROWNS: _("You have a king!"),
        Merit.SAVES: _("You saw the threat!"),
        Merit.CENTRE: _("Good: a man in the centre."),
    }[which]
