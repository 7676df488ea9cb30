"""Shares the searches of a review among processes."""

from __future__ import annotations

import signal
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import cache
from itertools import islice
from multiprocessing import get_context

from shashki.coach import Coach, Review, review
from shashki.coach.game_review import review_of
from shashki.coach.review_plan import Answer, Question, ReviewPlan
from shashki.coach.review_searches import answer
from shashki.engine import Engine, finish
from shashki.rules import Game
from shashki.serialise import from_data, parse_object, to_json
from shashki.store.records.games.moves import GameMoves

#: A review of fewer nodes in all is done before a process would have started.
_WORTH_SHARING = 300_000

_engine = cache(Engine)


class ReviewPool:
    """Its processes start when they are first needed."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool = ProcessPoolExecutor(processes, get_context("spawn"), _leave_interrupts)

    def review(self, game: Game, nodes: int) -> Review:
        if self._processes == 1 or nodes * game.ply < _WORTH_SHARING:
            return finish(review(Coach(_engine(game.variant)), game, nodes=nodes))
        plan = ReviewPlan(game, nodes)
        moves = to_json(GameMoves.of(plan.game))
        running: dict[Future[Answer], Question] = {}
        while next(plan.questions(), None):
            waiting = (each for each in plan.questions() if each not in running.values())
            for question in islice(waiting, self._processes - len(running)):
                running[self._pool.submit(_answer, moves, question)] = question
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                plan.answers.add(running.pop(done), done.result())
        return review_of(plan)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _leave_interrupts() -> None:
    """Ctrl-C reaches every process, and only the command's own should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _answer(moves: str, question: Question) -> Answer:
    game = from_data(GameMoves, parse_object(moves)).game
    return finish(answer(_engine(game.variant), game, question))
