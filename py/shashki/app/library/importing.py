"""Importing PDN files into the library, each as a collection."""

from __future__ import annotations

import asyncio
import itertools
import json
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from shashki.app.jobs.client import Thread, WorkerError
from shashki.app.jobs.local_thread import LocalThread
from shashki.app.library.batch_writer import BatchWriter
from shashki.app.library.batches import Batch, BatchReader, BatchRequest, ReadFault
from shashki.app.library.input_file import InputFile
from shashki.app.library.transfer import Transfer
from shashki.notation import LeftOut, NotationError
from shashki.notation.decoding import SAMPLE, encoding_of
from shashki.rules import RUSSIAN, Variant
from shashki.serialise import from_data, to_json
from shashki.store.core.ids import now
from shashki.store.core.store import Store
from shashki.store.records.game_collections import COLLECTIONS, LONGEST_TITLE, GameCollection

MOST_FAILURES_LISTED = 200
#: Pasted text up to this size is a few games, which become the player's own.
FEW_GAMES = 20_000
#: A file up to this size is read in the page, sooner than a worker would start.
SMALL_FILE = 256 * 1024
#: A file past this size is read by two workers, where that leaves a core for the page.
LARGE_FILE = 2 << 20
#: The bytes that a worker is given at once, and the games that it reads in one turn.
_PIECE, _STRETCH = 2 << 20, 100
#: Stretches asked for in advance: enough to keep a worker busy while the catalogue is written.
_AHEAD = 8
_SECONDS_IN_PAGE, _SECONDS_IN_WORKER = 0.015, 0.25


class Failure(NamedTuple):
    #: The file's name, where several were given.
    file: str
    players: str
    error: NotationError


class Omission(NamedTuple):
    """Text of a game that was imported, which is in no position and no line."""

    file: str
    left_out: LeftOut


async def _send(thread: Thread, piece: bytes) -> None:
    await thread.prepare("batches", None)
    await thread.call(piece)


class Import(Transfer):
    """A game that is here already only gains any new notes, so a file can be imported again.

    If a file's last import did not reach its end, this one goes on from where that stopped.
    """

    def __init__(
        self,
        store: Store,
        files: list[InputFile],
        variant: Variant = RUSSIAN,
        start_worker: Callable[[], Thread] | None = None,
        cores: int = 1,
    ) -> None:
        super().__init__(store)
        self._cores = cores
        self._files, self._variant, self._start_worker = files, variant, start_worker
        self._writer = BatchWriter(store)
        self._total, self._done = sum(file.size for file in files) or 1, 0
        self._labelled = len(files) > 1
        self.failed = 0
        #: The games that an earlier import had read, and that were passed over.
        self.skipped = 0
        #: By variant, the games that name none and could not be read in the usual one.
        self.guessed: Counter[Variant] = Counter()
        #: Games that could not be read, and faults that ended the reading of a file.
        self.failures: list[Failure] = []
        self.refusals: list[Failure] = []
        #: The first of them, and how many there are.
        self.omissions: list[Omission] = []
        self.omitted = 0
        #: The positions in which nothing says whose move it is.
        self.turns_assumed = 0

    @property
    def added(self) -> int:
        return self._writer.added

    @property
    def known(self) -> int:
        return self._writer.known

    async def _work(self) -> None:
        files, self._files = self._files, []
        await self._store[COLLECTIONS].load()
        for file in files:
            try:
                if not self.stopped:
                    await self._import(file)
            except NotationError as error:
                self.refusals.append(self._failure(file, ReadFault.of(error)))
            self._done += file.size
        await self._writer.finish()

    async def _import(self, file: InputFile) -> None:
        ends = await file.read(0, SMALL_FILE) + await file.read(max(file.size - 4096, 0), file.size)
        variant = file.variant or self._variant
        encoding = file.encoding or encoding_of(await file.read(0, SAMPLE))
        name = sha256(f"{file.size} {variant.name} ".encode() + ends).hexdigest()[:10]
        before = self._store[COLLECTIONS].values.get(name)
        skip = before.read if before and before.progress < 1 else 0
        created = before.created if before else now()
        self._request = BatchRequest(
            variant,
            name,
            created,
            skip,
            0,
            _SECONDS_IN_WORKER,
            encoding,
            dict(file.amended or {}),
            own=not file.name and file.size <= FEW_GAMES,
        )
        self.skipped += skip
        self._writer.begin_file()
        if self._start_worker and file.size > SMALL_FILE:
            with suppress(WorkerError):
                count = 2 if file.size > LARGE_FILE and self._cores > 2 else 1
                await self._read(file, [self._start_worker() for _ in range(count)])
                return
        self._request = replace(self._request, seconds=_SECONDS_IN_PAGE)
        await self._read(file, [LocalThread(BatchReader().handle)])

    async def _read(self, file: InputFile, threads: list[Thread]) -> None:
        """The threads take stretches of the file in turn, and read on while one is stored."""
        starts = itertools.count(self._request.skip, _STRETCH)
        coming: deque[asyncio.Task[list[Batch]]] = deque()

        turns = itertools.cycle([(thread, asyncio.Lock()) for thread in threads])

        try:
            for start in range(0, file.size, _PIECE):
                piece = await file.read(start, start + _PIECE)
                await asyncio.gather(*(_send(thread, piece) for thread in threads))
            ended = False
            while not (ended or self.stopped):
                while len(coming) < _AHEAD:
                    coming.append(asyncio.create_task(self._stretch(*next(turns), next(starts))))
                for batch in await coming.popleft():
                    if not self.stopped:
                        await self._take(file, batch)
                        ended = batch.ended
        finally:
            for task in coming:
                task.cancel()
            for thread in threads:
                thread.stop()
            await asyncio.gather(*coming, return_exceptions=True)

    async def _stretch(self, thread: Thread, turn: asyncio.Lock, start: int) -> list[Batch]:
        request = replace(self._request, skip=start, until=start + _STRETCH)
        batches: list[Batch] = []
        async with turn:
            while not self.stopped:
                batch = from_data(Batch, json.loads(await thread.call(to_json(request))))
                batches.append(batch)
                if batch.ended or batch.read >= request.until:
                    break
        return batches

    async def _take(self, file: InputFile, batch: Batch) -> None:
        request = self._request
        if await self._writer.write(batch.games, request.collection) or batch.ended:
            self._note_progress(file, batch)
        self._request = replace(request, skip=max(request.skip, batch.read))
        self.guessed.update(game.guessed for game in batch.games if game.guessed)
        self.turns_assumed += sum(game.turn_assumed for game in batch.games)
        omitted = [each for game in batch.games for each in game.left_out]
        self.omitted += len(omitted)
        self.omissions += [Omission(file.name if self._labelled else "", each) for each in omitted]
        del self.omissions[MOST_FAILURES_LISTED:]
        self.failed += len(batch.faults)
        room = MOST_FAILURES_LISTED - len(self.failures)
        self.failures += [self._failure(file, fault) for fault in batch.faults[:room]]
        self.refusals += [self._failure(file, batch.refusal)] if batch.refusal else []
        self.progress = (self._done + batch.progress * file.size) / self._total
        await self._pace.rest()

    def _note_progress(self, file: InputFile, batch: Batch) -> None:
        collections, name = self._store[COLLECTIONS], self._request.collection
        if not (collection := collections.values.get(name)):
            if not self._writer.in_collection:
                return
            collection = GameCollection(self._new_title(file), self._request.created)
        if collection.progress < 1:
            progress = 1.0 if batch.ended else min(batch.progress, 0.99)
            collections.update(name, replace(collection, read=batch.read, progress=progress))

    def _new_title(self, file: InputFile) -> str:
        title = stem = (file.name.rpartition(".")[0] or file.name)[: LONGEST_TITLE - 6]
        taken = {each.title for each in self._store[COLLECTIONS].values.values()}
        for number in range(2, len(taken) + 2):
            if stem and title in taken:
                title = f"{stem} ({number})"
        return title

    def _failure(self, file: InputFile, fault: ReadFault) -> Failure:
        return Failure(file.name if self._labelled else "", fault.players, fault.error)
