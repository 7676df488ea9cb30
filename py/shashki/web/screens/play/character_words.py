"""What is said of each opponent, and what it says."""

from __future__ import annotations

from shashki.app.play.reactions import Occasion, Remark
from shashki.characters import CHARACTERS
from shashki.openings import OPENINGS
from shashki.store.records.games.record import MATCHED
from shashki.web.ui.i18n import _
from shashki.web.ui.opening_names import opening_name


def character(level: str) -> str:
    """Its style, and how well it plays."""
    return {
        "rung-1": _("Runs about with one man, and hardly looks at the board."),
        "rung-2": _("Curls up behind the back row. Often moves without thinking."),
        "rung-3": _("Bounds off to one side, and is now and then too hasty."),
        "novice": _("Hugs the edges. A novice, who sleeps through simple shots."),
        "rung-5": _("Keeps attacking your men. Sees only short combinations."),
        "amateur": _("Loves exchanges. A steady amateur: you will need a plan."),
        "rung-7": _("Sets traps. Look twice at the obvious move."),
        "strong": _("Keeps the pack close together. A strong player."),
        "rung-9": _("Swoops on the centre, and sees far."),
        "master": _("Avoids early exchanges. A master, at full strength."),
        MATCHED: _("Grows stronger when you win, and gentler when you lose."),
    }[level]


def favourite_openings(level: str) -> str:
    ids = CHARACTERS[level].openings if level in CHARACTERS else ()
    names = ", ".join(opening_name(each) for each in OPENINGS if each.id in ids)
    return names and _("Favourite openings: {names}.").format(names=names)


def remark(said: Remark) -> str:
    """Each must fit two short lines beside a name. None has a gender, since the Fox is a she."""
    if said.opening:
        return _("{opening}: my favourite!").format(opening=opening_name(said.opening))
    ways = {
        Occasion.START: (_("Have a good game!"), _("Good to see you!")),
        Occasion.FELL_FOR_SHOT: (_("What a shot!"), _("Beautifully done!")),
        Occasion.LOST_PIECE: (_("Well spotted!"), _("You have a sharp eye!")),
        Occasion.WON_PIECE: (_("It happens to everybody."), _("Keep your chin up!")),
        Occasion.PLAYER_CROWNED: (_("A king! Well done."), _("Another king!")),
        Occasion.WON: (_("Thank you! Another game?"),),
        Occasion.LOST: (_("Congratulations!"),),
        Occasion.RESIGNED: (_("I resign. Well played!"),),
        Occasion.DRAWN: (_("Thank you for the game!"),),
    }[said.occasion]
    return ways[said.wording]
