"""Turns the coach's verdicts on the player's moves into private puzzles."""

from __future__ import annotations

import zlib
from collections.abc import Iterable

from shashki.app.learn.items import Mistake
from shashki.app.learn.progress import Progress
from shashki.coach import Assessment, Motif, Rating
from shashki.learn.schedule import Card
from shashki.rules import Color, Variant
from shashki.store.game import now


def makes_a_puzzle(assessment: Assessment) -> bool:
    """A blunder or a missed shot that has one clear answer."""
    return assessment.clear and (
        assessment.rating is Rating.BLUNDER or Motif.MISSED_SHOT in assessment.motifs
    )


def keep_mistakes(
    progress: Progress, variant: Variant, moves: Iterable[Assessment], side: Color | None = None
) -> None:
    """Keep each move that makes a puzzle: of one side, or of both.

    It is due at once. One that is kept already stays as it is, so a game can be reviewed twice.
    """
    for assessment in moves:
        if makes_a_puzzle(assessment) and side in (None, assessment.side):
            fen = assessment.best.fen
            mistake = Mistake(
                variant.name, fen, assessment.best.moves, assessment.move, Card(0, now())
            )
            name = f"own-{zlib.crc32(f'{variant.name} {fen}'.encode()):08x}"
            progress.change("mistake", mistake, lambda kept: kept, name)
