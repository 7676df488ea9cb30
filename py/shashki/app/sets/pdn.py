"""Tasks from a book's lists of pieces or from PDN, and a set as PDN."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from shashki.app.library.reading import read_games
from shashki.notation import (
    NotationError,
    PdnGame,
    UnreadableMoveError,
    read_pdn,
    write_fen,
    write_pdn,
)
from shashki.notation.commands import drawings_of, with_drawings, words_of
from shashki.rules import Game, Position, Variant
from shashki.store.records.task_sets import (
    LONGEST_LINE,
    LONGEST_NOTE,
    MOST_TASKS,
    SetTask,
    TaskSet,
)
from shashki.typed_text import clean_line

#: No more entries than this are looked at.
MOST_READ = 4 * MOST_TASKS


class ReadTasks(NamedTuple):
    tasks: list[SetTask]
    errors: list[NotationError]
    #: Entries that are whole games, or in which the side to move has no move.
    unplayable: int


def read_tasks(data: bytes, variant: Variant) -> ReadTasks:
    """A game's moves are taken for the solution, and its first comment for the note."""
    tasks, errors, unplayable = [], [], 0
    try:
        for game in islice(read_games(data, variant), MOST_READ):
            if game.error:
                errors.append(game.error)
            elif task := _task(game):
                tasks.append(task)
            else:
                unplayable += 1
    except NotationError as error:
        errors.append(error)
    return ReadTasks(tasks, errors, unplayable)


def _task(game: PdnGame) -> SetTask | None:
    start, comment = game.root.position, game.root.comment
    line = tuple(str(node.move) for node in game.root.main_line())
    if not start.legal_moves or start == Position.start(start.variant):
        return None
    return SetTask(
        start.variant,
        write_fen(start),
        line[:LONGEST_LINE],
        note=clean_line(words_of(comment), LONGEST_NOTE),
        drawings=with_drawings("", drawings_of(comment, start.variant.board)),
    )


def read_solution(text: str, task: SetTask) -> tuple[str, ...]:
    """Moves as they are typed, with or without numbers. Raises `NotationError`."""
    if not text.strip():
        return ()
    header = write_pdn(PdnGame.from_game(Game(task.position))).removesuffix("*\n")
    game = next(read_pdn(f"{header}{' '.join(text.split())}"))
    if game.error:
        raise game.error
    if game.left_out or not game.root.children:
        unread = game.left_out[0].text if game.left_out else text
        raise UnreadableMoveError("not-a-move", "the solution has words that are no move", unread)
    return tuple(str(node.move) for node in game.root.main_line())[:LONGEST_LINE]


def write_set(task_set: TaskSet) -> str:
    games = []
    for number, task in enumerate(task_set.tasks, 1):
        tags = {"Event": task_set.title, "Round": str(number)}
        game = PdnGame.from_game(Game(task.position, task.solutions[0], play_on=True), tags)
        game.root.comment = f"{task.drawings} {task.note}".strip()
        for other in task.solutions[1:]:
            node = game.root
            for move in other:
                node = node.add(move)
        games.append(write_pdn(game))
    return "\n".join(games)
