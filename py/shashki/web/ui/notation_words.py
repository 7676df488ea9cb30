"""Notation in words: why a text could not be read, and a position as a list of pieces."""

from __future__ import annotations

from shashki.notation import Cause, NotationError
from shashki.rules import Position, Variant
from shashki.web.ui import words
from shashki.web.ui.i18n import _, ngettext


def _causes() -> dict[Cause, str]:
    return {
        "not-a-fen": _("“{text}” is not a position. One looks like W:Wa1,Kc3:Bb8,d6."),
        "one-side": _("Only one side's pieces are listed: {text}. Add the other side's."),
        "unknown-word": _("“{text}” is neither a square nor a kind of piece."),
        "wrong-count": _("The number in brackets is not that of the pieces listed: {text}"),
        "no-such-square": _("{text}: this board has no such dark square."),
        "square-twice": _("The square {text} is named twice."),
        "man-on-crowning-row": _(
            "The man on {text} stands on its crowning row: it must be a king."
        ),
        "too-many-pieces": _("One side has more pieces than a game starts with."),
        "empty-board": _("There is no piece on the board."),
        "not-a-move": _("“{text}” is not a move. Write the two squares with a dash between them."),
        "ambiguous-move": _("{text} could be more than one move."),
        "game-over": _("{text} comes after the game has ended."),
        "no-piece": _("{text}: the side to move has no piece on that square."),
        "must-capture": _("{text} is not allowed, because capturing is compulsory."),
        "must-take-most": _("{text} takes too few pieces. The number to take is {count}."),
        "unfinished-capture": _("{text} stops before the capture is finished."),
        "nothing-to-capture": _("{text}: there is nothing to capture."),
        "no-such-move": _("{text} is not a legal move here."),
        "unknown-game-type": _("This kind of draughts is not played here: {text}."),
        "damaged-tag": _("A tag is damaged: {text}"),
        "unclosed-comment": _("A comment is never closed."),
        "unclosed-variation": _("A variation is never closed."),
        "stray-bracket": _("A bracket is out of place."),
        "nested-too-deep": _("Variations are nested too deeply. The limit is {count}."),
        "game-too-long": _("The game is too long. The limit is {count} moves with all variations."),
        "file-too-large": _("The file is larger than 128 MB. Split it into smaller ones."),
        "not-text": _("This is not a text file."),
        "no-chardet": _("This file's encoding needs a download. Connect, and try again."),
        "unreadable-file": _("The file could not be read. Save it on this device and try again."),
        "no-games": _("No game was found in this text."),
    }


def explain(error: NotationError) -> str:
    text = _causes()[error.cause].format(text=error.text, count=error.count)
    if (error.cause, error.text) == ("game-too-long", "plies"):
        text = _("The game is too long. The limit is {count} moves by each side.")
        text = text.format(count=error.count // 2)
    elif (error.cause, error.text) == ("game-too-long", "notes"):
        text = _("The game is too long. The limit is {count} moves and notes.")
        text = text.format(count=error.count)
    elif (error.cause, error.text) == ("game-too-long", "characters"):
        text = _("The game is too long. The limit is {count} KB of text.")
        text = text.format(count=error.count // 1024)
    if error.candidates:
        text += " " + _("Possible: {moves}.").format(moves=", ".join(error.candidates[:6]))
    if error.move_number:
        text = _("Move {number}.").format(number=error.move_number) + f" {text}"
    return text


def guessed(variant: Variant, count: int) -> str:
    return ngettext(
        "{count} game does not say what its rules are, and was read as: {variant}.",
        "{count} games do not say what their rules are, and were read as: {variant}.",
        count,
    ).format(count=count, variant=words.variant(variant))


def piece_list(position: Position) -> str:
    """The position as a book gives it. `parse_fen` reads it in every language."""
    board, sides = position.variant.board, []
    for text, pieces in (
        (_("White: {pieces}"), position.white),
        (_("Black: {pieces}"), position.black),
    ):
        kings = [_("king {square}").format(square=s) for s in board.names(pieces & position.kings)]
        listed = ", ".join((*kings, *board.names(pieces & ~position.kings)))
        sides.append(text.format(pieces=f"{listed} ({pieces.bit_count()})".lstrip()))
    return f"{'; '.join(sides)}. {words.to_move(position.turn)}."
