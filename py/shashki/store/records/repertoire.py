"""The lines that the player has marked as their own."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256

from shashki.rules import Color
from shashki.serialise import to_json
from shashki.store.core.kind import Format, Kind
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.progress import Scheduled, last_tried


@dataclass(frozen=True)
class RepertoireLine(Scheduled):
    side: Color
    #: It ends with a move of that side's.
    moves: GameMoves

    @property
    def key(self) -> str:
        """Its id, the same on every device."""
        moves = self.moves
        facts = to_json([self.side, moves.variant, moves.fen, moves.texts])
        return sha256(facts.encode()).hexdigest()[:16]


def _check(line: RepertoireLine) -> None:
    game = line.moves.game
    if not game.ply or game.position.turn is line.side:
        raise ValueError("the line does not end with a move of its side")


REPERTOIRE = Kind[RepertoireLine]("repertoire/", Format(RepertoireLine), last_tried, _check)
