"""Tasks from a book's lists of pieces or from PDN, and a set as PDN."""

from __future__ import annotations

from shashki.notation import PdnGame, UnreadableMoveError, write_fen, write_pdn
from shashki.notation.commands import drawings_of, with_drawings, words_of
from shashki.notation.pdn_reading import read_pdn
from shashki.rules import Game, Position
from shashki.store.records.task_sets import LONGEST_LINE, LONGEST_NOTE, SetTask, TaskSet
from shashki.typed_text import clean_line


def task_of(game: PdnGame) -> SetTask | None:
    """Its moves are the solution, and its first comment the note. A whole game is no task."""
    start, comment = game.root.position, game.root.comment
    line = tuple(str(node.move) for node in game.root.main_line())
    if game.error or not start.legal_moves or start == Position.start(start.variant):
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
