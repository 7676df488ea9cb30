"""The lessons, practice endings and star games, read from their files. See docs/dev/course.md."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from shashki.learn.lines import Solution, read_line
from shashki.notation import parse_fen
from shashki.rules import RUSSIAN, VARIANTS, Move, Position, Variant

#: A text by language code.
Words = Mapping[str, str]
ExerciseKind = Literal["squares", "move", "lines", "ending", "game", "stars"]

_FOLDER = Path(__file__).parent


class Scene(NamedTuple):
    """One part of a demonstration."""

    fen: str
    text: Words
    moves: str = ""
    #: Each is a square to ring, or the squares of an arrow with spaces between.
    marks: Sequence[str] = ()


class Exercise(NamedTuple):
    id: str
    kind: ExerciseKind
    fen: str
    task: Words
    #: Said after a wrong try.
    why: Words | None = None
    #: For "squares", the squares to tap; for "stars", their squares; for "lines", every right line.
    answers: Sequence[str] = ()
    #: For "move", what a right move does. With nothing asked, every legal move is right.
    wants: Mapping[str, object] | None = None
    #: For "lines" and "ending": "win" or "hold". For "lines" also "exchange".
    aim: str = ""
    #: For "lines": how play may go on after the only answer. It is shown once that is found.
    sequel: str = ""
    #: Said once it is solved.
    point: Words | None = None
    #: For an opening trap, the moves that lead to it from the start.
    opening: str = ""
    variant: Variant = RUSSIAN

    @property
    def position(self) -> Position:
        return parse_fen(self.fen, self.variant)

    def lines(self) -> list[Solution]:
        """The right answers of a "move" or a "lines" exercise."""
        position = self.position
        if self.kind == "lines":
            return [read_line(position, answer.split()) for answer in self.answers]
        wanted = (self.wants or {}).items()
        return [
            (move,) for move in position.legal_moves if wanted <= _deeds(position, move).items()
        ]

    def sequel_moves(self) -> Solution:
        if not self.sequel:
            return ()
        (answer,) = (each.split() for each in self.answers)
        return read_line(self.position, [*answer, *self.sequel.split()])[len(answer) :]


class Lesson(NamedTuple):
    id: str
    #: One of those in `syllabus.COURSES`; "endings" for endgame practice; "stars" for a star game.
    part: str
    title: Words
    scenes: tuple[Scene, ...]
    exercises: tuple[Exercise, ...]
    variant: Variant


def _deeds(position: Position, move: Move) -> dict[str, object]:
    return {
        "from": move.start,
        "to": move.end,
        "takes": len(move.captured),
        "crowns": move.crowns,
        "wins": not position.play(move).legal_moves,
    }


def _lesson(data: dict[str, Any]) -> Lesson:
    scenes = tuple(Scene(**each) for each in data.get("scenes", ()))
    variant = VARIANTS[data.get("variant", RUSSIAN.name)]
    exercises = tuple(Exercise(**each, variant=variant) for each in data["exercises"])
    return Lesson(data["id"], data["part"], data["title"], scenes, exercises, variant)


def _read(name: str) -> tuple[Lesson, ...]:
    files = sorted((_FOLDER / "lessons").glob(f"???-{name}.json"))
    return tuple(_lesson(json.loads(file.read_bytes())) for file in files)


def lesson_named(lesson_id: str) -> Lesson:
    """One lesson of the syllabus. No other is read."""
    return _read(lesson_id)[0]


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of the files' names."""
    return _read("*")


@cache
def endings() -> tuple[Lesson, ...]:
    """Endgame practice: each is a lesson of one exercise."""
    return _listed("endings.json")


@cache
def star_games() -> tuple[Lesson, ...]:
    """Each is named `stars-<id>` after the lesson that it practises."""
    return _listed("stars.json")


def _listed(name: str) -> tuple[Lesson, ...]:
    return tuple(map(_lesson, json.loads((_FOLDER / name).read_bytes())))
