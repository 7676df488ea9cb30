"""A player's tab, with each of the app's controllers as a plain call."""

from dataclasses import replace

from shashki.app.analysis.analysis import Analysis
from shashki.app.analysis.opening import asked_for, resumed
from shashki.app.library.backups import Backup, Restore
from shashki.app.library.importing import Import
from shashki.app.library.input_file import InputFile
from shashki.app.library.listing import Listing
from shashki.notation import read_pdn, write_pdn
from shashki.rules import Color
from shashki.store.catalogue.selection import GameFilter
from shashki.store.records.games.kind import GAMES, unfinished_games
from shashki.store.records.games.moves import GameMoves
from shashki.store.records.games.notes import as_pdn
from shashki.store.records.games.record import GameRecord, Mode, PlayState
from stand_ins import settle
from tools.memory_storage import MemoryTab


def played(moves, mode=Mode.LOCAL, stopped=None, winner=None, computer=None, **more):
    game, play = (
        next(read_pdn(moves)).game(),
        PlayState(computer, resumable=mode is not Mode.FRIEND),
    )
    saved = GameRecord(mode, GameMoves.of(game), play=play).with_game(game, stopped, winner)
    return replace(saved, **more)


def names(saved):
    return saved.name(Color.WHITE) or "White", saved.name(Color.BLACK) or "Black"


def movetext(saved):
    return " ".join(write_pdn(as_pdn(saved, ("", ""))).partition("\n\n")[2].split()[:-1])


class Player(MemoryTab):
    def __init__(self, profile=None):
        super().__init__(profile)
        self.listing = Listing(self.store, lambda column, value: value)

    @property
    def records(self):
        """What is stored, less the catalogue and the histories, whose names are random."""
        random = ("index/catalogue/", "index/marks-", "history/", "replica")
        return {key: text for key, text in self.texts.items() if not key.startswith(random)}

    def another(self):
        return Player(self.profile)

    async def keep(self, saved, base=None):
        self.store[GAMES].put(saved.id, saved, base)
        await self.store.settled()
        return saved

    async def game(self, game_id):
        return await self.store[GAMES].get(game_id)

    async def unfinished(self):
        return await unfinished_games(self.store)

    async def analyse(self, memo="", **query):
        saved, place = await asked_for(self.store, query) or await resumed(self.store, memo)
        analysis = Analysis(self.store, saved, place, ("Me", "You"), lambda: None)
        await self.store.settled()
        return analysis

    async def take(self, *files):
        named = [InputFile.of(content, f"{n}.pdn") for n, content in enumerate(files)]
        return await self.run(Import(self.store, named))

    async def backup(self):
        await self.run(Backup(self.store, (lines := []).append))
        return "".join(lines).rstrip("\n").encode()

    async def restore(self, data):
        return await self.run(Restore(self.store, InputFile.of(data)))

    async def listed(self, category="all", search="", **fields):
        self.listing.narrow(GameFilter(category, search, **fields))
        self.listing.wanted = 1000
        await self.listing.load()
        return self.listing.rows

    async def run(self, transfer):
        await transfer.run()
        await settle()
        return transfer
