"""A reviewed game's story, in three sentences."""

from __future__ import annotations

from shashki.app.coach.training import training_for
from shashki.coach import Flaw, Motif
from shashki.coach.story import Heading, Story
from shashki.rules import Color
from shashki.web.screens.coach import words as coach_words
from shashki.web.screens.coach.reasons import side_name
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _
from shashki.web.ui.opening_names import opening_name


def told(story: Story, turn: str, *, club: bool) -> tuple[str, str, Child]:
    """`turn` is the story's move, with its number."""
    return _opening(story), _turn(story, turn), _practice(story, club=club)


def _opening(story: Story) -> str:
    ahead = side_name(story.ahead) if story.ahead else ""
    if not story.has_opening:
        text = _("At the start {side} stood better.") if ahead else _("The start was level.")
    elif story.opening and ahead:
        text = _("The opening was {name}, and {side} came out of it better.")
    elif story.opening:
        text = _("The opening was {name}, and it left the game level.")
    else:
        text = _("After the opening {side} stood better.") if ahead else _("The opening was level.")
    return text.format(side=ahead, name=story.opening and opening_name(story.opening))


def _turn(story: Story, move: str) -> str:
    if not story.turn:
        return _("No single move turned this game.")
    reason = story.turn.reason
    move += f" ({coach_words.reason_name(reason)})" if reason else ""
    text = (
        _("The game was decided by {move}.")
        if story.decided
        else _("The turning point was {move}.")
    )
    return text.format(move=move)


def _practice(story: Story, *, club: bool) -> Child:
    if not story.practise:
        text = {
            Color.WHITE: _("The coach found no fault in White's play."),
            Color.BLACK: _("The coach found no fault in Black's play."),
            None: _("The coach found no fault in either side's play."),
        }
        return text[story.learner]
    lead = {
        Color.WHITE: _("For White to work on:"),
        Color.BLACK: _("For Black to work on:"),
        None: _("To work on:"),
    }
    address = training_for(story.practise, club=club)
    return lead[story.learner], " ", h("a", _subject(story.practise), href=address), "."


def _subject(heading: Heading) -> str:
    if isinstance(heading, Motif | Flaw):
        return coach_words.reason_name(heading)
    return {
        "opening": _("the opening"),
        "middlegame": _("the middle game"),
        "ending": _("the ending"),
    }[heading]
