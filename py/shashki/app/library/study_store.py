"""Saving and opening studies. Where storage fails, they are kept for as long as the tab is open."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from shashki.app.library.entry import ANALYSED
from shashki.app.library.study import NOTES, STUDIES, Study
from shashki.store.backend import Records, Report, StorageError, Trouble, open_record
from shashki.store.game import new_id

_T = TypeVar("_T")


class StudyStore:
    def __init__(self, records: Records, report: Report) -> None:
        self._records, self._report = records, report
        self._unsaved_studies: dict[str, Study] = {}
        self._unsaved_texts: dict[str, str] = {}

    async def load(self, study_id: str) -> Study | None:
        unsaved = self._unsaved_studies.get(study_id)
        return unsaved or await self.read(STUDIES + study_id, Study.decode)

    async def save(self, study: Study) -> None:
        """Write a study. If another tab has changed it meanwhile, it takes a new id: both stay."""
        while True:
            key, texts = STUDIES + study.id, study.texts()
            self._unsaved_studies[study.id] = study
            try:
                written = await self._records.write(texts, {key: study.stored})
                theirs = None if written else await self._records.read(key)
            except StorageError as error:
                self._report(error.trouble)
                return
            self._unsaved_studies.pop(study.id, None)
            if written:
                study.stored = texts[key]
                return
            if theirs is not None:
                self._report(Trouble.FORKED)
            study.id, study.stored = new_id(), None
            study.kind = ANALYSED if study.kind == NOTES else study.kind

    async def read(self, key: str, decode: Callable[[str], _T]) -> _T | None:
        if key in self._unsaved_texts:
            return decode(self._unsaved_texts[key])
        try:
            return await open_record(self._records, key, decode, self._report)
        except StorageError as error:
            self._report(error.trouble)
            return None

    async def put(self, key: str, text: str) -> None:
        """Write a record of which only the latest matters."""
        try:
            await self._records.write({key: text})
            self._unsaved_texts.pop(key, None)
        except StorageError as error:
            self._unsaved_texts[key] = text
            self._report(error.trouble)


_stores: dict[Records, StudyStore] = {}


def study_store(records: Records, report: Report) -> StudyStore:
    """The tab's one store, so that what could not be saved outlives a screen."""
    return _stores.setdefault(records, StudyStore(records, report))
