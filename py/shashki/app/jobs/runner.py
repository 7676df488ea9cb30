"""The worker's side of `Thinker`: starts a job, and advances it by one slice for each message."""

from __future__ import annotations

import importlib
import json
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from shashki.engine import Engine
from shashki.rules import Game, Variant
from shashki.store.formats import Fields, Json, replay

#: Yields progress to show, or None, and returns the result; all of it fit for JSON.
Job = Generator[Any, None, Any]


@dataclass(frozen=True)
class Request:
    """What a job is given. Without a game of its own it gets the usual start."""

    engine: Engine
    game: Game
    options: Json


class Runner:
    def __init__(self) -> None:
        self._engines: dict[Variant, Engine] = {}
        self._stale: set[Variant] = set()
        self._jobs: dict[int, Job] = {}

    def data_arrived(self) -> None:
        """Have the engines look for new files before their next job, never during one."""
        self._stale = set(self._engines)

    def handle(self, text: str) -> str:
        message = json.loads(text)
        job_id = message["id"]
        try:
            if "job" in message:
                for cancelled in self._jobs.values():
                    cancelled.close()
                self._jobs = {job_id: self._start(message)}
            reply = {"progress": next(self._jobs[job_id])}
        except StopIteration as end:
            reply = {"result": end.value}
        except Exception as error:  # The page decides what to tell the player.
            reply = {"error": f"{type(error).__name__}: {error}"}
        return json.dumps({"id": job_id, **reply})

    def _start(self, message: Json) -> Job:
        game = replay(Fields(message["game"]), play_on=True) if message["game"] else Game()
        if game.variant not in self._engines:
            self._engines[game.variant] = Engine(game.variant)
        engine = self._engines[game.variant]
        if game.variant in self._stale:
            self._stale.remove(game.variant)
            engine.load_data()
        module, function = message["job"].split(".")
        start = getattr(importlib.import_module(f"shashki.app.jobs.{module}"), function)
        job: Job = start(Request(engine, game, message["options"]))
        return job
