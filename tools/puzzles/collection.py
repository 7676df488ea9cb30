"""The puzzles mined so far: what is still wanted, what would be a repeat, and the file."""

from __future__ import annotations

import json
from base64 import b32encode
from collections import Counter
from collections.abc import Container, Hashable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from shashki.coach import themes
from shashki.notation import parse_fen, parse_move, write_fen
from shashki.rules import RUSSIAN, Color, Move, Position
from tools.puzzles.difficulty import rating
from tools.puzzles.path import starter_path

FILE = Path(__file__).parents[2] / "puzzles.json"

#: How many puzzles each shelf takes. A puzzle goes by its rarest theme and the solver's moves.
SHELVES = {
    "turkish-strike": 24,
    "shut-in": 40,
    "king-trap": 110,
    "endgame": 90,
    "one capture": 60,
    "capture first": 80,
    "breakthrough 2": 30,
    "breakthrough 3+": 45,
    "win-piece 2": 100,
    "win-piece 3+": 60,
    "shot 2": 300,
    "shot 3": 130,
    "shot 4": 26,
    "shot 5+": 5,
}


def shelf_of(names: Sequence[str], line: Sequence[Move]) -> str:
    moves = len(line[::2])
    if "turkish-strike" in names:
        return "turkish-strike"
    if "shut-in" in names and (moves > 1 or not line[0].captured):
        return "shut-in"
    if line[0].captured:
        return "capture first" if moves > 1 else "one capture"
    if scarce := [name for name in ("king-trap", "endgame") if name in names]:
        return scarce[0]
    if "shot" in names:
        return f"shot {moves}" if moves < 5 else "shot 5+"
    theme = "win-piece" if "win-piece" in names else "breakthrough"
    return f"{theme} 2" if moves < 3 else f"{theme} 3+"


def marks(position: Position, line: Sequence[Move]) -> set[Hashable]:
    """What no two puzzles may share, whichever colour solves.

    That is a position with the solver to move, the solver's moves, or the finishing three plies.
    """
    squares = RUSSIAN.board.numbered
    turned = squares if position.turn is Color.WHITE else squares[::-1]
    seen = dict(zip(squares, turned, strict=True))
    moves = [(seen[m.start], seen[m.end], frozenset(seen[s] for s in m.captured)) for m in line]
    found: set[Hashable] = {("solver", *moves[::2]), ("finish", *moves[-3:])}
    solver = position.turn
    for move in line:
        if position.turn is solver:
            pieces = position.pieces().items()
            found.add(frozenset((seen[s], p.color is solver, p.is_king) for s, p in pieces))
        position = position.play(move)
    return found


def replay(entry: dict[str, Any]) -> tuple[Position, list[Move]]:
    start = position = parse_fen(entry["fen"])
    line = []
    for text in entry["line"]:
        line.append(parse_move(text, position))
        position = position.play(line[-1])
    return start, line


class Collection:
    """The file is also the miner's state, so a run that is stopped carries on where it was."""

    def __init__(self, file: Path = FILE) -> None:
        self._file = file
        stored = json.loads(file.read_text()) if file.exists() else {}
        #: How many games have been mined.
        self.games: int = stored.get("games", 0)
        self._path: list[str] = stored.get("path", [])
        self.entries: list[dict[str, Any]] = []
        self.shelves = Counter[str]()
        self._marks: set[Hashable] = set()
        for entry in stored.get("puzzles", ()):
            self.add(*replay(entry))

    def is_full(self, shelf: str) -> bool:
        return self.shelves[shelf] >= SHELVES[shelf]

    def wants(self, position: Position, line: Sequence[Move], shelves: Container[str]) -> bool:
        """Whether the line is new, and belongs on one of these shelves that has room."""
        shelf = shelf_of(themes(position, line), line)
        if self.is_full(shelf) or shelf not in shelves:
            return False
        return self._marks.isdisjoint(marks(position, line))

    def add(self, position: Position, line: Sequence[Move]) -> None:
        """The id comes from the position alone, so it outlives any change to the set."""
        fen, names = write_fen(position), themes(position, line)
        self.entries.append(
            {
                "id": b32encode(sha256(fen.encode()).digest())[:8].decode().lower(),
                "fen": fen,
                "line": [str(move) for move in line],
                "themes": list(names),
                "rating": rating(position, line),
            }
        )
        self.shelves[shelf_of(names, line)] += 1
        self._marks |= marks(position, line)

    def save(self) -> None:
        rows = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in self.entries)
        draft = self._file.with_suffix(".draft")
        path = json.dumps(starter_path(self.entries, self._path), separators=(",", ":"))
        head = f'"version":1,"games":{self.games},\n"path":{path}'
        draft.write_text(f'{{{head},\n"puzzles":[\n{rows}\n]}}\n')
        draft.replace(self._file)
