"""The worker's own side: starts a job, and advances it by one slice for each message."""

from __future__ import annotations

import gc
import importlib
import json
from collections.abc import Generator
from typing import Any

from shashki.engine import Engine
from shashki.rules import Game, Variant
from shashki.serialise import Json, from_data, to_json
from shashki.store.records.games.moves import GameMoves


class Runner:
    def __init__(self) -> None:
        self._engine: Engine | None = None
        self._stale = False
        self._jobs: dict[int, Generator[Any, None, Any]] = {}
        self._moves: GameMoves | None = None

    def data_arrived(self) -> None:
        """Have the engine look for new files before its next job, never during one."""
        self._stale = True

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
        return to_json({"id": job_id, **reply, "wanted": self._take_wanted()})

    def _take_wanted(self) -> list[str]:
        """The data files that the engine has missed since the last reply."""
        if not self._engine:
            return []
        wanted = sorted(self._engine.wanted)
        self._engine.wanted.clear()
        return wanted

    def _engine_for(self, variant: Variant) -> Engine:
        """Only one is kept, since two that have thought for long would not fit on a phone."""
        if self._engine and self._engine.variant is not variant:
            self._engine = None
            gc.collect()
        if not self._engine:
            self._engine = Engine(variant)
        elif self._stale:
            self._engine.load_data()
        self._stale = False
        return self._engine

    def _read_game(self, data: Json) -> Game:
        """A review asks about one game many times, so the last is not replayed."""
        if (moves := from_data(GameMoves, data)) != self._moves or not self._moves:
            self._moves = moves
        return self._moves.game.until(len(moves.texts))

    def _start(self, message: Json) -> Generator[Any, None, Any]:
        game = self._read_game(message["game"])
        engine = self._engine_for(game.variant)
        module, function = message["job"].split(".")
        job = getattr(importlib.import_module(f"shashki.app.jobs.{module}"), function)
        options = {name: from_data(job.types[name], v) for name, v in message["options"].items()}
        work: Generator[Any, None, Any] = job.work(engine, game, **options)
        return work
