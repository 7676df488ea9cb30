"""The worker's own side: starts a job, and advances it by one slice for each message."""

from __future__ import annotations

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
        self._engines: dict[Variant, Engine] = {}
        self._stale: set[Variant] = set()
        self._jobs: dict[int, Generator[Any, None, Any]] = {}
        self._moves: GameMoves | None = None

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
        return to_json({"id": job_id, **reply, "wanted": self._take_wanted()})

    def _take_wanted(self) -> list[str]:
        """The data files that an engine has missed since the last reply."""
        wanted = sorted(name for engine in self._engines.values() for name in engine.wanted)
        for engine in self._engines.values():
            engine.wanted.clear()
        return wanted

    def _read_game(self, data: Json) -> Game:
        """A review asks about one game many times, so the last is not replayed."""
        if (moves := from_data(GameMoves, data)) != self._moves or not self._moves:
            self._moves = moves
        return self._moves.game.until(len(moves.texts))

    def _start(self, message: Json) -> Generator[Any, None, Any]:
        game = self._read_game(message["game"])
        if game.variant not in self._engines:
            self._engines[game.variant] = Engine(game.variant)
        engine = self._engines[game.variant]
        if game.variant in self._stale:
            self._stale.remove(game.variant)
            engine.load_data()
        module, function = message["job"].split(".")
        job = getattr(importlib.import_module(f"shashki.app.jobs.{module}"), function)
        options = {name: from_data(job.types[name], v) for name, v in message["options"].items()}
        work: Generator[Any, None, Any] = job.work(engine, game, **options)
        return work
