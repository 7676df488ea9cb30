"""Turns the coach's verdicts on the player's moves into private puzzles."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from dataclasses import replace

from shashki.coach import Assessment, Motif, Rating
from shashki.learn.schedule import Card
from shashki.rules import Variant
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.progress import MISTAKES, Mistake


def makes_a_puzzle(assessment: Assessment) -> bool:
    """A blunder; or a mistake that misses a shot or leaves a piece to be taken."""
    plain = {Motif.MISSED_SHOT, Motif.HANGING_PIECE}.intersection(assessment.motifs)
    return assessment.rating is Rating.BLUNDER or (assessment.rating.is_error and bool(plain))


def _puzzles(variant: Variant, moves: Iterable[Assessment]) -> dict[str, Assessment]:
    wanted = filter(makes_a_puzzle, moves)
    return {f"own-{zlib.crc32(f'{variant.name} {m.best.fen}'.encode()):08x}": m for m in wanted}


async def keep_mistakes(
    store: Store, variant: Variant, moves: Iterable[Assessment], made: int
) -> None:
    """Each is due at once. So is a kept one that was `made` again since it was last practised."""
    await (mistakes := store[MISTAKES]).load()
    for name, move in _puzzles(variant, moves).items():
        if not (kept := mistakes.values.get(name)):
            best = move.best
            mistakes.update(name, Mistake(variant, best.fen, best.moves, move.move, due=now()))
        elif 0 < kept.updated <= made and not kept.card.is_due(now()):
            again = replace(kept, played=move.move)
            mistakes.update(name, again.after_try(Card(0, now()), max(now(), made + 1)))


async def drop_mistakes(store: Store, variant: Variant, moves: Iterable[Assessment]) -> None:
    """For moves that turn out to be somebody else's. One that has been practised stays."""
    await (mistakes := store[MISTAKES]).load()
    for name, move in _puzzles(variant, moves).items():
        if (kept := mistakes.values.get(name)) and kept.played == move.move and not kept.updated:
            mistakes.update(name, None)
