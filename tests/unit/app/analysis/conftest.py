import pytest

from shashki.app.analysis.notebook import Notebook
from shashki.app.analysis.opening import Opener
from shashki.app.jobs.thinker import Thinker
from shashki.app.library.catalogue import Catalogue
from shashki.app.library.study_store import StudyStore
from shashki.store.game_store import GameStore
from stand_ins import InlineThread, MemoryRecords


class AnalysisTab:
    def __init__(self, records):
        self.records, self.troubles = records, []
        report = self.troubles.append
        self.games, self.studies = GameStore(records, report), StudyStore(records, report)
        catalogue = Catalogue(records, report)
        self.opener = Opener(self.studies, self.games, catalogue, lambda _: ("Me", "You"))

    def another(self):
        return AnalysisTab(self.records.other_tab())

    async def open(self, memo="", **query):
        study, place = await self.opener.asked(query) or await self.opener.resumed(memo)
        notebook = Notebook(study, place, self.studies, lambda: None)
        await notebook.settled()
        return notebook


@pytest.fixture
def tab():
    return AnalysisTab(MemoryRecords())


@pytest.fixture
def thinker():
    return Thinker(InlineThread)
